//! The parts of the game screen. Each draws what it can in the rectangle that it is given.

pub mod banner;
pub mod callout;
pub mod help;
pub mod previews;
pub mod rates;
pub mod score;
pub mod stats;
pub mod walls;
pub mod well;
