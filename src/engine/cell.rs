//! The contents of one square of the board.
//!
//! A cell is a slice through the grid's planes, one bit from each:
//!
//! ```text
//! plane   5 4 3   2 1   0
//!         piece  shade  filled        piece 0 is garbage
//! ```
//!
//! Both the piece and the shade are kept, so any theme can draw any game.

use super::tetrominos::Piece;

/// One of the three colours that each level has, for themes that colour cells by level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shade {
    First,
    Second,
    Third,
}

impl Shade {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];

    pub(crate) fn previous(self) -> Self {
        Self::ALL[(self as usize + 2) % 3]
    }
}

/// One square of the board. Bit `n` is the square's bit in plane `n` of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub u8);

impl Cell {
    /// The number of planes that a grid needs to store every bit of a cell.
    pub const PLANES: usize = 6;
    pub const EMPTY: Self = Self(0);
    pub const GARBAGE: Self = Self(1);
    const SHADE_PLANE: u8 = 1;
    const PIECE_PLANE: u8 = 3;

    pub fn of(piece: Piece, shade: Shade) -> Self {
        Self(1 | (shade as u8) << Self::SHADE_PLANE | (piece as u8 + 1) << Self::PIECE_PLANE)
    }

    pub fn is_filled(self) -> bool {
        self.is_in_plane(0)
    }

    pub(crate) fn is_in_plane(self, plane: usize) -> bool {
        self.0 >> plane & 1 == 1
    }

    pub fn piece(self) -> Option<Piece> {
        let number = usize::from(self.0 >> Self::PIECE_PLANE & 0b111);
        number.checked_sub(1).map(|index| Piece::ALL[index])
    }

    pub(crate) fn shade(self) -> Shade {
        Shade::ALL[usize::from(self.0 >> Self::SHADE_PLANE & 0b11) % 3]
    }
}
