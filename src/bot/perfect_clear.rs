//! Perfect clears: finding one, proving that there is none, and dealing positions that have one.

mod gaps;
mod puzzle;
mod solver;
mod supply;
mod tiling;

pub use puzzle::{PUZZLE_PIECES, puzzle};
pub use solver::solve;
