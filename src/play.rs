//! What drives an engine: a player's session, a replay, a bot or a match. As pure as the engine.

pub mod absence;
pub mod auto_repeat;
pub mod board_file;
pub mod board_text;
pub mod bot;
pub mod check;
pub mod clock;
pub mod copies;
pub mod drill;
pub mod export;
pub mod fields;
mod fumen_field;
mod keyframes;
pub mod local_time;
pub mod log;
pub mod other_sizes;
pub mod playhead;
pub mod queue_text;
pub mod quiz;
pub mod ranking;
pub mod replay;
pub mod result;
pub mod session;
pub mod shortest_log;
pub mod type_ahead;
pub mod versus;
pub mod watchers;
