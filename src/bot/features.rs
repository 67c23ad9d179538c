//! The features by which the bot judges a move, taken from Dellacherie and Thiery and Scherrer.
//!
//! A board is measured 62 columns at a time, so that a row and a cell on each side fit a `u64`.

use crate::engine::{FullRows, Sprite, Well};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveFeatures {
    /// The height of the middle of the piece, in rows above the floor.
    pub landing_height: f32,
    /// The number of lines cleared, multiplied by the number of the piece's cells in those lines.
    pub eroded_cells: u32,
    pub(crate) lines: u32,
    /// How many of the piece's cells remain in the rightmost column after the clear.
    pub(crate) cells_in_last_column: u32,
}

impl MoveFeatures {
    pub fn of(well: &Well, sprite: Sprite, cleared: FullRows) -> Self {
        let size = well.grid.size();
        let eroded = sprite.cells().filter(|cell| cleared.contains(cell.y));
        let staying = sprite.cells().filter(|cell| !cleared.contains(cell.y));
        let middle = (sprite.top_row() + sprite.bottom_row()) as f32 / 2.0;
        Self {
            landing_height: (size.height - 1) as f32 - middle,
            eroded_cells: cleared.count() * eroded.count() as u32,
            lines: cleared.count(),
            cells_in_last_column: staying.filter(|cell| cell.x == size.width - 1).count() as u32,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardFeatures {
    /// The number of changes between filled and empty along the rows. The walls count as filled.
    pub row_transitions: u32,
    /// The number of changes between filled and empty up the columns. The floor counts as filled.
    pub column_transitions: u32,
    /// The number of empty cells that have a filled cell somewhere above them.
    pub holes: u32,
    /// The sum, over each empty cell between two filled ones, of the empty run from it downwards.
    pub wells: u32,
    /// The number of filled cells that have a hole somewhere below them.
    pub hole_depth: u32,
    pub rows_with_holes: u32,
    /// How many different height differences from -2 to 2 occur between neighbouring columns.
    pub diversity: u32,
}

#[derive(Clone, Copy, Default)]
struct Row {
    filled: u64,
    holes: u64,
    /// Whether the row has a hole in any of the columns measured so far.
    has_hole: bool,
}

/// Computes [`BoardFeatures`], and reuses its buffer from one board to the next.
#[derive(Default)]
pub struct BoardMeasurer {
    rows: Vec<Row>,
}

impl BoardMeasurer {
    const COLUMNS_PER_WORD: i32 = 62;

    /// Measures the leftmost `columns` columns of the board, as if the right wall came after them.
    pub fn measure(&mut self, well: &Well, columns: i32) -> BoardFeatures {
        let (top, height) = (well.grid.top_row(), well.grid.size().height);
        let empty_rows = (top - well.hidden_rows()).max(0) as u32;
        let mut features = BoardFeatures { row_transitions: 2 * empty_rows, ..Default::default() };
        let mut height_steps = 0;
        self.rows.clear();
        self.rows.resize((height - top) as usize, Row::default());
        for first in (0..columns).step_by(Self::COLUMNS_PER_WORD as usize) {
            let count = (columns - first).min(Self::COLUMNS_PER_WORD);
            let own = ((1 << count) - 1) << 1;
            let wall = u64::from(first + count == columns) << (count + 1);
            for (row, y) in self.rows.iter_mut().zip(top..) {
                row.filled = well.grid.row_bits(y, first - 1) | wall;
            }
            self.measure_columns(own, own | u64::from(first == 0), &mut features);
            height_steps |= self.height_steps(own & !(wall >> 1));
        }
        features.rows_with_holes = self.rows.iter().filter(|row| row.has_hole).count() as u32;
        features.diversity = height_steps.count_ones();
        features
    }

    /// Adds the features of the columns in the mask `own`. The mask `borders` has the columns whose
    /// transition to the next column is counted.
    fn measure_columns(&mut self, own: u64, borders: u64, features: &mut BoardFeatures) {
        let (mut above, mut covered) = (0, 0);
        for index in 0..self.rows.len() {
            let Row { filled, .. } = self.rows[index];
            features.row_transitions += ((filled ^ filled >> 1) & borders).count_ones();
            features.column_transitions += ((filled ^ above) & own).count_ones();
            let mut well_cells = filled << 1 & filled >> 1 & own;
            for below in &self.rows[index..] {
                well_cells &= !below.filled;
                if well_cells == 0 {
                    break;
                }
                features.wells += well_cells.count_ones();
            }
            let row = &mut self.rows[index];
            row.holes = covered & !filled & own;
            row.has_hole |= row.holes != 0;
            (above, covered) = (filled, covered | filled);
        }
        features.column_transitions += (!above & own).count_ones();
        let mut holes_below = 0;
        for row in self.rows.iter().rev().skip_while(|row| row.holes == 0) {
            features.holes += row.holes.count_ones();
            features.hole_depth += (row.filled & holes_below).count_ones();
            holes_below |= row.holes;
        }
    }

    /// Returns a bit for each height difference from -2 to 2 between one of `columns` and the next.
    fn height_steps(&self, columns: u64) -> u8 {
        let floor = u64::MAX;
        let (mut covered, mut one_up, mut two_up, mut height_steps) = (0, 0, 0, 0);
        for filled in self.rows.iter().map(|row| row.filled).chain([floor]) {
            let tops = filled & !covered;
            let meets = |left: u64, right: u64| u8::from(left & right >> 1 & columns != 0);
            height_steps |= meets(tops, tops)
                | meets(tops, one_up) << 1
                | meets(one_up, tops) << 2
                | meets(tops, two_up) << 3
                | meets(two_up, tops) << 4;
            (covered, one_up, two_up) = (covered | filled, tops, one_up);
        }
        height_steps
    }
}
