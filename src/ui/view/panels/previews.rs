//! NEXT UP and HOLD.

use crate::engine::{Cell, DealtPiece, Mask, Orientation, Piece, Position, Shapes};
use crate::ui::view::tiles::{Block, GridPainter};
use crate::ui::view::tui_window::Window;

/// Draws a shape with the top left of its cells at `at`.
pub fn draw_shape(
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

pub struct PiecePreviews<'a> {
    pub shapes: &'a Shapes,
    pub painter: GridPainter<'a>,
}

impl PiecePreviews<'_> {
    /// Draws as many as fit, top to bottom, as they will spawn.
    pub fn draw(
        &self,
        mut window: Window,
        pieces: impl Iterator<Item = DealtPiece> + Clone,
        block: fn(Cell) -> Block,
    ) {
        let GridPainter { skin, scale } = self.painter;
        window.fill(skin.on_well());
        let mask = |piece| self.shapes.mask(piece, Orientation::Up);
        let tallest = Piece::ALL.map(|piece| mask(piece).size().height).into_iter().max();
        let (slot, size) = (scale.rows(tallest.unwrap_or(0)), window.size());
        let count = ((size.height + 1) / (slot + 1)).min(pieces.clone().count() as i32);
        let top = (size.height + 1 - count * (slot + 1)) / 2;
        for (DealtPiece { piece, shade }, index) in pieces.zip(0..count) {
            let extent = scale.of(mask(piece).size());
            let y = top + index * (slot + 1) + (slot - extent.height) / 2;
            let at = Position::new((size.width - extent.width) / 2, y);
            draw_shape(&mut window, at, mask(piece), block(Cell::of(piece, shade)), self.painter);
        }
    }
}
