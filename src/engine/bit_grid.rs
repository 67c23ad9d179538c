//! The board: one to eight planes of bits.
//!
//! Plane 0 says which cells are filled; the others say with what. A plane's row is as many
//! machine words as span the width, with bit 0 as the left column. To test a piece, extract the
//! 4x4 window under it and AND. To place it, OR.
//!
//! ```text
//!   window      piece       AND
//!   . . . .    . # . .    . . . .
//!   . . . #    . # # .    . . . .
//!   . . # #  & . # . .  = . . . .     it fits
//!   # . # #    . . . .    . . . .
//! ```
//!
//! The word size is chosen at run time and changes nothing but speed.

mod planes;

use super::cell::Cell;
use super::geometry::{Position, Size};
use super::tetrominos::Mask;
use planes::Planes;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum WordSize {
    /// Uses the smallest word that holds a row. Above 64 columns, uses the word that wastes least.
    #[default]
    #[strum(serialize = "opt")]
    Optimal,
    #[strum(serialize = "8b")]
    Bits8,
    #[strum(serialize = "16b")]
    Bits16,
    #[strum(serialize = "32b")]
    Bits32,
    #[strum(serialize = "64b")]
    Bits64,
}

thread_local! {
    static CHOSEN: std::cell::Cell<WordSize> = const { std::cell::Cell::new(WordSize::Optimal) };
}

impl WordSize {
    /// Gives this word size to every grid that the calling thread makes from now on. No result
    /// depends on the word size, so it is kept here and not passed to each function that starts a game.
    pub fn choose(self) {
        CHOSEN.set(self);
    }

    /// The bits in a word, for rows of that width.
    pub fn bits(self, width: i32) -> u32 {
        let width = width as u32;
        match self {
            Self::Optimal if width <= 64 => width.next_power_of_two().max(8),
            Self::Optimal => {
                let larger_first = [64, 32, 16, 8].into_iter();
                larger_first.min_by_key(|&bits| width.next_multiple_of(bits)).unwrap_or(64)
            }
            Self::Bits8 => 8,
            Self::Bits16 => 16,
            Self::Bits32 => 32,
            Self::Bits64 => 64,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum AnyPlanes {
    U8(Planes<u8>),
    U16(Planes<u16>),
    U32(Planes<u32>),
    U64(Planes<u64>),
}

/// Runs one expression on the planes, whatever their word size.
macro_rules! on_planes {
    ($words:expr, $planes:ident => $body:expr) => {
        match $words {
            AnyPlanes::U8($planes) => $body,
            AnyPlanes::U16($planes) => $body,
            AnyPlanes::U32($planes) => $body,
            AnyPlanes::U64($planes) => $body,
        }
    };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    words: AnyPlanes,
}

impl BitGrid {
    pub const MAX_PLANES: usize = 8;

    /// An empty grid.
    ///
    /// # Panics
    /// If the size is not positive, or there are not one to eight planes.
    pub fn new(size: Size, planes: usize) -> Self {
        assert!(size.width > 0 && size.height > 0 && (1..=Self::MAX_PLANES).contains(&planes));
        let words = match CHOSEN.get().bits(size.width) {
            8 => AnyPlanes::U8(Planes::new(size, planes)),
            16 => AnyPlanes::U16(Planes::new(size, planes)),
            32 => AnyPlanes::U32(Planes::new(size, planes)),
            _ => AnyPlanes::U64(Planes::new(size, planes)),
        };
        Self { words }
    }

    /// A copy of plane 0 alone, which is all that trying out moves needs.
    pub fn occupancy(&self) -> Self {
        let mut copy = self.clone();
        on_planes!(&mut copy.words, planes => planes.keep_occupancy_only());
        copy
    }

    /// Becomes a copy of `other`, in the memory that it already has where it can.
    pub fn copy_from(&mut self, other: &Self) {
        match (&mut self.words, &other.words) {
            (AnyPlanes::U8(to), AnyPlanes::U8(from)) => to.copy_from(from),
            (AnyPlanes::U16(to), AnyPlanes::U16(from)) => to.copy_from(from),
            (AnyPlanes::U32(to), AnyPlanes::U32(from)) => to.copy_from(from),
            (AnyPlanes::U64(to), AnyPlanes::U64(from)) => to.copy_from(from),
            (to, from) => *to = from.clone(),
        }
    }

    #[inline]
    pub fn size(&self) -> Size {
        on_planes!(&self.words, planes => planes.size())
    }

    /// Outside the grid there is nothing.
    pub fn get(&self, at: Position) -> Cell {
        on_planes!(&self.words, planes => planes.get(at))
    }

    pub fn set(&mut self, at: Position, cell: Cell) {
        on_planes!(&mut self.words, planes => planes.set(at, cell));
    }

    /// Gives every cell of these rows one value.
    pub fn fill_rows(&mut self, rows: std::ops::Range<i32>, cell: Cell) {
        on_planes!(&mut self.words, planes => planes.fill_rows(rows, cell));
    }

    pub fn fill(&mut self, cell: Cell) {
        self.fill_rows(0..self.size().height, cell);
    }

    /// The occupancy of the 4x4 window whose top left is `at`. Outside the grid all is filled.
    #[inline]
    pub fn extract(&self, at: Position) -> Mask {
        on_planes!(&self.words, planes => planes.extract(at))
    }

    /// ORs the mask into each plane in which `cell` has a bit. What falls outside is lost.
    #[inline]
    pub fn stamp(&mut self, at: Position, mask: Mask, cell: Cell) {
        on_planes!(&mut self.words, planes => planes.stamp(at, mask, cell));
    }

    /// How many rows the mask can descend from `at` before it meets something.
    #[inline]
    pub fn drop_distance(&self, at: Position, mask: Mask) -> i32 {
        on_planes!(&self.words, planes => planes.drop_distance(at, mask))
    }

    #[inline]
    pub fn is_row_full(&self, y: i32) -> bool {
        on_planes!(&self.words, planes => planes.is_row_full(y))
    }

    pub fn full_rows(&self) -> impl Iterator<Item = i32> {
        (0..self.size().height).filter(|&y| self.is_row_full(y))
    }

    /// The highest row with a filled cell, or the height if there is none.
    pub fn top_row(&self) -> i32 {
        on_planes!(&self.words, planes => planes.top_row())
    }

    /// The occupancy of 64 columns of a row, from column `first`, which may be -1 for the wall.
    #[inline]
    pub fn row_bits(&self, y: i32, first: i32) -> u64 {
        on_planes!(&self.words, planes => planes.row_bits(y, first))
    }

    /// Takes a row out of every plane. Those above it come down.
    pub fn remove_row(&mut self, y: i32) {
        on_planes!(&mut self.words, planes => planes.remove_row(y));
    }

    /// Adds a row at the bottom. The others go up, and the top one is lost.
    pub fn push_row(&mut self, cell: Cell) {
        on_planes!(&mut self.words, planes => planes.push_row(cell));
    }

    /// One plane as lines of `.` and `#`.
    pub fn draw_plane(&self, plane: usize) -> String {
        let Size { width, height } = self.size();
        let ch = |at| if self.get(at).is_in_plane(plane) { '#' } else { '.' };
        let line = |y| (0..width).map(move |x| ch(Position::new(x, y))).chain(['\n']);
        (0..height).flat_map(line).collect()
    }
}
