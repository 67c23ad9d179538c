//! The sizes at which one cell of the board can be drawn on the screen.

use crate::engine::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// Each cell is one column by half a row. It is drawn with half blocks, which need UTF-8.
    Tiny,
    /// Each cell is one column by one row. It is used in matches when the screen is narrow.
    Narrow,
    /// Each cell is two columns by one row.
    Compact,
    /// Each cell is four columns by two rows.
    Large,
}

impl Scale {
    pub(crate) fn columns(self, cells: i32) -> i32 {
        cells * [1, 1, 2, 4][self as usize]
    }

    fn half_rows(self) -> i32 {
        [1, 2, 2, 4][self as usize]
    }

    pub(crate) fn rows(self, cells: i32) -> i32 {
        (cells * self.half_rows() + 1) / 2
    }

    /// Returns how many board cells it takes to fill this many screen rows.
    pub(crate) fn cells_in(self, rows: i32) -> i32 {
        (2 * rows + self.half_rows() - 1) / self.half_rows()
    }

    pub(crate) fn of(self, cells: Size) -> Size {
        Size::new(self.columns(cells.width), self.rows(cells.height))
    }
}
