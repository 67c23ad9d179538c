//! Fumen is the text format in which players share boards and moves. Each page of one is a board.

pub mod export;
mod field;
pub mod import;
pub mod link;
pub mod pages;
pub mod quiz;
