//! A piece in play: which it is, how it is turned, and where its box stands.

use super::cell::Shade;
use super::geometry::Position;
use super::tetrominos::{Mask, Orientation, Piece};

/// How a T came to rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub piece: Piece,
    pub orientation: Orientation,
    pub mask: Mask,
    /// The top left cell of the 4x4 box.
    pub at: Position,
    /// If the last movement was a rotation, which kick it took, counting from 0. A half turn has 0.
    pub kick: Option<u8>,
    /// Whether a kick has moved it up.
    pub was_lifted: bool,
}

impl Sprite {
    /// The sprite moved by an offset. Any real move ends a spin.
    pub fn moved(self, offset: Position) -> Self {
        let kick = self.kick.filter(|_| offset == Position::default());
        Self { at: self.at + offset, kick, ..self }
    }

    pub fn cells(self) -> impl Iterator<Item = Position> {
        self.mask.cells().map(move |cell| cell + self.at)
    }

    pub fn top_row(self) -> i32 {
        self.at.y + self.mask.corner().y
    }

    pub fn bottom_row(self) -> i32 {
        self.at.y + self.mask.bottom_row()
    }

    /// Whether the two fill the same cells, however they are turned.
    pub fn covers_same_cells(self, other: Self) -> bool {
        self.mask.trimmed() == other.mask.trimmed()
            && self.at + self.mask.corner() == other.at + other.mask.corner()
    }
}

/// The piece that the player steers, with what the rules need to remember about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActivePiece {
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

impl ActivePiece {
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
