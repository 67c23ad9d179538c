//! The interfaces to ncurses and to the operating system. Every `unsafe` block of the program is
//! here.
#![allow(unsafe_code)]

pub mod askpass;
#[cfg(target_os = "macos")]
mod audio_queue;
pub(crate) mod background;
pub mod clock;
#[path = "../curses_palette.rs"]
mod curses_palette;
pub(crate) mod file_watch;
pub mod heap;
pub mod hub_files;
mod locale;
#[cfg(not(target_os = "macos"))]
mod player_process;

pub mod poll;
pub(crate) mod process_group;
pub(crate) mod program;
pub(crate) mod prompting;
pub mod room_process;
pub(crate) mod signals;
pub mod sockets;
pub(crate) mod speaker;
pub(crate) mod ssh;
mod ssh_config;
pub(crate) mod streams;
pub(crate) mod terminal;
pub(crate) mod terminal_loan;
mod terminfo;
pub(crate) mod tmux;
pub mod users;

#[cfg(target_os = "macos")]
pub(crate) use audio_queue::{NO_SPEAKER, SPEAKERS};
#[cfg(not(target_os = "macos"))]
pub(crate) use player_process::{NO_SPEAKER, SPEAKERS};
