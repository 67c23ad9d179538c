//! A perfect clear leaves the well empty. This module finds them, and makes puzzles that have one.

mod gaps;
mod puzzle;
mod solver;
mod tiling;
mod visible_pieces;

pub use puzzle::{PUZZLE_PIECES, puzzle};
pub use solver::solve;
