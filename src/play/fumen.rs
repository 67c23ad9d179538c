//! Fumen, the text format in which players of falling-blocks games share boards and sequences of moves.

pub mod export;
mod field;
pub mod import;
pub mod link;
pub mod pages;
pub mod quiz;
