//! This module tracks how far the player's terminal lags, and whether it is still connected.

pub mod flow_control;
pub mod presence;
