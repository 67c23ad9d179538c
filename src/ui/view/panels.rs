//! The parts of the game screen. Each draws as much as fits in the rectangle that it is given.

pub mod banner;
pub mod callout;
pub mod help;
pub mod previews;
pub mod score;
pub mod stats;
pub mod walls;
pub mod well;
