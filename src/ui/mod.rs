//! State to characters, and bytes to commands. Nothing here touches a terminal.

pub mod board_screen;
pub mod canvas;
pub mod controls;
pub mod decoder;
pub mod flow_control;
pub mod key;
pub mod keymap;
pub mod layout;
pub mod match_screen;
pub mod page;
pub mod panels;
pub mod reports;
pub mod screens;
pub mod skin;
pub mod text;
pub mod theme;
pub mod tui_window;
