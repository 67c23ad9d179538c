//! The parts of the room scene, which takes a player from waiting through a match to its result.

pub(super) mod keyboard;
pub(super) mod quit_question;
pub(super) mod rating_note;
pub(super) mod records;
pub(super) mod result_menu;
pub(super) mod snapshots;
pub(super) mod venue;
pub(super) mod waiting_menu;
