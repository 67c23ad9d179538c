//! ncurses and the operating system. Every `unsafe` block of the program is here.
#![allow(unsafe_code)]

#[path = "../curses_palette.rs"]
mod curses_palette;
mod locale;
pub mod privileges;
pub mod signals;
pub mod sockets;
pub mod ssh;
pub mod streams;
pub mod terminal;
mod terminfo;
pub mod users;
pub mod watchlist;
