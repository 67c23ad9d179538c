//! A sprite is a piece with an orientation and a position.

use super::cell::Shade;
use super::geometry::Position;
use super::tetrominos::{Mask, Orientation, Piece};

/// The kind of T-spin. A T-spin is a T piece rotated into a place with three of its corners filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub piece: Piece,
    pub orientation: Orientation,
    pub(crate) mask: Mask,
    /// The top left cell of the 4x4 box that holds the piece.
    pub at: Position,
    /// The index of the kick used, if the last move was a rotation. A half turn always gives 0.
    pub kick: Option<u8>,
    /// Whether a kick has moved this piece upwards.
    pub(crate) was_lifted: bool,
}

impl Sprite {
    /// Returns the sprite moved by an offset. Any offset but zero clears `kick`, which ends a spin.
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

    /// Returns whether two sprites fill the same cells, even if their orientations differ.
    pub fn covers_same_cells(self, other: Self) -> bool {
        self.mask.trimmed() == other.mask.trimmed()
            && self.at + self.mask.corner() == other.at + other.mask.corner()
    }
}

/// The piece that the player is moving, with the state that the rules keep about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ActivePiece {
    pub(crate) sprite: Sprite,
    pub(crate) shade: Shade,
    pub(crate) came_from_hold: bool,
    /// The rows of soft drop that will be scored when the piece locks.
    pub(crate) unscored_rows: u64,
    pub(crate) lowest_row: i32,
    /// The moves made since the piece landed at its lowest row, or `None` if it has not landed.
    pub(crate) resets: Option<u8>,
    /// Whether the piece has landed, so that the engine's deadline is the end of the lock delay.
    pub(crate) is_resting: bool,
}

impl ActivePiece {
    pub(crate) fn new(sprite: Sprite, shade: Shade) -> Self {
        Self {
            sprite,
            shade,
            came_from_hold: false,
            unscored_rows: 0,
            lowest_row: sprite.bottom_row(),
            resets: None,
            is_resting: false,
        }
    }
}
