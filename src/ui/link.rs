//! The link to the player's terminal: how far behind it is, and whether it is still there.

pub mod flow_control;
pub mod presence;
