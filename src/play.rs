//! The ways of running an engine: a live session, a replay, a drill or a match. Nothing here does
//! I/O.

pub mod absence;
pub(crate) mod auto_repeat;
pub mod board_file;
pub mod board_stream;

pub mod check;
pub mod clock;

pub mod drill;

pub mod fields;
pub mod fumen;
pub mod hidden_tables;
mod keyframes;
pub mod local_time;
pub mod log;
pub mod placements;
mod playhead;
pub mod standings;
pub mod statistics;

pub mod ranking;
pub mod replay;
pub mod result;
pub mod score_report;
pub mod session;

pub(crate) mod type_ahead;
pub mod versus;
