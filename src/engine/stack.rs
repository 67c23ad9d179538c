//! The rows that a game starts on. The last lies on the floor.

use super::geometry::{Position, Size};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    width: usize,
    cells: Vec<bool>,
}

impl Stack {
    /// The cells are row by row from the top, and true where they are filled.
    pub fn new(width: usize, cells: Vec<bool>) -> Self {
        if cells.is_empty() { Self::default() } else { Self { width, cells } }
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
