//! The screens of the program, one to a file. No scene imports another; they name each other by
//! `Route`.

pub mod demo;
pub mod drill;
pub mod game_over;
pub mod history;
pub mod keys;
pub mod lobby;
pub mod menu;
pub mod practice;
pub mod replay;
pub mod scores;
pub mod settings;
pub mod solo;
pub mod versus;
pub mod watch;
pub mod watch_list;
