//! Parses a stack of cells that is drawn in text, with the bottom row last.

use crate::engine::{Cell, Piece, Size, Stack};
use crate::text::LineError;
use std::collections::VecDeque;

#[derive(Clone, Copy)]
pub(crate) struct NumberedLine<'a> {
    pub(crate) text: &'a str,
    pub(crate) number: usize,
}

impl NumberedLine<'_> {
    pub(crate) fn error(self, cause: impl Into<String>) -> LineError {
        LineError { line: self.number, cause: cause.into() }
    }
}

pub(crate) const LEGEND: &str =
    ". or _ for an empty cell, and #, X or a piece's letter for a filled one";

pub(crate) fn cell(ch: char) -> Option<Cell> {
    match ch.to_ascii_uppercase() {
        '.' | '_' | '0' | '-' => Some(Cell::EMPTY),
        '#' | 'X' | 'G' | '1' => Some(Cell::GARBAGE),
        letter => Piece::from_letter(letter).map(Stack::cell_of),
    }
}

/// Parses cells, skipping `|` and whitespace. The error is the first character that is not a cell.
pub(crate) fn cells(row: &str) -> Result<Vec<Cell>, char> {
    row.chars().filter(|&ch| !is_ignored(ch)).map(|ch| cell(ch).ok_or(ch)).collect()
}

pub(crate) fn is_ignored(ch: char) -> bool {
    ch.is_whitespace() || ch == '|'
}

pub(crate) fn is_row(text: &str, width: usize) -> bool {
    cells(text).is_ok_and(|row| row.len() == width)
}

/// Returns whether the text consists of single cells that are separated by whitespace.
pub(crate) fn is_spaced_out(text: &str) -> bool {
    text.split_whitespace().all(|word| word.len() == 1) && cells(text).is_ok()
}

/// Parses rows, which end at a line break or a `/`. Full rows are left out, as if just cleared.
pub(super) fn parse(lines: &[NumberedLine], board: Size) -> Result<Stack, LineError> {
    let mut rows = VecDeque::new();
    for line in without_frame(lines) {
        for text in line.text.split('/').map(str::trim).filter(|text| !text.is_empty()) {
            let cells = parse_row(text, board.width as usize).map_err(|cause| line.error(cause))?;
            if cells.contains(&Cell::EMPTY) {
                rows.push_back(cells);
            }
            // Other games have taller boards, so empty rows above our board are not an error.
            if rows.len() > board.height as usize
                && rows.pop_front().into_iter().flatten().any(Cell::is_filled)
            {
                let height = board.height;
                return Err(line.error(format!(
                    "the board has only {height} rows; remove some or set --height"
                )));
            }
        }
    }
    Ok(Stack::new(board.width as usize, rows.into_iter().flatten().collect()))
}

/// Removes a top and a bottom border. A floor of dashes would otherwise be read as an empty row.
fn without_frame<'a>(mut lines: &'a [NumberedLine<'a>]) -> &'a [NumberedLine<'a>] {
    let is_border = |line: &NumberedLine| line.text.chars().all(|ch| "+-=| ".contains(ch));
    let has_dashes_for_cells = lines.iter().any(|line| !is_border(line) && line.text.contains('-'));
    let is_frame = |line: &&NumberedLine| {
        is_border(line) && (line.text.contains(['+', '=']) || !has_dashes_for_cells)
    };
    if lines.first().filter(is_frame).is_some() {
        lines = &lines[1..];
    }
    if lines.last().filter(is_frame).is_some() {
        lines = &lines[..lines.len() - 1];
    }
    lines
}

fn parse_row(text: &str, width: usize) -> Result<Vec<Cell>, String> {
    let cells = cells(text).map_err(|ch| format!("found '{ch}'; draw {LEGEND}"))?;
    if text.starts_with("# ") && !is_spaced_out(text) {
        Err("this could be a comment or a row; give it a word, or take out its blanks".into())
    } else if cells.len() != width {
        let found = cells.len();
        Err(format!(
            "this row has {found} cells, but the board is {width} wide; redraw it or set --width"
        ))
    } else {
        Ok(cells)
    }
}
