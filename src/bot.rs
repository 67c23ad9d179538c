//! A player that sees what a person sees, and sends the inputs that a person could.

mod features;
mod perfect_clear;
mod pilot;
mod placements;
mod planner;
mod weights;

pub use features::{BoardFeatures, MoveFeatures, Surveyor};
pub use perfect_clear::{PUZZLE_PIECES, puzzle, solve};
pub use pilot::{Pace, Pilot};
pub use placements::{Move, Search, count_paths};
pub use planner::Bot;
pub use weights::Strategy;
