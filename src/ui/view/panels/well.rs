//! Draws the inside of the well: the stack of locked cells, the piece in play and the animations.

use crate::engine::{Cell, ClearStyle, GameEngine, Micros, Phase, Position, Size, Sprite};
use crate::ui::view::canvas::Canvas;
use crate::ui::view::canvas::Rect;
use crate::ui::view::celebration::{Achievement, Celebration};
use crate::ui::view::scale::Scale;
use crate::ui::view::skin::Skin;
use crate::ui::view::tiles::{Block, GridPainter};
use crate::ui::view::tui_window::Window;

const CLEAR_STEPS: u64 = 5;
pub(crate) const GAME_OVER_STEPS: i32 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum WellOverlay {
    #[default]
    None,
    /// The board is hidden, so that the player cannot use a pause to plan moves.
    Hidden,
    /// Garbage fills the well from the bottom. The number is a step out of `GAME_OVER_STEPS`.
    Garbage(i32),
    /// Stars fill the well after a win. The number is a step out of `GAME_OVER_STEPS`.
    Stars(i32),
}

/// How much is drawn of the piece in play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShownPiece {
    WithGhost,
    WithoutGhost,
    None,
}

/// The current step of the line-clear animation, and the time at which that step ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClearStep {
    index: u64,
    pub(crate) ends_at: Micros,
}

pub(crate) fn clear_step(engine: &GameEngine) -> Option<ClearStep> {
    let Phase::Clearing { since, .. } = engine.phase() else { return None };
    let length = engine.rules().clear_delay.starting_at(since) / CLEAR_STEPS + Micros(1);
    let index = (engine.now() - since).0 / length.0;
    Some(ClearStep { index, ends_at: since + length * (index + 1) })
}

pub(crate) struct WellPainter<'a> {
    /// The place of the well on the screen, including the rows above it in which pieces are drawn.
    pub(crate) area: Rect,
    /// The rows of `area` that are to be drawn. The others are left as they are.
    pub(crate) clip: Rect,
    pub(crate) scale: Scale,
    pub(crate) engine: &'a GameEngine,
    pub(crate) skin: &'a Skin,
    pub(crate) cover: WellOverlay,
    pub(crate) piece: ShownPiece,
    pub(crate) hint: Option<Sprite>,
    pub(crate) celebration: Option<Celebration>,
}

impl WellPainter<'_> {
    /// Draws the well's background and the column guide, which text may then be drawn over.
    pub(crate) fn draw_background(&self, canvas: &mut Canvas) {
        Window::new(canvas, self.clip).fill(self.skin.on_well());
        if self.skin.has_guide && self.cover == WellOverlay::None {
            self.draw_rows(canvas, self.engine.well().hidden_rows(), |_| Some(Block::Guide));
        }
    }

    pub(crate) fn draw_blocks(&self, canvas: &mut Canvas) {
        let (top, step) = (self.engine.well().grid.top_row(), clear_step(self.engine));
        let sprites = self.sprites();
        let sparks = self.celebration.filter(|it| {
            matches!(it.achievement, Achievement::PerfectClear | Achievement::WinOrBest)
        });
        let block_at = |at: Position| {
            self.cover_block(at, top)
                .or_else(|| Some(sprites.iter().flatten().find(|(it, _)| covers(it, at))?.1))
                .or_else(|| if at.y < top { None } else { self.stack_block(at, step) })
                .or_else(|| Some(Block::Sparkle(sparks?.spark(at, self.skin)?)))
        };
        let first_row = match self.cover {
            WellOverlay::Hidden => return,
            WellOverlay::None if sparks.is_none() => {
                sprites.iter().flatten().fold(top, |top, (sprite, _)| top.min(sprite.top_row()))
            }
            _ => 0,
        };
        self.draw_rows(canvas, first_row, block_at);
    }

    /// Returns the rows of the screen that hold the falling piece, its ghost and its hint.
    pub(crate) fn piece_rows(&self) -> Rect {
        let (whole, scale) = (self.area, self.scale);
        let floor = self.engine.well().grid.size().height;
        let rows_of = |(sprite, _): (Sprite, Block)| {
            let top = (whole.height - scale.rows(floor - sprite.top_row())).max(0);
            let bottom = whole.height - scale.rows(floor - sprite.bottom_row()) + scale.rows(1);
            whole.rows(top, (bottom - top).max(0))
        };
        self.sprites().into_iter().flatten().map(rows_of).fold(Rect::default(), Rect::union)
    }

    /// Returns the piece in play, the hint and the ghost. Where they overlap, the first is drawn.
    fn sprites(&self) -> [Option<(Sprite, Block)>; 3] {
        let (engine, well, dealt) = (self.engine, self.engine.well(), self.engine.current_piece());
        let is_shown = self.cover == WellOverlay::None && self.piece != ShownPiece::None;
        let Some(sprite) = engine.sprite().filter(|_| is_shown) else {
            return [None; 3];
        };
        let cell = Cell::of(dealt.piece, dealt.shade);
        let block = if well.lowered(sprite).is_none() { Block::Resting } else { Block::Solid };
        let has_ghost = engine.rules().has_ghost && self.piece == ShownPiece::WithGhost;
        let ghost = has_ghost.then(|| (well.dropped(sprite), Block::Ghost(cell)));
        [Some((sprite, block(cell))), self.hint.map(|hint| (hint, Block::Hint)), ghost]
    }

    /// Returns the block that the game-over animation draws at `at`. `top` is the stack's top row.
    fn cover_block(&self, at: Position, top: i32) -> Option<Block> {
        let well = self.engine.well();
        let has_risen = |step| {
            let above_floor = well.grid.size().height - 1 - at.y;
            (above_floor * GAME_OVER_STEPS / well.size_in_view().height).min(GAME_OVER_STEPS) < step
        };
        match self.cover {
            WellOverlay::Garbage(step) if has_risen(step) => Some(block_of(Cell::GARBAGE, at)),
            WellOverlay::Stars(step)
                if has_risen(step) && at.y < top && (at.x * 2 + at.y * 3) % 7 == 0 =>
            {
                Some(Block::Sparkle(self.skin.rainbow((at.x + at.y) as usize)))
            }
            _ => None,
        }
    }

    fn stack_block(&self, at: Position, step: Option<ClearStep>) -> Option<Block> {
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

    /// Draws the visible rows of the grid from row `first` down to the floor.
    fn draw_rows(
        &self,
        canvas: &mut Canvas,
        first: i32,
        block_at: impl Fn(Position) -> Option<Block>,
    ) {
        let (area, scale, size) = (self.area, self.scale, self.engine.well().grid.size());
        let rows = area.height.min(scale.rows(size.height - first));
        let cells = Size::new(size.width, scale.cells_in(rows));
        let origin = Position::new(0, area.bottom() - scale.rows(cells.height) - self.clip.y);
        let (skipped, first) = (size.height - cells.height, first.max(0));
        let mut window = Window::new(canvas, self.clip);
        GridPainter { skin: self.skin, scale }.draw(&mut window, origin, cells, |at| {
            let y = at.y + skipped;
            if y < first { None } else { block_at(Position::new(at.x, y)) }
        });
    }
}

fn covers(sprite: &Sprite, at: Position) -> bool {
    let (x, y) = (at.x - sprite.at.x, at.y - sprite.at.y);
    (0..4).contains(&x) && (0..4).contains(&y) && sprite.mask.row(y as usize) >> x & 1 == 1
}

fn block_of(cell: Cell, at: Position) -> Block {
    if cell == Cell::GARBAGE && (at.x + at.y) % 2 == 1 {
        Block::DarkGarbage
    } else {
        Block::Solid(cell)
    }
}
