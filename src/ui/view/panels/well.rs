//! Inside the well: the stack, the piece in play, and the animations.

use crate::engine::{Cell, ClearStyle, GameEngine, Micros, Phase, Position, Size, Sprite};
use crate::ui::view::canvas::Canvas;
use crate::ui::view::celebration::{Achievement, Celebration};
use crate::ui::view::layout::Layout;
use crate::ui::view::skin::Skin;
use crate::ui::view::tiles::{Block, GridPainter};
use crate::ui::view::tui_window::Window;

const CLEAR_STEPS: u64 = 5;
pub const FINALE_STEPS: i32 = 20;

/// What is drawn over the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WellCover {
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
    pub cover: WellCover,
    pub hint: Option<Sprite>,
    pub celebration: Option<Celebration>,
}

/// A piece's cells, and what they are drawn as.
struct Overlay {
    cells: [Position; 4],
    block: Block,
}

impl WellPainter<'_> {
    /// The well's background, and the guide. Text can then be written on it.
    pub fn draw_ground(&self, canvas: &mut Canvas) {
        Window::new(canvas, self.layout.well_and_headroom()).fill(self.skin.on_well());
        if self.skin.has_guide && self.cover == WellCover::None {
            self.draw_rows(canvas, self.engine.well().hidden_rows(), |_| Some(Block::Guide));
        }
    }

    pub fn draw_blocks(&self, canvas: &mut Canvas) {
        let (top, step, overlays) =
            (self.engine.well().grid.top_row(), clear_step(self.engine), self.overlays());
        let sparks = self.celebration.filter(|it| {
            matches!(it.achievement, Achievement::PerfectClear | Achievement::Triumph)
        });
        let block_at = |at: Position| {
            let overlay =
                overlays.iter().flatten().find(|it| it.cells.contains(&at)).map(|it| it.block);
            let stack = || if at.y < top { None } else { self.in_stack(at, step) };
            self.covering(at, top)
                .or(overlay)
                .or_else(stack)
                .or_else(|| Some(Block::Sparkle(sparks?.spark(at, self.skin)?)))
        };
        let highest =
            overlays.iter().flatten().flat_map(|it| it.cells).fold(top, |top, at| top.min(at.y));
        match self.cover {
            WellCover::Hidden => {}
            WellCover::None if sparks.is_none() => self.draw_rows(canvas, highest, block_at),
            _ => self.draw_rows(canvas, 0, block_at),
        }
    }

    /// The piece in play, the hint and the ghost, each of which hides the next.
    fn overlays(&self) -> [Option<Overlay>; 3] {
        let (engine, well, dealt) = (self.engine, self.engine.well(), self.engine.in_play());
        let (sprite, cell) = (
            engine.sprite().filter(|_| self.cover == WellCover::None),
            Cell::of(dealt.piece, dealt.shade),
        );
        let overlay = |sprite: Sprite, block| {
            let mut cells = sprite.cells();
            Overlay { cells: std::array::from_fn(|_| cells.next().unwrap_or_default()), block }
        };
        [
            sprite.map(|it| {
                overlay(
                    it,
                    if well.lowered(it).is_none() {
                        Block::Resting(cell)
                    } else {
                        Block::Solid(cell)
                    },
                )
            }),
            sprite.and(self.hint).map(|it| overlay(it, Block::Hint)),
            sprite
                .filter(|_| engine.rules().has_ghost)
                .map(|it| overlay(well.dropped(it), Block::Ghost(cell))),
        ]
    }

    /// What the end of a game has put in a place. `top` is the stack's highest row.
    fn covering(&self, at: Position, top: i32) -> Option<Block> {
        let well = self.engine.well();
        let has_risen = |step| {
            ((well.grid.size().height - 1 - at.y) * FINALE_STEPS / well.size_in_view().height)
                .min(FINALE_STEPS)
                < step
        };
        match self.cover {
            WellCover::Rubble(step) if has_risen(step) => Some(block_of(Cell::GARBAGE, at)),
            WellCover::Stars(step)
                if has_risen(step) && at.y < top && (at.x * 2 + at.y * 3) % 7 == 0 =>
            {
                Some(Block::Sparkle(self.skin.rainbow((at.x + at.y) as usize)))
            }
            _ => None,
        }
    }

    fn in_stack(&self, at: Position, step: Option<ClearStep>) -> Option<Block> {
        let grid = &self.engine.well().grid;
        let block =
            Some(grid.get(at)).filter(|cell| cell.is_filled()).map(|cell| block_of(cell, at));
        let is_full =
            || matches!(self.engine.phase(), Phase::Clearing { rows, .. } if rows.contains(at.y));
        let Some(ClearStep { index, .. }) = step.filter(|_| is_full()) else { return block };
        let width = grid.size().width;
        let half_cells_from_middle = (2 * at.x + 1 - width).unsigned_abs() as u64;
        match self.engine.rules().clear_style {
            ClearStyle::Flash => (index % 2 == 0).then_some(Block::Flash),
            ClearStyle::Wipe => {
                block.filter(|_| half_cells_from_middle * CLEAR_STEPS > (index + 1) * width as u64)
            }
        }
    }

    /// Draws the grid's rows from `first` down, as far as they are in view.
    fn draw_rows(
        &self,
        canvas: &mut Canvas,
        first: i32,
        block_at: impl Fn(Position) -> Option<Block>,
    ) {
        let (area, scale, size) =
            (self.layout.well_and_headroom(), self.layout.scale, self.engine.well().grid.size());
        let rows = area.height.min(scale.rows(size.height - first));
        let cells = Size::new(size.width, scale.cells_in(rows));
        let origin = Position::new(0, area.height - scale.rows(cells.height));
        let in_grid = |at: Position| {
            Some(at + Position::new(0, size.height - cells.height))
                .filter(|it| it.y >= first.max(0))
        };
        GridPainter { skin: self.skin, scale }.draw(
            &mut Window::new(canvas, area),
            origin,
            cells,
            |at| block_at(in_grid(at)?),
        );
    }
}

fn block_of(cell: Cell, at: Position) -> Block {
    if cell == Cell::GARBAGE && (at.x + at.y) % 2 == 1 {
        Block::DarkGarbage
    } else {
        Block::Solid(cell)
    }
}
