//! The cells that a perfect clear has yet to fill, as the bits of one number.
//!
//! A column is four bits, with the floor in the lowest. Rows keep the places that they had when the
//! search began, so a piece that is laid across a cleared row comes apart:
//!
//! ```text
//!   in the well     as gaps
//!                    . # #
//!      . # #         - - -    cleared
//!      # # .         # # .
//! ```

use crate::engine::{Position, Sprite, Well};

/// The most rows that a perfect clear may take.
pub const ROWS: u32 = 4;
pub const CELLS_IN_PIECE: u32 = 4;

/// Some of the bottom rows, with the floor in bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowSet(u32);

impl RowSet {
    const ALL: Self = Self((1 << ROWS) - 1);

    /// Every set of rows that are lower than the ceiling.
    pub fn all_below(ceiling: u32) -> impl Iterator<Item = Self> {
        (1..1 << ceiling).map(Self)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    fn contains(self, row: u32) -> bool {
        self.0 >> row & 1 == 1
    }

    /// From the floor up.
    pub fn iter(self) -> impl Iterator<Item = u32> {
        (0..ROWS).filter(move |&row| self.contains(row))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gaps(u128);

impl Gaps {
    const COLUMNS: u32 = u128::BITS / ROWS;
    /// However their cells are spread, this many pieces need no more columns than there are.
    pub const MOST_PIECES: usize = (Self::COLUMNS / CELLS_IN_PIECE) as usize;
    const FLOOR: u128 = u128::MAX / RowSet::ALL.0 as u128;

    pub fn with(self, column: u32, row: u32) -> Self {
        Self(self.0 | 1 << (ROWS * column + row))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn pieces_needed(self) -> usize {
        (self.0.count_ones() / CELLS_IN_PIECE) as usize
    }

    /// What is left once these cells are filled, if all of them are gaps.
    #[inline]
    pub fn filled(self, cells: Self) -> Option<Self> {
        (cells.0 & !self.0 == 0).then_some(Self(self.0 ^ cells.0))
    }

    /// The same gaps, moved left until the first column has one. There must be a gap.
    pub fn trimmed(self) -> Self {
        Self(self.0 >> (self.0.trailing_zeros() / ROWS * ROWS))
    }

    /// The row of the lowest gap in the first column that has one.
    pub fn first_row(self) -> usize {
        (self.0.trailing_zeros() % ROWS) as usize
    }

    fn has_any_in(self, row: u32) -> bool {
        self.0 & Self::FLOOR << row != 0
    }
}

/// One choice of the rows to clear, and where the well's cells lie among its gaps.
pub struct Region {
    rows: RowSet,
    /// Only columns that start with a gap are numbered, so the well may be of any width.
    columns: Vec<i32>,
    floor: i32,
    /// The gaps before any piece is placed.
    pub gaps: Gaps,
}

impl Region {
    /// The regions below the ceiling that hold the whole stack and that so many pieces could fill.
    pub fn all(well: &Well, ceiling: u32, pieces: usize) -> impl Iterator<Item = Self> {
        let is_low_enough = well.stack_height() <= ceiling as i32;
        RowSet::all_below(ceiling)
            .filter(move |_| is_low_enough)
            .filter_map(move |rows| Self::new(well, rows, pieces))
    }

    fn new(well: &Well, rows: RowSet, pieces: usize) -> Option<Self> {
        let (width, floor) = (well.grid.size().width, well.grid.size().height - 1);
        let is_gap = |x, row| !well.grid.get(Position::new(x, floor - row as i32)).is_filled();
        // A drawn stack may float over an empty row, but no piece can.
        let may_stay_empty = |row: u32| {
            let is_under_stack = (row as i32) < well.stack_height();
            (0..width).all(|x| is_gap(x, row))
                && (is_under_stack || rows.iter().all(|chosen| chosen < row))
        };
        let gaps_in = |x| rows.iter().filter(move |&row| is_gap(x, row));
        let count = (0..width).flat_map(gaps_in).count() as u32;
        if !(0..ROWS).all(|row| rows.contains(row) || may_stay_empty(row))
            || !count.is_multiple_of(CELLS_IN_PIECE)
            || (count / CELLS_IN_PIECE) as usize > pieces.min(Gaps::MOST_PIECES)
        {
            return None;
        }
        let columns: Vec<i32> = (0..width).filter(|&x| gaps_in(x).next().is_some()).collect();
        let gaps = columns.iter().zip(0..).fold(Gaps::default(), |gaps, (&x, column)| {
            gaps_in(x).fold(gaps, |gaps, row| gaps.with(column, row))
        });
        Some(Self { rows, columns, floor, gaps })
    }

    /// What is left of the gaps once the sprite locks, if it lies wholly within them.
    pub fn after(&self, gaps: Gaps, sprite: Sprite) -> Option<Gaps> {
        let is_uncleared = |&row: &u32| gaps.has_any_in(row) || !self.rows.contains(row);
        let cells = sprite.cells().try_fold(Gaps::default(), |cells, at| {
            let row = (0..ROWS).filter(is_uncleared).nth((self.floor - at.y) as usize)?;
            Some(cells.with(self.columns.binary_search(&at.x).ok()? as u32, row))
        })?;
        gaps.filled(cells)
    }
}
