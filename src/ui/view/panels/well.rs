//! The well: its walls, the stack, the piece in play, and the animations.

use crate::engine::{Cell, ClearStyle, GameEngine, Micros, Phase, Position, Sprite};
use crate::ui::view::canvas::{Canvas, Emphasis};
use crate::ui::view::layout::Layout;
use crate::ui::view::skin::{Skin, Tile};
use crate::ui::view::tui_window::Window;

const CLEAR_STEPS: u64 = 5;
pub const FINALE_STEPS: i32 = 20;

/// What is drawn over the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cover {
    #[default]
    None,
    /// The board is not shown, so that a pause gives no time to think.
    Hidden,
    /// Rubble that has risen this many of the [`FINALE_STEPS`].
    Rubble(i32),
    /// Stars, for a win, that have risen as far.
    Stars(i32),
}

/// Which step a line clear's animation is at, and when the next one comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClearStep {
    index: u64,
    pub ends_at: Micros,
}

pub fn clear_step(engine: &GameEngine) -> Option<ClearStep> {
    let Phase::Clearing { since, .. } = engine.phase() else { return None };
    let length = engine.rules().clear_delay.starting_at(since) / CLEAR_STEPS + Micros(1);
    let index = (engine.now() - since).0 / length.0;
    Some(ClearStep { index, ends_at: since + length * (index + 1) })
}

pub struct WellPainter<'a> {
    pub layout: &'a Layout,
    pub engine: &'a GameEngine,
    pub skin: &'a Skin,
}

impl WellPainter<'_> {
    pub fn draw_walls(&self, canvas: &mut Canvas) {
        let mut window = Window::new(canvas, self.layout.well_frame());
        window.cup();
        if self.layout.headroom == 0 {
            window.lid();
        }
        self.draw_meter(canvas);
    }

    /// Incoming rows, as a bar up the left wall.
    fn draw_meter(&self, canvas: &mut Canvas) {
        let rows = self.engine.incoming_rows() as i32 * self.layout.scale.cell().height;
        let mut wall = Window::new(canvas, self.layout.well.inset(-1, 0));
        let height = wall.size().height;
        for y in (height - rows).max(0)..height {
            wall.put(Position::new(0, y), '!', self.skin.accent().with(Emphasis::Reverse));
        }
    }

    pub fn draw_stack(&self, canvas: &mut Canvas, cover: Cover) {
        let (well, scale) = (self.engine.well(), self.layout.scale);
        let size = well.grid.size();
        let (top, step) = (well.grid.top_row(), clear_step(self.engine));
        let mut window = self.window(canvas);
        window.fill(self.skin.on_well());
        let first_row = (well.hidden_rows() - self.layout.headroom).max(0);
        let rows_in_view = size.height - well.hidden_rows();
        let first_row = if cover == Cover::None { first_row.max(top) } else { first_row };
        for y in first_row..size.height {
            let steps_to_reach =
                ((size.height - 1 - y) * FINALE_STEPS / rows_in_view).min(FINALE_STEPS);
            for x in 0..size.width {
                let at = Position::new(x, y);
                let tile = match cover {
                    Cover::Hidden => return,
                    Cover::Rubble(step) if steps_to_reach < step => {
                        self.skin.cell(Cell::GARBAGE, scale)
                    }
                    Cover::Stars(step)
                        if steps_to_reach < step && y < top && (x * 2 + y * 3) % 7 == 0 =>
                    {
                        self.skin.sparkle(scale)
                    }
                    _ if y < top => continue,
                    _ => self.stack_tile(at, step),
                };
                self.put(&mut window, at, tile);
            }
        }
    }

    /// The piece in play, over its ghost and the hint.
    pub fn draw_piece(&self, canvas: &mut Canvas, hint: Option<Sprite>) {
        let (engine, scale, dealt) = (self.engine, self.layout.scale, self.engine.in_play());
        let ghost = engine
            .sprite()
            .filter(|_| engine.rules().has_ghost)
            .map(|it| engine.well().dropped(it));
        let block = self.skin.cell(Cell::of(dealt.piece, dealt.shade), scale);
        let mut window = self.window(canvas);
        for (sprite, tile) in [
            (ghost, self.skin.ghost(scale)),
            (hint, self.skin.hint(scale)),
            (engine.sprite(), block),
        ] {
            for at in sprite.into_iter().flat_map(Sprite::cells) {
                self.put(&mut window, at, tile);
            }
        }
    }

    fn stack_tile(&self, at: Position, step: Option<ClearStep>) -> Tile {
        let (grid, scale) = (&self.engine.well().grid, self.layout.scale);
        let is_full =
            matches!(self.engine.phase(), Phase::Clearing { rows, .. } if rows.contains(at.y));
        let Some(ClearStep { index, .. }) = step.filter(|_| is_full) else {
            return self.skin.cell(grid.get(at), scale);
        };
        let width = grid.size().width;
        let half_cells_from_middle = (2 * at.x + 1 - width).unsigned_abs() as u64;
        match self.engine.rules().clear_style {
            ClearStyle::Flash if index % 2 == 0 => self.skin.flash(scale),
            ClearStyle::Wipe
                if half_cells_from_middle * CLEAR_STEPS > (index + 1) * width as u64 =>
            {
                self.skin.cell(grid.get(at), scale)
            }
            ClearStyle::Flash | ClearStyle::Wipe => self.skin.empty(scale),
        }
    }

    fn window<'c>(&self, canvas: &'c mut Canvas) -> Window<'c> {
        Window::new(canvas, self.layout.well_and_headroom())
    }

    fn put(&self, window: &mut Window, at: Position, tile: Tile) {
        let cell = self.layout.scale.cell();
        let y = (at.y - self.engine.well().hidden_rows()) * cell.height + self.layout.headroom;
        tile.draw(window, Position::new(at.x * cell.width, y));
    }
}
