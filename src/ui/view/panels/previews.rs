//! Draws the pieces in the NEXT UP and HOLD panels.

use crate::engine::{Cell, DealtPiece, Mask, Orientation, Piece, Position, Shapes};
use crate::ui::view::tiles::{Block, GridPainter};
use crate::ui::view::tui_window::Window;

/// Draws a piece's shape with the top left corner of its bounding box at `at`.
pub(crate) fn draw_shape(
    window: &mut Window,
    at: Position,
    mask: Mask,
    block: Block,
    painter: GridPainter,
) {
    let mask = mask.trimmed();
    painter.draw(window, at, mask.size(), |at| {
        (mask.row(at.y as usize) >> at.x & 1 == 1).then_some(block)
    });
}

/// Draws as many of `pieces` as fit, from top to bottom, in the orientation in which they spawn.
pub(crate) fn draw(
    mut window: Window,
    pieces: impl Iterator<Item = DealtPiece> + Clone,
    shapes: &Shapes,
    block: fn(Cell) -> Block,
    painter: GridPainter,
) {
    window.fill(painter.skin.on_well());
    let mask = |piece| shapes.mask(piece, Orientation::Up);
    let tallest = Piece::ALL.map(|piece| mask(piece).size().height).into_iter().max();
    let (slot, size) = (painter.scale.rows(tallest.unwrap_or(0)), window.size());
    let count = ((size.height + 1) / (slot + 1)).min(pieces.clone().count() as i32);
    let top = (size.height + 1 - count * (slot + 1)) / 2;
    for (DealtPiece { piece, shade }, index) in pieces.zip(0..count) {
        let extent = painter.scale.of(mask(piece).size());
        let y = top + index * (slot + 1) + (slot - extent.height) / 2;
        let at = Position::new((size.width - extent.width) / 2, y);
        draw_shape(&mut window, at, mask(piece), block(Cell::of(piece, shade)), painter);
    }
}
