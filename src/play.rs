//! What drives an engine: a player's session, a replay, a bot or a match. As pure as the engine.

pub mod absence;
pub mod auto_repeat;
pub mod board_file;

pub mod check;
pub mod clock;

pub mod drill;

pub mod fields;
pub mod fumen;
mod keyframes;
pub mod local_time;
pub mod log;
pub mod other_sizes;
pub mod placements;
pub mod playhead;
pub mod statistics;

pub mod ranking;
pub mod replay;
pub mod result;
pub mod score_report;
pub mod session;

pub mod type_ahead;
pub mod versus;
