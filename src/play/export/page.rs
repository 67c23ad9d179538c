//! A well and a piece as one page of a fumen, whose rows count from the floor up.

use crate::engine::{Orientation, Piece, Position, Shapes, Sprite, Well};
use crate::play::fumen_field::{SIZE, colour_of, kind_of};
use fumen::{Page, RotationState};

pub fn of(well: &Well) -> Page {
    let mut page = Page::default();
    for (row, y) in page.field.iter_mut().zip((0..well.grid.size().height).rev()) {
        for (colour, x) in row.iter_mut().zip(0..) {
            *colour = colour_of(well.grid.get(Position::new(x, y)));
        }
    }
    page
}

/// `floor` is the number of the first row under the well.
pub fn with_piece(mut page: Page, sprite: Sprite, floor: i32) -> Page {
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
        // A fumen's piece cannot stick out of the field, so the part inside is drawn instead.
        for at in cells().filter(|&at| SIZE.contains(at)) {
            page.field[at.y as usize][at.x as usize] = kind_of(sprite.piece).into();
        }
    }
    page
}

/// The first orientation in which the Super Rotation System has the sprite's shape.
fn standard_orientation(sprite: Sprite) -> Orientation {
    let has_shape = |&orientation: &Orientation| {
        Shapes::SRS.mask(sprite.piece, orientation).trimmed() == sprite.mask.trimmed()
    };
    Orientation::ALL.into_iter().find(has_shape).expect("every rule set has the same shapes")
}

/// The cell around which a fumen turns a piece, for any [`standard_orientation`].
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
