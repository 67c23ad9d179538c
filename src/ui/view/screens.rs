//! The contents of each menu, dialog and list. They are built from plain data and change no state.

pub mod drill;
pub mod history;
pub(crate) mod key_list;
pub mod keys;
pub(crate) mod match_pause;
pub mod match_result;
pub mod menu;
pub mod news;
pub mod pause;
pub mod replay;
pub mod result;
pub mod scores;
pub mod standings;
pub mod title;
