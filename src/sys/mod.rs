//! ncurses and libc. Every `unsafe` block of the program is here.
#![allow(unsafe_code)]

#[path = "../../curses_palette.rs"]
mod curses_palette;
pub mod poll;
pub mod privileges;
pub mod signals;
pub mod sockets;
pub mod terminal;
mod terminfo;
pub mod users;
