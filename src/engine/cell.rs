//! One place on the board: where it is, and what it holds.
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
use std::fmt;
use std::ops::Add;

/// Columns count rightwards and rows downwards, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Position {
    type Output = Self;
    fn add(self, offset: Self) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    pub fn contains(self, at: Position) -> bool {
        (0..self.width).contains(&at.x) && (0..self.height).contains(&at.y)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Which of a level's three colours a cell takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    First,
    Second,
    Third,
}

impl Shade {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];

    pub fn previous(self) -> Self {
        Self::ALL[(self as usize + 2) % 3]
    }
}

/// Bit `n` is the cell's bit in plane `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub u8);

impl Cell {
    /// How many planes hold all that a game's cells say.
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

    pub fn is_in_plane(self, plane: usize) -> bool {
        self.0 >> plane & 1 == 1
    }

    pub fn piece(self) -> Option<Piece> {
        let number = usize::from(self.0 >> Self::PIECE_PLANE & 0b111);
        number.checked_sub(1).map(|index| Piece::ALL[index])
    }

    pub fn shade(self) -> Shade {
        Shade::ALL[usize::from(self.0 >> Self::SHADE_PLANE & 0b11) % 3]
    }
}
