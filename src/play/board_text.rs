//! A stack drawn in text: rows of `.` and `#`, the last on the floor.

use crate::engine::{Size, Stack};
use crate::text::LineError;

/// Reads rows that end at a line break or a `/`, for a board of the given size.
pub fn parse(text: &str, board: Size) -> Result<Stack, LineError> {
    let width = board.width as usize;
    let mut cells = Vec::new();
    let is_comment =
        |text: &str| text.trim_start().starts_with("# ") && text.contains(char::is_alphabetic);
    for (text, line) in text.lines().zip(1..).filter(|(text, _)| !is_comment(text)) {
        let fail = |cause| Err(LineError { line, cause });
        for row in text.split('/').map(str::trim).filter(|row| !row.is_empty()) {
            if let Some(other) = row.chars().find(|mark| !matches!(mark, '.' | '#')) {
                return fail(format!("found '{other}'; draw rows with . and # only"));
            }
            if row.len() != width {
                let found = row.len();
                return fail(format!(
                    "this row has {found} cells, but the board is {width} wide; \
                         redraw it or set --width"
                ));
            }
            if cells.len() == width.saturating_mul(board.height as usize) {
                let height = board.height;
                return fail(format!(
                    "the board has only {height} rows; remove some or set --height"
                ));
            }
            cells.extend(row.chars().map(|mark| mark == '#'));
        }
    }
    Ok(Stack::new(width, cells))
}
