//! The interfaces to ncurses and to the operating system. Every `unsafe` block of the program is
//! here.
#![allow(unsafe_code)]

pub mod askpass;
#[cfg(target_os = "macos")]
mod audio_queue;
pub mod clock;
#[path = "../curses_palette.rs"]
mod curses_palette;
pub mod file_watch;
pub mod heap;
mod locale;
#[cfg(not(target_os = "macos"))]
mod player_process;

pub mod poll;
pub mod process_group;
pub mod prompting;
pub mod signals;
pub mod sockets;
pub mod speaker;
pub mod ssh;
mod ssh_config;
pub mod streams;
pub mod terminal;
pub mod terminal_loan;
mod terminfo;
pub mod tmux;
pub mod users;

#[cfg(target_os = "macos")]
pub use audio_queue::{NO_SPEAKER, SPEAKERS};
#[cfg(not(target_os = "macos"))]
pub use player_process::{NO_SPEAKER, SPEAKERS};
