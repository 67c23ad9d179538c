//! What the bot measures: the features of Dellacherie, and of Thiery and Scherrer.
//!
//! A board is measured 62 columns at a time, each row as one word with a neighbour on either side.

use crate::engine::{FullRows, Sprite, Well};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveFeatures {
    /// Of the middle of the piece, in rows above the floor.
    pub landing_height: f32,
    /// Lines cleared, times the piece's own cells in them.
    pub eroded_cells: u32,
    pub lines: u32,
    /// The piece's cells that stay behind in the rightmost column.
    pub cells_in_last_column: u32,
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
    /// Changes between filled and empty along the rows. The walls are filled.
    pub row_transitions: u32,
    /// The same up the columns. The floor is filled.
    pub column_transitions: u32,
    /// Empty cells with a filled one somewhere above.
    pub holes: u32,
    /// For each empty cell between two filled ones, the empty cells from there straight down.
    pub wells: u32,
    /// Filled cells with a hole somewhere below.
    pub hole_depth: u32,
    pub rows_with_holes: u32,
    /// How many of the steps -2 to 2 occur between neighbouring columns.
    pub diversity: u32,
}

#[derive(Clone, Copy, Default)]
struct Row {
    filled: u64,
    holes: u64,
    /// In any of the columns measured so far.
    has_hole: bool,
}

/// Keeps its buffer from one board to the next.
#[derive(Default)]
pub struct BoardMeasurer {
    rows: Vec<Row>,
}

impl BoardMeasurer {
    const COLUMNS_A_WORD: i32 = 62;

    /// Measures the first `columns` of the board, as if the wall came after them.
    pub fn measure(&mut self, well: &Well, columns: i32) -> BoardFeatures {
        let (top, height) = (well.grid.top_row(), well.grid.size().height);
        let empty_rows = (top - well.hidden_rows()).max(0) as u32;
        let mut features = BoardFeatures { row_transitions: 2 * empty_rows, ..Default::default() };
        let mut steps = 0;
        self.rows.clear();
        self.rows.resize((height - top) as usize, Row::default());
        for first in (0..columns).step_by(Self::COLUMNS_A_WORD as usize) {
            let count = (columns - first).min(Self::COLUMNS_A_WORD);
            let own = ((1 << count) - 1) << 1;
            let wall = u64::from(first + count == columns) << (count + 1);
            for (row, y) in self.rows.iter_mut().zip(top..) {
                row.filled = well.grid.row_bits(y, first - 1) | wall;
            }
            self.measure_columns(own, own | u64::from(first == 0), &mut features);
            steps |= self.steps(own & !(wall >> 1));
        }
        features.rows_with_holes = self.rows.iter().filter(|row| row.has_hole).count() as u32;
        features.diversity = steps.count_ones();
        features
    }

    /// `borders` has a bit for each column whose border with the next is counted here.
    fn measure_columns(&mut self, own: u64, borders: u64, features: &mut BoardFeatures) {
        let (mut above, mut covered) = (0, 0);
        for index in 0..self.rows.len() {
            let Row { filled, .. } = self.rows[index];
            features.row_transitions += ((filled ^ filled >> 1) & borders).count_ones();
            features.column_transitions += ((filled ^ above) & own).count_ones();
            let mut shafts = filled << 1 & filled >> 1 & own;
            for below in &self.rows[index..] {
                shafts &= !below.filled;
                if shafts == 0 {
                    break;
                }
                features.wells += shafts.count_ones();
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

    /// A bit for each step from -2 to 2 between one of these columns and the next.
    fn steps(&self, columns: u64) -> u8 {
        let floor = u64::MAX;
        let (mut covered, mut one_up, mut two_up, mut steps) = (0, 0, 0, 0);
        for filled in self.rows.iter().map(|row| row.filled).chain([floor]) {
            let tops = filled & !covered;
            let meets = |left: u64, right: u64| u8::from(left & right >> 1 & columns != 0);
            steps |= meets(tops, tops)
                | meets(tops, one_up) << 1
                | meets(one_up, tops) << 2
                | meets(tops, two_up) << 3
                | meets(two_up, tops) << 4;
            (covered, one_up, two_up) = (covered | filled, tops, one_up);
        }
        steps
    }
}
