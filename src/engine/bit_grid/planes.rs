//! The grid's algorithms, each written once for any word size.
//!
//! Words are stored in vertical strips: the first word of every row, top to bottom, then the second
//! word of every row, and so on. The four rows of a window are then neighbours in memory. Plane 0
//! has a border of ones, so the walls, the floor and the ceiling need no test of their own:
//!
//! ```text
//!   strip 0    strip 1    strip 2    strip 3         8-bit words, 10 columns
//!   ########   ########   ########   ########        margin rows
//!   ########   ........   ..######   ########        row 0
//!   ########   ##..####   #.######   ########        row 1
//!   ########   ########   ########   ########        margin rows
//! ```

use crate::engine::cell::Cell;
use crate::engine::geometry::{Position, Size};
use crate::engine::tetrominos::Mask;
use std::ops::{BitAnd, BitOr, Not, Range};

pub(crate) trait Word:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const BITS: usize;
    const ZERO: Self;
    const ONES: Self;

    /// Truncates `bits` to the width of this word.
    fn narrow(bits: u128) -> Self;
    fn widen(self) -> u128;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: usize = <$word>::BITS as usize;
            const ZERO: Self = 0;
            const ONES: Self = <$word>::MAX;

            fn narrow(bits: u128) -> Self {
                bits as Self
            }

            fn widen(self) -> u128 {
                self.into()
            }
        }
    )*};
}
words!(u8, u16, u32, u64);

/// The border rows above and below the grid. A window that overlaps the grid always fits in them.
const MARGIN: i32 = Mask::SIDE;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Planes<W> {
    size: Size,
    count: usize,
    words_per_row: usize,
    strip_len: usize,
    plane_len: usize,
    /// The bits of a row's last word that lie beyond the right wall.
    spare_bits: W,
    words: Vec<W>,
}

/// The location of a cell in plane 0: an index into `Planes::words`, and a bit of that word.
#[derive(Clone, Copy)]
struct Address {
    word: usize,
    bit: usize,
}

/// Returns four columns of one row, starting at `bit` of `left` and continuing into `right`.
#[inline]
fn nibble<W: Word>(left: W, right: W, bit: usize) -> u16 {
    ((left.widen() | right.widen() << W::BITS) >> bit) as u16 & 0xF
}

impl<W: Word> Planes<W> {
    pub(crate) fn new(size: Size, count: usize) -> Self {
        let words_per_row = (size.width as usize).div_ceil(W::BITS);
        let strip_len = (size.height + 2 * MARGIN) as usize;
        let plane_len = (words_per_row + 2) * strip_len;
        let used_bits = size.width as usize - (words_per_row - 1) * W::BITS;
        let spare_bits = W::narrow(u128::MAX << used_bits);
        let mut words = vec![W::ZERO; count * plane_len];
        words[..plane_len].fill(W::ONES);
        let mut planes =
            Self { size, count, words_per_row, strip_len, plane_len, spare_bits, words };
        planes.fill_rows(0..size.height, Cell::EMPTY);
        planes
    }

    pub(crate) fn keep_occupancy_only(&mut self) {
        self.count = 1;
        self.words.truncate(self.plane_len);
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        let mut words = std::mem::take(&mut self.words);
        words.clone_from(&other.words);
        *self = Self { words, ..*other };
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn address(&self, at: Position) -> Address {
        let column = (at.x + W::BITS as i32) as u32 as usize;
        let row = (at.y + MARGIN) as u32 as usize;
        Address { word: column / W::BITS * self.strip_len + row, bit: column % W::BITS }
    }

    /// Returns the address of a 4x4 window's top left cell, or `None` if it misses the grid.
    #[inline]
    fn window(&self, at: Position) -> Option<Address> {
        let touches =
            |start: i32, end: i32| (start.wrapping_add(3) as u32) < end.wrapping_add(3) as u32;
        (touches(at.x, self.size.width) && touches(at.y, self.size.height))
            .then(|| self.address(at))
    }

    /// Returns the range of `words` that holds one strip of a plane, without its margin rows.
    fn strip(&self, plane: usize, word: usize) -> Range<usize> {
        let top = plane * self.plane_len + (word + 1) * self.strip_len + MARGIN as usize;
        top..top + self.size.height as usize
    }

    /// Returns a word's value in an empty row. In plane 0, the last word includes the right wall.
    fn blank(&self, plane: usize, word: usize) -> W {
        if plane == 0 && word + 1 == self.words_per_row { self.spare_bits } else { W::ZERO }
    }

    /// Calls `edit` on every strip, along with that strip's word for a row filled with `cell`.
    fn edit_strips(&mut self, cell: Cell, mut edit: impl FnMut(&mut [W], W)) {
        for plane in 0..self.count {
            for word in 0..self.words_per_row {
                let value = if cell.is_in_plane(plane) { W::ONES } else { self.blank(plane, word) };
                let strip = self.strip(plane, word);
                edit(&mut self.words[strip], value);
            }
        }
    }

    pub(crate) fn get(&self, at: Position) -> Cell {
        if !self.size.contains(at) {
            return Cell::EMPTY;
        }
        let Address { word, bit } = self.address(at);
        let in_plane =
            |plane: usize| (self.words[plane * self.plane_len + word].widen() >> bit) as u8 & 1;
        Cell((0..self.count).fold(0, |bits, plane| bits | in_plane(plane) << plane))
    }

    pub(crate) fn set(&mut self, at: Position, cell: Cell) {
        if !self.size.contains(at) {
            return;
        }
        let Address { word, bit } = self.address(at);
        let bit = W::narrow(1 << bit);
        for plane in 0..self.count {
            let word = &mut self.words[plane * self.plane_len + word];
            *word = if cell.is_in_plane(plane) { *word | bit } else { *word & !bit };
        }
    }

    pub(crate) fn fill_rows(&mut self, rows: Range<i32>, cell: Cell) {
        let rows = rows.start as usize..rows.end as usize;
        self.edit_strips(cell, |strip, value| strip[rows.clone()].fill(value));
    }

    #[inline]
    pub(crate) fn extract(&self, at: Position) -> Mask {
        let Some(Address { word, bit }) = self.window(at) else { return Mask::FULL };
        let (left, right) = self.words[word..].split_at(self.strip_len);
        let (left, right) = (&left[..4], &right[..4]);
        Mask((0..4).fold(0, |bits, row| bits | nibble(left[row], right[row], bit) << (4 * row)))
    }

    #[inline]
    pub(crate) fn stamp(&mut self, at: Position, mask: Mask, cell: Cell) {
        let Some(Address { word, bit }) = self.window(at) else { return };
        let rows: [u128; 4] = std::array::from_fn(|row| u128::from(mask.row(row)) << bit);
        let (on_left, on_right) = (rows.map(W::narrow), rows.map(|row| W::narrow(row >> W::BITS)));
        for plane in 0..self.count {
            // A mask is faster than a branch, because the processor cannot predict a cell's planes.
            let chosen = if cell.is_in_plane(plane) { W::ONES } else { W::ZERO };
            let first = plane * self.plane_len + word;
            for (first, bits) in [(first, on_left), (first + self.strip_len, on_right)] {
                for (word, bits) in self.words[first..first + 4].iter_mut().zip(bits) {
                    *word = *word | bits & chosen;
                }
            }
        }
    }

    #[inline]
    pub(crate) fn drop_distance(&self, at: Position, mask: Mask) -> i32 {
        let below = Position::new(at.x, at.y + 1);
        let Some(Address { word, bit }) = self.window(below) else { return 0 };
        let rows_left = (self.size.height - below.y) as usize;
        let left = &self.words[word + 4..][..rows_left];
        let right = &self.words[word + 4 + self.strip_len..][..rows_left];
        // Each step moves the window down: one row shifts out at the top, and one in at the bottom.
        let mut window = self.extract(below);
        let is_blocked = |(&left, &right)| {
            let blocked = window.overlaps(mask);
            window = Mask(window.0 >> 4 | nibble(left, right, bit) << 12);
            blocked
        };
        left.iter().zip(right).position(is_blocked).unwrap_or(rows_left) as i32
    }

    #[inline]
    pub(crate) fn is_row_full(&self, y: i32) -> bool {
        let is_full = |word| self.words[self.strip(0, word).start + y as usize] == W::ONES;
        (0..self.size.height).contains(&y) && (0..self.words_per_row).all(is_full)
    }

    pub(crate) fn top_row(&self) -> i32 {
        let top_of = |word| {
            let blank = self.blank(0, word);
            self.words[self.strip(0, word)].iter().position(|&bits| bits != blank)
        };
        (0..self.words_per_row).filter_map(top_of).min().map_or(self.size.height, |y| y as i32)
    }

    #[inline]
    pub(crate) fn row_bits(&self, y: i32, first: i32) -> u64 {
        let Address { mut word, bit } = self.address(Position::new(first, y));
        let mut gaps = (!self.words[word]).widen() as u64 >> bit;
        let mut read = W::BITS - bit;
        while read < 64 && first + (read as i32) < self.size.width {
            word += self.strip_len;
            gaps |= ((!self.words[word]).widen() as u64) << read;
            read += W::BITS;
        }
        !gaps
    }

    pub(crate) fn remove_row(&mut self, y: i32) {
        self.edit_strips(Cell::EMPTY, |strip, blank| {
            strip.copy_within(..y as usize, 1);
            strip[0] = blank;
        });
    }

    pub(crate) fn push_row(&mut self, cell: Cell) {
        self.edit_strips(cell, |strip, value| {
            strip.copy_within(1.., 0);
            strip[strip.len() - 1] = value;
        });
    }
}
