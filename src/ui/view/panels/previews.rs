//! NEXT UP and HOLD.

use crate::engine::{Cell, Dealt, Mask, Orientation, Piece, Position, Shapes};
use crate::ui::view::skin::{Scale, Skin, Tile};
use crate::ui::view::tui_window::Window;

/// Draws a shape with the top left of its cells at `at`.
pub fn draw_shape(window: &mut Window, at: Position, mask: Mask, tile: Tile, scale: Scale) {
    let step = scale.cell();
    for cell in mask.trimmed().cells() {
        tile.draw(window, at + Position::new(cell.x * step.width, cell.y * step.height));
    }
}

#[derive(Clone, Copy)]
pub enum Tone {
    Full,
    /// For a held piece that cannot be had yet.
    Faded,
}

pub struct Pieces<'a> {
    pub shapes: &'a Shapes,
    pub skin: &'a Skin,
    pub scale: Scale,
}

impl Pieces<'_> {
    /// Draws as many as fit, top to bottom, as they will spawn.
    pub fn draw(
        &self,
        mut window: Window,
        pieces: impl Iterator<Item = Dealt> + Clone,
        tone: Tone,
    ) {
        window.fill(self.skin.on_well());
        let mask = |piece| self.shapes.mask(piece, Orientation::Up);
        let tallest = Piece::ALL.map(|piece| mask(piece).size().height).into_iter().max();
        let slot = tallest.unwrap_or(0) * self.scale.cell().height;
        let size = window.size();
        let count = ((size.height + 1) / (slot + 1)).min(pieces.clone().count() as i32);
        let top = (size.height + 1 - count * (slot + 1)) / 2;
        for (Dealt { piece, shade }, index) in pieces.zip(0..count) {
            let extent = self.scale.of(mask(piece).size());
            let y = top + index * (slot + 1) + (slot - extent.height) / 2;
            let at = Position::new((size.width - extent.width) / 2, y);
            let tile = match tone {
                Tone::Full => self.skin.cell(Cell::of(piece, shade), self.scale),
                Tone::Faded => self.skin.ghost(self.scale),
            };
            draw_shape(&mut window, at, mask(piece), tile, self.scale);
        }
    }
}
