//! One game on the screen: its well and its panels.

use super::canvas::{Canvas, Emphasis, Rect, Style};
use super::layout::{Layout, Needs, Panel};
use super::panels::help::HelpLine;
use super::panels::previews::{Pieces, Tone};
use super::panels::score::Split;
use super::panels::well::{Cover, WellPainter, clear_step};
use super::panels::{banner, callout, help, score, stats};
use super::skin::Skin;
use super::tui_window::{Align, Window, width_of};
use crate::engine::{GameEngine, Micros, Size, Sprite};
use std::fmt::Display;

#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub engine: &'a GameEngine,
    pub cover: Cover,
    pub help: &'a [HelpLine],
    pub hint: Option<Sprite>,
    pub split: Option<Split>,
    /// A few words in a box over the well.
    pub plate: Option<&'a str>,
    /// On the floor of the well, in place of the score.
    pub caption: Option<&'a str>,
}

impl<'a> GameView<'a> {
    pub fn of(engine: &'a GameEngine) -> Self {
        Self {
            engine,
            cover: Cover::None,
            help: &[],
            hint: None,
            split: None,
            plate: None,
            caption: None,
        }
    }
}

/// When, by the game's clock, the picture changes though nothing happens in the game.
pub fn next_change(engine: &GameEngine) -> Option<Micros> {
    let animation = clear_step(engine).map(|step| step.ends_at);
    let changes = [animation, callout::shown_until(engine), score::next_second(engine)];
    Micros::earliest(changes).filter(|_| engine.outcome().is_none()).map(Micros::ceil_to_milli)
}

/// Fills the screen with one game. Returns where its parts went.
pub fn draw_solo(canvas: &mut Canvas, view: GameView, status: impl Display, skin: &Skin) -> Layout {
    let layout = Layout::solo(canvas.size(), Needs::of_game(view.engine));
    draw_status(canvas, &layout, status);
    draw(canvas, &layout, view, skin);
    layout
}

pub fn draw(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    let well = WellPainter { layout, engine: view.engine, skin };
    draw_fixtures(canvas, layout, view, skin);
    well.draw_walls(canvas);
    draw_score(canvas, layout, view, skin);
    draw_pieces(canvas, layout, view, skin);
    well.draw_stack(canvas, view.cover);
    if view.cover == Cover::None {
        draw_callout(canvas, layout, view, skin);
        well.draw_piece(canvas, view.hint);
    }
    if let Some(text) = view.plate {
        draw_plate(canvas, layout.well, text, skin);
    }
}

/// A line of text under the board, if the layout has a row for it.
pub fn draw_status(canvas: &mut Canvas, layout: &Layout, text: impl Display) {
    if let Some(row) = layout.status {
        Window::new(canvas, row).line(0, Align::Center, text, Style::DIM);
    }
}

fn draw_fixtures(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    if let Some(area) = layout.banner {
        banner::draw(Window::new(canvas, area), skin);
    }
    if let Some(area) = layout.panel(Panel::Help) {
        help::draw(Window::new(canvas, area), view.help, skin.accent());
    }
}

fn draw_score(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    let floor = layout.well.rows(layout.well.height, 1);
    // Under a narrow well the score runs on past the walls.
    const LONGEST_SCORE: i32 = 22;
    let under_well = floor.inset(-((LONGEST_SCORE - floor.width) / 2).max(0), 0);
    if let Some(area) = layout.panel(Panel::Score) {
        score::draw(Window::new(canvas, area), view.engine, view.split, skin.accent());
    }
    if let Some(caption) = view.caption {
        Window::new(canvas, floor).line(0, Align::Center, format_args!(" {caption} "), Style::BOLD);
    } else if layout.panel(Panel::Score).is_none() {
        score::draw_caption(Window::new(canvas, under_well), view.engine);
    }
}

fn draw_pieces(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    let engine = view.engine;
    let pieces = Pieces { shapes: engine.rules().shapes, skin, scale: layout.preview_scale };
    let is_shown = |_: &_| view.cover != Cover::Hidden;
    if let Some(area) = layout.panel(Panel::Next) {
        let window = Window::new(canvas, area).framed("NEXT UP", Align::Right, skin.accent());
        pieces.draw(window, engine.previews().filter(is_shown), Tone::Full);
    }
    if let Some(area) = layout.panel(Panel::Hold) {
        let window = Window::new(canvas, area).framed("HOLD", Align::Left, skin.accent());
        let tone = if engine.can_hold() { Tone::Full } else { Tone::Faded };
        pieces.draw(window, engine.held().into_iter().filter(is_shown), tone);
    }
    if let Some(area) = layout.panel(Panel::Stats) {
        stats::draw(Window::new(canvas, area), engine.scoreboard(), skin);
    }
}

fn draw_callout(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    match layout.panel(Panel::Callout) {
        Some(area) => {
            callout::draw(Window::new(canvas, area), view.engine, Align::Left, skin.accent())
        }
        None => {
            let top = layout.well.height / 5;
            let window = Window::new(
                canvas,
                layout.well.rows(top, (layout.well.height - top).min(callout::ROWS)),
            );
            callout::draw(window, view.engine, Align::Center, skin.on_well().with(Emphasis::Bold));
        }
    }
}

fn draw_plate(canvas: &mut Canvas, well: Rect, text: &str, skin: &Skin) {
    let size = Size::new((width_of(text) + 6).min(well.width.max(width_of(text) + 2)), 3);
    let x = well.x + (well.width - size.width) / 2;
    let area =
        Rect { x, y: well.y + (well.height - 3) * 2 / 5, width: size.width, height: size.height };
    let mut inside = Window::new(canvas, area).framed("", Align::Left, Style::PLAIN);
    inside.line(0, Align::Center, text, skin.accent());
}
