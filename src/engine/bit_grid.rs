//! The board, stored as one to eight planes. A plane holds one bit for each cell.
//!
//! Plane 0 says which cells are filled, and the others say with what. A row of a plane is as many
//! machine words as span the width, with bit 0 as the left column. To test whether a piece fits,
//! extract the 4x4 window under it and AND the two. To place the piece, OR it into the planes.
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
    static WORD_SIZE: std::cell::Cell<WordSize> = const { std::cell::Cell::new(WordSize::Optimal) };
}

impl WordSize {
    /// Makes the calling thread's new grids use this word size. No result depends on the word size,
    /// so it is kept in a thread-local and not passed to each function that starts a game.
    pub fn choose(self) {
        WORD_SIZE.set(self);
    }

    /// Returns the number of bits in a word, for a grid with `width` columns.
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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum PlanesOfAnyWord {
    U8(Planes<u8>),
    U16(Planes<u16>),
    U32(Planes<u32>),
    U64(Planes<u64>),
}

/// Evaluates one expression on the planes, whatever their word size is.
macro_rules! on_planes {
    ($words:expr, $planes:ident => $body:expr) => {
        match $words {
            PlanesOfAnyWord::U8($planes) => $body,
            PlanesOfAnyWord::U16($planes) => $body,
            PlanesOfAnyWord::U32($planes) => $body,
            PlanesOfAnyWord::U64($planes) => $body,
        }
    };
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    words: PlanesOfAnyWord,
}

impl BitGrid {
    pub const MAX_PLANES: usize = 8;

    /// Creates an empty grid.
    ///
    /// # Panics
    /// If the size is not positive, or there are not one to eight planes.
    pub fn new(size: Size, planes: usize) -> Self {
        assert!(size.width > 0 && size.height > 0 && (1..=Self::MAX_PLANES).contains(&planes));
        let words = match WORD_SIZE.get().bits(size.width) {
            8 => PlanesOfAnyWord::U8(Planes::new(size, planes)),
            16 => PlanesOfAnyWord::U16(Planes::new(size, planes)),
            32 => PlanesOfAnyWord::U32(Planes::new(size, planes)),
            _ => PlanesOfAnyWord::U64(Planes::new(size, planes)),
        };
        Self { words }
    }

    /// Returns a copy of plane 0 alone, which is all that a search for moves needs.
    pub(crate) fn occupancy(&self) -> Self {
        let mut copy = self.clone();
        on_planes!(&mut copy.words, planes => planes.keep_occupancy_only());
        copy
    }

    /// Overwrites this grid with `other`, and reuses this grid's memory where it can.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        match (&mut self.words, &other.words) {
            (PlanesOfAnyWord::U8(to), PlanesOfAnyWord::U8(from)) => to.copy_from(from),
            (PlanesOfAnyWord::U16(to), PlanesOfAnyWord::U16(from)) => to.copy_from(from),
            (PlanesOfAnyWord::U32(to), PlanesOfAnyWord::U32(from)) => to.copy_from(from),
            (PlanesOfAnyWord::U64(to), PlanesOfAnyWord::U64(from)) => to.copy_from(from),
            (to, from) => *to = from.clone(),
        }
    }

    #[inline]
    pub fn size(&self) -> Size {
        on_planes!(&self.words, planes => planes.size())
    }

    /// Returns the cell at a position. Positions outside the grid read as empty.
    pub fn get(&self, at: Position) -> Cell {
        on_planes!(&self.words, planes => planes.get(at))
    }

    pub fn set(&mut self, at: Position, cell: Cell) {
        on_planes!(&mut self.words, planes => planes.set(at, cell));
    }

    pub fn fill_rows(&mut self, rows: std::ops::Range<i32>, cell: Cell) {
        on_planes!(&mut self.words, planes => planes.fill_rows(rows, cell));
    }

    pub fn fill(&mut self, cell: Cell) {
        self.fill_rows(0..self.size().height, cell);
    }

    /// Returns the filled cells of the 4x4 window at `at`. Cells outside the grid count as filled.
    #[inline]
    pub fn extract(&self, at: Position) -> Mask {
        on_planes!(&self.words, planes => planes.extract(at))
    }

    /// ORs the mask into each plane in which `cell` has a bit. Parts outside the grid are ignored.
    #[inline]
    pub fn stamp(&mut self, at: Position, mask: Mask, cell: Cell) {
        on_planes!(&mut self.words, planes => planes.stamp(at, mask, cell));
    }

    /// Returns how many rows the mask can fall from `at` before it hits the stack or the floor.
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

    /// Returns the highest row that has a filled cell, or the grid's height if the grid is empty.
    pub fn top_row(&self) -> i32 {
        on_planes!(&self.words, planes => planes.top_row())
    }

    /// Returns the filled bits of 64 columns of row `y`, from column `first` (-1 is the left wall).
    #[inline]
    pub fn row_bits(&self, y: i32, first: i32) -> u64 {
        on_planes!(&self.words, planes => planes.row_bits(y, first))
    }

    /// Removes a row from every plane, and moves the rows above it down.
    pub fn remove_row(&mut self, y: i32) {
        on_planes!(&mut self.words, planes => planes.remove_row(y));
    }

    /// Adds a row at the bottom. The other rows move up, and the top row is lost.
    pub fn push_row(&mut self, cell: Cell) {
        on_planes!(&mut self.words, planes => planes.push_row(cell));
    }

    /// Draws one plane as lines of `.` and `#`.
    pub fn draw_plane(&self, plane: usize) -> String {
        let Size { width, height } = self.size();
        let ch = |at| if self.get(at).is_in_plane(plane) { '#' } else { '.' };
        let line = |y| (0..width).map(move |x| ch(Position::new(x, y))).chain(['\n']);
        (0..height).flat_map(line).collect()
    }
}
