//! The rows that a game starts on. The last lies on the floor.

use super::cell::Cell;
use super::geometry::{Position, Size};
use super::randomizer::Shading;
use super::tetrominos::Piece;
use std::fmt::{self, Write};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    width: usize,
    cells: Vec<Cell>,
}

impl Stack {
    /// The cells are row by row from the top.
    pub fn new(width: usize, cells: Vec<Cell>) -> Self {
        if cells.is_empty() { Self::default() } else { Self { width, cells } }
    }

    /// A cell in a piece's colour. Its shade is fixed, so that a letter says all about it.
    pub fn cell_of(piece: Piece) -> Cell {
        Cell::of(piece, Shading::of(piece))
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn size(&self) -> Size {
        Size::new(self.width as i32, self.cells.len().checked_div(self.width).unwrap_or(0) as i32)
    }

    pub fn get(&self, at: Position) -> Cell {
        self.cells[at.y as usize * self.width + at.x as usize]
    }

    pub fn filled(&self) -> impl Iterator<Item = Position> {
        let position =
            |index| Position::new((index % self.width) as i32, (index / self.width) as i32);
        (0..self.cells.len()).filter(|&index| self.cells[index].is_filled()).map(position)
    }
}

/// The rows, joined by `/`. A cell is `.`, `#` or a piece's letter.
impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, cell) in self.cells.iter().enumerate() {
            if index > 0 && index % self.width == 0 {
                f.write_char('/')?;
            }
            let plain = if cell.is_filled() { '#' } else { '.' };
            f.write_char(cell.piece().map_or(plain, Piece::letter))?;
        }
        Ok(())
    }
}
