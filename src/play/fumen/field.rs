//! Converts cells, pieces and boards between the engine's types and those of the `fumen` crate.

use crate::engine::{Cell, Orientation, Piece, Position, Shapes, Size, Sprite, Stack, Well};
use fumen::{CellColor, Page, PieceType, RotationState};

pub(crate) const SIZE: Size = Size::new(10, 23);

/// The board on one page of a fumen. Row 0 is the bottom row.
pub(crate) type FumenField = [[CellColor; SIZE.width as usize]; SIZE.height as usize];

fn kind_of(piece: Piece) -> PieceType {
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

pub(crate) fn piece_of(kind: PieceType) -> Piece {
    Piece::ALL.into_iter().find(|&piece| kind_of(piece) == kind).expect("both have the same seven")
}

fn color_of(cell: Cell) -> CellColor {
    match cell.piece() {
        Some(piece) => kind_of(piece).into(),
        None if cell.is_filled() => CellColor::Grey,
        None => CellColor::Empty,
    }
}

pub(crate) fn cell_of(colour: CellColor) -> Cell {
    match Piece::ALL.into_iter().find(|&piece| colour == kind_of(piece).into()) {
        Some(piece) => Stack::cell_of(piece),
        None if colour == CellColor::Grey => Cell::GARBAGE,
        None => Cell::EMPTY,
    }
}

pub(crate) fn page_of(well: &Well) -> Page {
    let mut page = Page::default();
    for (row, y) in page.field.iter_mut().zip((0..well.grid.size().height).rev()) {
        for (colour, x) in row.iter_mut().zip(0..) {
            *colour = color_of(well.grid.get(Position::new(x, y)));
        }
    }
    page
}

/// Puts a piece on a page. `floor` is the height of the well, whose rows count from the top.
pub(crate) fn with_piece(mut page: Page, sprite: Sprite, floor: i32) -> Page {
    let upwards = |at: Position| Position::new(at.x, floor - 1 - at.y);
    let cells = || sprite.cells().map(upwards);
    if cells().all(|at| SIZE.contains(at)) {
        let orientation = standard_orientation(sprite);
        let corner = Shapes::SRS.mask(sprite.piece, orientation).corner();
        let standard_box = sprite.at + sprite.mask.corner() + Position::new(-corner.x, -corner.y);
        let centre = upwards(standard_box + centre_in_box(sprite.piece, orientation));
        page.piece = Some(fumen::Piece {
            kind: kind_of(sprite.piece),
            rotation: rotation_of(orientation),
            x: centre.x as u32,
            y: centre.y as u32,
        });
    } else {
        // The fumen format cannot hold a piece that sticks out of the board, so the cells that are
        // inside are written as part of the board.
        for at in cells().filter(|&at| SIZE.contains(at)) {
            page.field[at.y as usize][at.x as usize] = kind_of(sprite.piece).into();
        }
    }
    page
}

/// Returns the first orientation that gives the sprite's shape in the Super Rotation System.
fn standard_orientation(sprite: Sprite) -> Orientation {
    let has_shape = |&orientation: &Orientation| {
        Shapes::SRS.mask(sprite.piece, orientation).trimmed() == sprite.mask.trimmed()
    };
    Orientation::ALL.into_iter().find(has_shape).expect("every rule set has the same shapes")
}

/// Returns the cell by which a fumen positions a piece that is in a [`standard_orientation`].
fn centre_in_box(piece: Piece, orientation: Orientation) -> Position {
    match (piece, orientation) {
        (Piece::I, Orientation::Right) => Position::new(2, 1),
        _ => Position::new(1, 1),
    }
}

fn rotation_of(orientation: Orientation) -> RotationState {
    match orientation {
        Orientation::Up => RotationState::North,
        Orientation::Right => RotationState::East,
        Orientation::Down => RotationState::South,
        Orientation::Left => RotationState::West,
    }
}
