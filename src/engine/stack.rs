//! A stack drawn in text: rows of `.` and `#`, the last on the floor.

use super::cell::{Position, Size};

/// What is wrong with a text, and on which line, counting from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    pub line: usize,
    pub cause: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    width: usize,
    cells: Vec<bool>,
}

impl Stack {
    /// Reads rows that end at a line break or a `/`, for a board of the given size.
    pub fn parse(text: &str, board: Size) -> Result<Self, LineError> {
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
                if cells.len() == width * board.height as usize {
                    let height = board.height;
                    return fail(format!(
                        "the board has only {height} rows; remove some or set --height"
                    ));
                }
                cells.extend(row.chars().map(|mark| mark == '#'));
            }
        }
        Ok(if cells.is_empty() { Self::default() } else { Self { width, cells } })
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn size(&self) -> Size {
        Size::new(self.width as i32, self.cells.len().checked_div(self.width).unwrap_or(0) as i32)
    }

    pub fn filled(&self) -> impl Iterator<Item = Position> {
        let position =
            |index| Position::new((index % self.width) as i32, (index / self.width) as i32);
        (0..self.cells.len()).filter(|&index| self.cells[index]).map(position)
    }
}

/// The rows, joined by `/`.
impl std::fmt::Display for Stack {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        for (index, &filled) in self.cells.iter().enumerate() {
            if index > 0 && index % self.width == 0 {
                f.write_str("/")?;
            }
            f.write_str(if filled { "#" } else { "." })?;
        }
        Ok(())
    }
}
