//! The rows that are already in the well when a game starts. The last row lies on the floor.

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
    /// Creates a stack from cells that are listed row by row, from the top.
    pub fn new(width: usize, cells: Vec<Cell>) -> Self {
        if cells.is_empty() { Self::default() } else { Self { width, cells } }
    }

    /// Parses the text that `Display` writes, which is how a game log stores a stack. Returns
    /// `None` unless the text is a valid stack that fits the board. A row may be full, because logs
    /// written by released versions have such rows.
    pub fn parse(text: &str, board: Size) -> Option<Self> {
        let (width, height) =
            (usize::try_from(board.width).ok()?, usize::try_from(board.height).ok()?);
        let rows = text.split('/').map(str::trim).filter(|row| !row.is_empty());
        if rows.clone().count() > height || rows.clone().any(|row| row.len() != width) {
            return None;
        }
        let cell = |ch| match ch {
            '.' => Some(Cell::EMPTY),
            '#' => Some(Cell::GARBAGE),
            'A'..='Z' => Piece::from_letter(ch).map(Self::cell_of),
            _ => None,
        };
        Some(Self::new(width, rows.flat_map(str::chars).map(cell).collect::<Option<_>>()?))
    }

    /// Returns the cell for a piece. Its shade is fixed, so that a letter can stand for the cell.
    pub fn cell_of(piece: Piece) -> Cell {
        Cell::of(piece, Shading::of(piece))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn size(&self) -> Size {
        Size::new(self.width as i32, self.cells.len().checked_div(self.width).unwrap_or(0) as i32)
    }

    pub(crate) fn get(&self, at: Position) -> Cell {
        self.cells[at.y as usize * self.width + at.x as usize]
    }

    pub fn filled(&self) -> impl Iterator<Item = Position> {
        let position =
            |index| Position::new((index % self.width) as i32, (index / self.width) as i32);
        (0..self.cells.len()).filter(|&index| self.cells[index].is_filled()).map(position)
    }
}

/// Writes the rows joined by `/`. Each cell is `.` if empty, `#` for garbage, or a piece's letter.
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
