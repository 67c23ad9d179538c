//! The parts of the game screen. Each draws as much as fits in the rectangle that it is given.

pub(crate) mod banner;
pub(crate) mod callout;
pub mod help;
pub(crate) mod match_figures;
pub(crate) mod opponents;
pub(crate) mod previews;
pub(crate) mod score;
pub(crate) mod stats;
pub(crate) mod walls;
pub mod well;
