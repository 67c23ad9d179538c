//! The screens of the program, one to a file. No scene imports another; they name each other by
//! `Route`.

pub(crate) mod demo;
pub(super) mod drill;
pub(crate) mod game_over;
pub(crate) mod history;
pub(crate) mod keys;
pub(crate) mod lobby;
pub(crate) mod menu;
pub(crate) mod practice;
pub(super) mod replay;
pub(super) mod room;
pub(crate) mod scores;
pub(super) mod settings;
pub(crate) mod solo;
pub(crate) mod watch;
pub(crate) mod watch_list;
