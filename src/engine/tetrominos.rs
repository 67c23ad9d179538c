//! The seven pieces, as bits.
//!
//! One orientation is a 4x4 [`Mask`] in a `u16`. A whole piece is a `u64`: the spawn orientation
//! in the top 16 bits, then each clockwise turn.
//!
//! ```text
//!  bit numbers      0x2620     0x0270     0x4640     0x0E40
//!   0  1  2  3      . . . .    . . . .    . . . .    . . . .
//!   4  5  6  7      . # . .    # # # .    . . # .    . . # .
//!   8  9 10 11      . # # .    . # . .    . # # .    . # # #
//!  12 13 14 15      . # . .    . . . .    . . # .    . . . .
//! ```

use super::geometry::{Position, Size};

/// The pieces are declared in the order that the statistics panel and the score files use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    T,
    J,
    Z,
    O,
    S,
    L,
    I,
}

impl Piece {
    pub const ALL: [Self; 7] = [Self::T, Self::J, Self::Z, Self::O, Self::S, Self::L, Self::I];

    pub fn letter(self) -> char {
        char::from(b"TJZOSLI"[self as usize])
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    Half,
}

/// The direction in which a piece's top points. A piece spawns pointing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    Up,
    Right,
    Down,
    Left,
}

impl Orientation {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub(crate) fn turned(self, turn: Turn) -> Self {
        let quarters = match turn {
            Turn::Clockwise => 1,
            Turn::Anticlockwise => 3,
            Turn::Half => 2,
        };
        Self::ALL[(self as usize + quarters) % 4]
    }
}

/// A 4x4 window of cells. A cell is bit number `4 * row + column`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mask(pub u16);

impl Mask {
    pub const SIDE: i32 = 4;
    pub(crate) const FULL: Self = Self(u16::MAX);

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn row(self, row: usize) -> u8 {
        (self.0 >> (4 * row) & 0xF) as u8
    }

    /// Returns the top left corner of the smallest rectangle around the filled cells.
    pub fn corner(self) -> Position {
        Position::new(self.columns().trailing_zeros() as i32, self.0.trailing_zeros() as i32 / 4)
    }

    pub(crate) fn bottom_row(self) -> i32 {
        (15 - self.0.leading_zeros() as i32) / 4
    }

    /// Returns the same shape, moved to the top left of the window.
    pub(crate) fn trimmed(self) -> Self {
        let corner = self.corner();
        Self(self.0 >> (4 * corner.y + corner.x))
    }

    pub fn size(self) -> Size {
        let trimmed = self.trimmed();
        Size::new(trimmed.columns().ilog2() as i32 + 1, trimmed.bottom_row() + 1)
    }

    pub fn cells(self) -> impl Iterator<Item = Position> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as i32)?;
            bits &= bits - 1;
            Some(Position::new(bit % 4, bit / 4))
        })
    }

    fn columns(self) -> u8 {
        (0..4).fold(0, |columns, row| columns | self.row(row))
    }
}

/// The shape of each piece in each orientation, in the order of [`Piece::ALL`].
#[derive(Debug, PartialEq, Eq)]
pub struct Shapes([u64; 7]);

impl Shapes {
    pub const CLASSIC: Self = Self([
        0x2620_0270_4640_0E40,
        0x2260_0470_6440_0710,
        0x2640_0630_2640_0630,
        0x0660_0660_0660_0660,
        0x4620_0360_4620_0360,
        0x4460_0740_6220_0170,
        0x2222_00F0_4444_0F00,
    ]);

    /// Each piece turns around column 2, row 2 of its box.
    pub(crate) const NES: Self = Self([
        from_drawing([
            ".... .... .... ....",
            ".... ..#. ..#. ..#.",
            ".### .##. .### ..##",
            "..#. ..#. .... ..#.",
        ]),
        from_drawing([
            ".... .... .... ....",
            ".... ..#. .#.. ..##",
            ".### ..#. .### ..#.",
            "...# .##. .... ..#.",
        ]),
        from_drawing([
            ".... .... .... ....",
            ".... ...# .... ...#",
            ".##. ..## .##. ..##",
            "..## ..#. ..## ..#.",
        ]),
        from_drawing([
            ".... .... .... ....",
            ".... .... .... ....",
            ".##. .##. .##. .##.",
            ".##. .##. .##. .##.",
        ]),
        from_drawing([
            ".... .... .... ....",
            ".... ..#. .... ..#.",
            "..## ..## ..## ..##",
            ".##. ...# .##. ...#",
        ]),
        from_drawing([
            ".... .... .... ....",
            ".... .##. ...# ..#.",
            ".### ..#. .### ..#.",
            ".#.. ..#. .... ..##",
        ]),
        from_drawing([
            ".... ..#. .... ..#.",
            ".... ..#. .... ..#.",
            "#### ..#. #### ..#.",
            ".... ..#. .... ..#.",
        ]),
    ]);

    /// The shapes of the Super Rotation System, which modern games use.
    pub(crate) const SRS: Self = Self([
        from_drawing([
            ".#.. .#.. .... .#..",
            "###. .##. ###. ##..",
            ".... .#.. .#.. .#..",
            ".... .... .... ....",
        ]),
        from_drawing([
            "#... .##. .... .#..",
            "###. .#.. ###. .#..",
            ".... .#.. ..#. ##..",
            ".... .... .... ....",
        ]),
        from_drawing([
            "##.. ..#. .... .#..",
            ".##. .##. ##.. ##..",
            ".... .#.. .##. #...",
            ".... .... .... ....",
        ]),
        from_drawing([
            ".##. .##. .##. .##.",
            ".##. .##. .##. .##.",
            ".... .... .... ....",
            ".... .... .... ....",
        ]),
        from_drawing([
            ".##. .#.. .... #...",
            "##.. .##. .##. ##..",
            ".... ..#. ##.. .#..",
            ".... .... .... ....",
        ]),
        from_drawing([
            "..#. .#.. .... ##..",
            "###. .#.. ###. .#..",
            ".... .##. #... .#..",
            ".... .... .... ....",
        ]),
        from_drawing([
            ".... ..#. .... .#..",
            "#### ..#. .... .#..",
            ".... ..#. #### .#..",
            ".... ..#. .... .#..",
        ]),
    ]);

    pub fn mask(&self, piece: Piece, orientation: Orientation) -> Mask {
        Mask((self.0[piece as usize] >> (48 - 16 * orientation as u32)) as u16)
    }
}

/// Packs a piece into a `u64`, from a drawing of its four orientations side by side.
const fn from_drawing(rows: [&str; 4]) -> u64 {
    let mut word = 0;
    let mut index = 0;
    while index < 64 {
        let (orientation, bit) = (index / 16, index % 16);
        if rows[bit / 4].as_bytes()[5 * orientation + bit % 4] == b'#' {
            word |= 1 << (48 - 16 * orientation + bit);
        }
        index += 1;
    }
    word
}
