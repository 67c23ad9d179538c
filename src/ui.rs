//! The player's side of the program. Nothing here touches a terminal.

pub mod input;
pub mod link;
pub mod view;
