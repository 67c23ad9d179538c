//! A stack as a log stores it: rows of `.`, `#` and piece letters between `/`, the last on the floor.
//!
//! A row may be full, because released logs hold such rows. What players write is read by
//! [`board_file`](super::board_file).

use crate::engine::{Cell, Piece, Size, Stack};

/// None unless the text is a stack that fits a board of this size.
pub fn parse(text: &str, board: Size) -> Option<Stack> {
    let (width, height) = (usize::try_from(board.width).ok()?, usize::try_from(board.height).ok()?);
    let rows = text.split('/').map(str::trim).filter(|row| !row.is_empty());
    if rows.clone().count() > height || rows.clone().any(|row| row.len() != width) {
        return None;
    }
    Some(Stack::new(width, rows.flat_map(str::chars).map(cell).collect::<Option<_>>()?))
}

fn cell(mark: char) -> Option<Cell> {
    match mark {
        '.' => Some(Cell::EMPTY),
        '#' => Some(Cell::GARBAGE),
        'A'..='Z' => Piece::from_letter(mark).map(Stack::cell_of),
        _ => None,
    }
}
