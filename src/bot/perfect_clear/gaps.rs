//! The gaps are the cells that a perfect clear still has to fill. They are the bits of one `u128`.
//!
//! A column is four bits, with the bottom row in the lowest bit. Rows keep the numbers that they
//! had when the search began, so a piece placed after a clear may be split by the cleared row:
//!
//! ```text
//!   in the well     as gaps
//!                    . # #
//!      . # #         - - -    cleared
//!      # # .         # # .
//! ```

use crate::engine::{Position, Sprite, Well};

/// The maximum number of rows that a perfect clear may use.
pub(crate) const ROWS: u32 = 4;
const CELLS_IN_PIECE: u32 = 4;

/// A set of the bottom four rows. Bit 0 is the row on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowSet(u32);

impl RowSet {
    const ALL: Self = Self((1 << ROWS) - 1);

    /// Returns every non-empty subset of the lowest `ceiling` rows.
    pub(crate) fn all_below(ceiling: u32) -> impl Iterator<Item = Self> {
        (1..1 << ceiling).map(Self)
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    fn contains(self, row: u32) -> bool {
        self.0 >> row & 1 == 1
    }

    /// Returns the row numbers, from the floor up.
    pub(crate) fn iter(self) -> impl Iterator<Item = u32> {
        (0..ROWS).filter(move |&row| self.contains(row))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gaps(u128);

impl Gaps {
    const COLUMNS: u32 = u128::BITS / ROWS;
    /// The most pieces whose cells are sure to fit in `COLUMNS`, even with one cell in each column.
    const MAX_PIECES: usize = (Self::COLUMNS / CELLS_IN_PIECE) as usize;
    const FLOOR: u128 = u128::MAX / RowSet::ALL.0 as u128;

    pub(crate) fn with(self, column: u32, row: u32) -> Self {
        Self(self.0 | 1 << (ROWS * column + row))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn pieces_needed(self) -> usize {
        (self.0.count_ones() / CELLS_IN_PIECE) as usize
    }

    /// Returns the gaps that remain when `cells` are filled, or `None` unless all of them are gaps.
    #[inline]
    pub(crate) fn filled(self, cells: Self) -> Option<Self> {
        (cells.0 & !self.0 == 0).then_some(Self(self.0 ^ cells.0))
    }

    /// Shifts the gaps left until the first column has one. There must be at least one gap.
    pub(crate) fn trimmed(self) -> Self {
        Self(self.0 >> (self.0.trailing_zeros() / ROWS * ROWS))
    }

    /// Returns the row of the lowest gap in the leftmost column that has a gap.
    pub(crate) fn first_row(self) -> usize {
        (self.0.trailing_zeros() % ROWS) as usize
    }

    fn has_any_in(self, row: u32) -> bool {
        self.0 & Self::FLOOR << row != 0
    }
}

/// One choice of rows to clear, with the mapping from the well's cells to the bits of [`Gaps`].
pub(crate) struct Region {
    rows: RowSet,
    /// The well's x for each column of `gaps`. Full columns are left out, so that wide wells fit.
    columns: Vec<i32>,
    floor: i32,
    /// The gaps before any piece is placed.
    pub(crate) gaps: Gaps,
}

impl Region {
    /// Returns each region below `ceiling` that holds the whole stack and needs at most `pieces`.
    pub(super) fn all(well: &Well, ceiling: u32, pieces: usize) -> impl Iterator<Item = Self> {
        let is_low_enough = well.stack_height() <= ceiling as i32;
        RowSet::all_below(ceiling)
            .filter(move |_| is_low_enough)
            .filter_map(move |rows| Self::new(well, rows, pieces))
    }

    fn new(well: &Well, rows: RowSet, pieces: usize) -> Option<Self> {
        let (width, floor) = (well.grid.size().width, well.grid.size().height - 1);
        let is_gap = |x, row| !well.grid.get(Position::new(x, floor - row as i32)).is_filled();
        // A starting stack may float above an empty row, but a placed piece cannot.
        let may_stay_empty = |row: u32| {
            let is_under_stack = (row as i32) < well.stack_height();
            (0..width).all(|x| is_gap(x, row))
                && (is_under_stack || rows.iter().all(|chosen| chosen < row))
        };
        let gaps_in = |x| rows.iter().filter(move |&row| is_gap(x, row));
        let count = (0..width).flat_map(gaps_in).count() as u32;
        if !(0..ROWS).all(|row| rows.contains(row) || may_stay_empty(row))
            || !count.is_multiple_of(CELLS_IN_PIECE)
            || (count / CELLS_IN_PIECE) as usize > pieces.min(Gaps::MAX_PIECES)
        {
            return None;
        }
        let columns: Vec<i32> = (0..width).filter(|&x| gaps_in(x).next().is_some()).collect();
        let gaps = columns.iter().zip(0..).fold(Gaps::default(), |gaps, (&x, column)| {
            gaps_in(x).fold(gaps, |gaps, row| gaps.with(column, row))
        });
        Some(Self { rows, columns, floor, gaps })
    }

    /// Returns the gaps that remain after the sprite locks, or `None` if it covers any other cell.
    pub(crate) fn after(&self, gaps: Gaps, sprite: Sprite) -> Option<Gaps> {
        let is_uncleared = |&row: &u32| gaps.has_any_in(row) || !self.rows.contains(row);
        let cells = sprite.cells().try_fold(Gaps::default(), |cells, at| {
            let row = (0..ROWS).filter(is_uncleared).nth((self.floor - at.y) as usize)?;
            Some(cells.with(self.columns.binary_search(&at.x).ok()? as u32, row))
        })?;
        gaps.filled(cells)
    }
}
