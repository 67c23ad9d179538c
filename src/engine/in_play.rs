//! The piece that the player steers, with what the rules remember about it.

use super::cell::Shade;
use super::sprite::Sprite;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InPlay {
    pub sprite: Sprite,
    pub shade: Shade,
    pub came_from_hold: bool,
    /// Rows of soft drop that the lock will pay for.
    pub unpaid_rows: u64,
    pub lowest_row: i32,
    /// Moves since it first touched down on its lowest row, if it has.
    pub resets: Option<u8>,
    /// Whether the deadline is that of the lock delay rather than of gravity.
    pub is_resting: bool,
}

impl InPlay {
    pub fn new(sprite: Sprite, shade: Shade) -> Self {
        Self {
            sprite,
            shade,
            came_from_hold: false,
            unpaid_rows: 0,
            lowest_row: sprite.bottom_row(),
            resets: None,
            is_resting: false,
        }
    }
}
