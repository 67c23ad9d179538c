//! The characters with which players draw a row.

use crate::engine::{Cell, Piece, Stack};

pub const LEGEND: &str = ". or _ for an empty cell, and #, X or a piece's letter for a filled one";

pub fn cell(mark: char) -> Option<Cell> {
    match mark.to_ascii_uppercase() {
        '.' | '_' | '0' | '-' => Some(Cell::EMPTY),
        '#' | 'X' | 'G' | '1' => Some(Cell::GARBAGE),
        letter => Piece::from_letter(letter).map(Stack::cell_of),
    }
}

/// Skips walls and blanks, and fails with the first other mark that is not a cell.
pub fn cells(row: &str) -> Result<Vec<Cell>, char> {
    let marks = row.chars().filter(|&mark| !mark.is_whitespace() && mark != '|');
    marks.map(|mark| cell(mark).ok_or(mark)).collect()
}
