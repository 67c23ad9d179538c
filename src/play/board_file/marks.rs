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
    row.chars().filter(|&mark| !is_ignored(mark)).map(|mark| cell(mark).ok_or(mark)).collect()
}

pub fn is_ignored(mark: char) -> bool {
    mark.is_whitespace() || mark == '|'
}

pub fn is_row(text: &str, width: usize) -> bool {
    cells(text).is_ok_and(|row| row.len() == width)
}

/// Whether the text is all cells, with a blank between every two.
pub fn is_spaced_out(text: &str) -> bool {
    text.split_whitespace().all(|word| word.len() == 1) && cells(text).is_ok()
}
