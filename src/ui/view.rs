//! From state to characters. Every frame is drawn whole, and the canvas finds what changed.

pub mod asides;
pub mod board_screen;
pub mod canvas;
pub mod digits;
pub mod flourish;
pub mod layout;
pub mod match_screen;
pub mod page;
pub mod paint;
pub mod panels;
pub mod reports;
pub mod scale;
pub mod screens;
pub mod skin;
pub mod theme;
pub mod tiles;
pub mod tui_window;

pub use board_screen::GameView;
pub use canvas::Canvas;
pub use page::{Line, Page};
pub use panels::well::Cover;
pub use skin::{Abilities, Background, Colours, Glyphs, Skin};
pub use theme::Theme;
