//! A stack drawn in rows, the last on the floor.

use super::lines::BoardLine;
use super::marks::{self, LEGEND, is_spaced_out};
use crate::engine::{Cell, Size, Stack};
use crate::text::LineError;
use std::collections::VecDeque;

/// A row ends with its line, or at a `/`. Full rows are left out, as if they had just cleared.
pub fn parse(lines: &[BoardLine], board: Size) -> Result<Stack, LineError> {
    let mut rows = VecDeque::new();
    for line in without_frame(lines) {
        for text in line.text.split('/').map(str::trim).filter(|text| !text.is_empty()) {
            let cells = row(text, board.width as usize).map_err(|cause| line.fault(cause))?;
            if cells.contains(&Cell::EMPTY) {
                rows.push_back(cells);
            }
            // Other games have taller fields, so empty rows above the board are no fault.
            if rows.len() > board.height as usize
                && rows.pop_front().into_iter().flatten().any(Cell::is_filled)
            {
                let height = board.height;
                return Err(line.fault(format!(
                    "the board has only {height} rows; remove some or set --height"
                )));
            }
        }
    }
    Ok(Stack::new(board.width as usize, rows.into_iter().flatten().collect()))
}

/// A floor of dashes would otherwise be an empty row, and lift the whole stack.
fn without_frame<'a>(mut lines: &'a [BoardLine<'a>]) -> &'a [BoardLine<'a>] {
    let is_ruled = |line: &BoardLine| line.text.chars().all(|mark| "+-=| ".contains(mark));
    let has_dashes_for_cells = lines.iter().any(|line| !is_ruled(line) && line.text.contains('-'));
    let is_frame = |line: &&BoardLine| {
        is_ruled(line) && (line.text.contains(['+', '=']) || !has_dashes_for_cells)
    };
    if lines.first().filter(is_frame).is_some() {
        lines = &lines[1..];
    }
    if lines.last().filter(is_frame).is_some() {
        lines = &lines[..lines.len() - 1];
    }
    lines
}

fn row(text: &str, width: usize) -> Result<Vec<Cell>, String> {
    let cells = marks::cells(text).map_err(|mark| format!("found '{mark}'; draw {LEGEND}"))?;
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
