//! A fumen's field, and its names for cells and pieces.

use crate::engine::{Cell, Piece, Size, Stack};
use fumen::{CellColor, PieceType};

pub const SIZE: Size = Size::new(10, 23);

/// Its rows count from the floor up.
pub type FumenField = [[CellColor; SIZE.width as usize]; SIZE.height as usize];

pub fn kind_of(piece: Piece) -> PieceType {
    match piece {
        Piece::T => PieceType::T,
        Piece::J => PieceType::J,
        Piece::Z => PieceType::Z,
        Piece::O => PieceType::O,
        Piece::S => PieceType::S,
        Piece::L => PieceType::L,
        Piece::I => PieceType::I,
    }
}

pub fn piece_of(kind: PieceType) -> Piece {
    Piece::ALL.into_iter().find(|&piece| kind_of(piece) == kind).expect("both have the same seven")
}

pub fn colour_of(cell: Cell) -> CellColor {
    match cell.piece() {
        Some(piece) => kind_of(piece).into(),
        None if cell.is_filled() => CellColor::Grey,
        None => CellColor::Empty,
    }
}

pub fn cell_of(colour: CellColor) -> Cell {
    match Piece::ALL.into_iter().find(|&piece| colour == kind_of(piece).into()) {
        Some(piece) => Stack::cell_of(piece),
        None if colour == CellColor::Grey => Cell::GARBAGE,
        None => Cell::EMPTY,
    }
}
