//! A computer player. It sees only what a person sees, and sends only inputs that a person could.

mod bot_player;
mod features;
mod perfect_clear;
mod placements;
mod planner;
mod weights;

pub use bot_player::{BotPlayer, Pace};
pub use features::{BoardFeatures, BoardMeasurer, MoveFeatures};
pub use perfect_clear::{PUZZLE_PIECES, puzzle, solve};
pub use placements::{Move, PlacementSearch, count_paths};
pub use planner::Bot;
pub use weights::Strategy;
