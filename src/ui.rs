//! Input decoding, monitoring of the player's connection, and drawing. This module does no I/O.

pub mod input;
pub mod link;
pub mod view;
