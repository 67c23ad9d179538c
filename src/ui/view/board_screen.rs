//! One game on the screen: its well and its panels.

use super::canvas::{Canvas, ColorIndex, Emphasis, Rect, Style};
use super::celebration::{Achievement, Celebration};
use super::layout::{Layout, LayoutNeeds, Panel};
use super::panels::help::HelpLine;
use super::panels::previews::PiecePreviews;
use super::panels::score::SplitTime;
use super::panels::well::{WellCover, WellPainter, clear_step};
use super::panels::{banner, callout, help, rates, score, stats, walls};
use super::skin::Skin;
use super::tiles::{Block, GridPainter};
use super::tui_window::{Align, Window, width_of};
use crate::engine::{GameEngine, Micros, RuleFamily, Size, Sprite};
use crate::play::statistics::Statistics;
use std::fmt::Display;

#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub engine: &'a GameEngine,
    pub cover: WellCover,
    pub help: &'a [HelpLine],
    pub hint: Option<Sprite>,
    pub split: Option<SplitTime>,
    pub statistics: Option<Statistics>,
    /// The best score in the game's table.
    pub to_beat: Option<u64>,
    pub celebration: Option<Celebration>,
    /// A few words in a box over the well.
    pub message: Option<&'a str>,
    /// On the floor of the well, in place of the score.
    pub caption: Option<&'a str>,
}

impl<'a> GameView<'a> {
    pub fn of(engine: &'a GameEngine) -> Self {
        Self {
            engine,
            cover: WellCover::None,
            help: &[],
            hint: None,
            split: None,
            statistics: None,
            to_beat: None,
            celebration: Celebration::of(engine),
            message: None,
            caption: None,
        }
    }
}

/// When, by the game's clock, the picture changes though nothing happens in the game.
pub fn next_change(engine: &GameEngine) -> Option<Micros> {
    let animation = clear_step(engine).map(|step| step.ends_at);
    let changes = [
        animation,
        Celebration::of(engine).map(|it| it.next_step_at),
        callout::shown_until(engine),
        score::next_tick(engine),
    ];
    Micros::earliest(changes).filter(|_| engine.outcome().is_none()).map(Micros::ceil_to_milli)
}

/// Fills the screen with one game. Returns where its parts went.
pub fn draw_solo(canvas: &mut Canvas, view: GameView, status: impl Display, skin: &Skin) -> Layout {
    let layout = Layout::solo(canvas.size(), LayoutNeeds::of_game(view.engine).drawn_with(skin));
    let shows_keys = layout.panel(Panel::Help).or(layout.panel(Panel::BriefHelp)).is_some();
    match help::help_key(view.help).filter(|_| !shows_keys) {
        Some(key) => draw_status(canvas, &layout, format_args!("{key} for keys; {status}")),
        None => draw_status(canvas, &layout, status),
    }
    draw(canvas, &layout, view, skin);
    layout
}

pub fn draw(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    let GameView { engine, cover, hint, .. } = view;
    let celebration = view.celebration.filter(|_| cover != WellCover::Hidden);
    let well = WellPainter { layout, engine, skin, cover, hint, celebration };
    draw_fixtures(canvas, layout, view, skin);
    let on_floor = walls::draw(canvas, layout, engine, celebration, skin);
    draw_score(canvas, layout, view, on_floor, skin);
    draw_pieces(canvas, layout, view, skin);
    well.draw_ground(canvas);
    if cover == WellCover::None {
        draw_callout(canvas, layout, engine, skin);
    }
    well.draw_blocks(canvas);
    if let Some(text) = view.message {
        draw_message(canvas, layout.well, text, skin);
    }
}

/// A line of text under the board, if the layout has a row for it.
pub fn draw_status(canvas: &mut Canvas, layout: &Layout, text: impl Display) {
    if let Some(row) = layout.status {
        Window::new(canvas, row).sentence(0, Align::Center, text, Style::DIM);
    }
}

fn draw_fixtures(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    if let Some(area) = layout.banner {
        banner::draw(canvas, area, skin);
    }
    if let Some(area) = layout.panel(Panel::Help) {
        help::draw(Window::new(canvas, area), view.help, skin.accent());
    }
    if let Some(area) = layout.panel(Panel::BriefHelp) {
        help::draw_brief(Window::new(canvas, area), view.help);
    }
}

fn draw_score(canvas: &mut Canvas, layout: &Layout, view: GameView, on_floor: Style, skin: &Skin) {
    let floor = layout.well.rows(layout.well.height, 1);
    // Under a narrow well the score runs on past the walls.
    const LONGEST_SCORE: i32 = 22;
    let under_well = floor.inset(-((LONGEST_SCORE - floor.width) / 2).max(0), 0);
    match (layout.panel(Panel::Score), layout.panel(Panel::BareScore)) {
        (Some(area), _) => {
            score::draw(Window::new(canvas, area), view.engine, view.split, skin.accent())
        }
        (_, Some(area)) => {
            score::draw_bare(Window::new(canvas, area), view.engine, view.split, skin.accent())
        }
        _ if view.caption.is_none() => {
            score::draw_caption(Window::new(canvas, under_well), view.engine, on_floor)
        }
        _ => {}
    }
    if let Some(caption) = view.caption {
        let margin = if width_of(caption) + 2 <= floor.width { " " } else { "" };
        Window::new(canvas, floor).line(
            0,
            Align::Center,
            format_args!("{margin}{caption}{margin}"),
            on_floor.with(Emphasis::Bold),
        );
    }
}

fn draw_pieces(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    let engine = view.engine;
    let pieces = PiecePreviews {
        shapes: engine.rules().shapes,
        painter: GridPainter { skin, scale: layout.preview_scale },
    };
    let family = view.statistics.map(|_| engine.rules().family);
    let is_shown = |_: &_| view.cover != WellCover::Hidden;
    if let Some(area) = layout.panel(Panel::Next) {
        let align = if layout.panel(Panel::Score).is_some() && !engine.rules().has_hold {
            Align::Right
        } else {
            Align::Center
        };
        pieces.draw(
            titled(canvas, area, "NEXT UP", align, skin),
            engine.previews().filter(is_shown),
            Block::Solid,
        );
    }
    if let Some(area) = layout.panel(Panel::Hold) {
        let block = if engine.can_hold() { Block::Solid } else { Block::Ghost };
        pieces.draw(
            titled(canvas, area, "HOLD", Align::Center, skin),
            engine.held().into_iter().filter(is_shown),
            block,
        );
    }
    if let Some(area) = layout.panel(Panel::Stats) {
        let lines = if family == Some(RuleFamily::Nes) {
            stats::LineStats::ForNes { to_beat: view.to_beat }
        } else {
            stats::LineStats::ByKind
        };
        stats::draw(Window::new(canvas, area), engine.scoreboard(), lines, skin);
    }
    if let (Some(area), Some(it), Some(RuleFamily::Modern)) =
        (layout.panel(Panel::Rates), view.statistics, family)
    {
        rates::draw(Window::new(canvas, area), it);
    }
}

/// A panel's inside. One that is too narrow for a frame gets only the first word of its title.
fn titled<'a>(
    canvas: &'a mut Canvas,
    area: Rect,
    title: &str,
    align: Align,
    skin: &Skin,
) -> Window<'a> {
    const WIDTH_FOR_A_FRAME: i32 = 12;
    if area.width >= WIDTH_FOR_A_FRAME {
        return Window::new(canvas, area).panel(title, align, skin.accent());
    }
    Window::new(canvas, area).line(
        0,
        Align::Center,
        title.split(' ').next().unwrap_or(title),
        skin.accent(),
    );
    Window::new(canvas, area).inset(1, 1)
}

/// With no panel of its own it goes high in the well, where the blocks are then drawn over it.
fn draw_callout(canvas: &mut Canvas, layout: &Layout, engine: &GameEngine, skin: &Skin) {
    let color = Achievement::last_in(engine).map(|achievement| achievement.color(2, skin));
    if let Some(area) = layout.panel(Panel::Callout) {
        let style = Style::colored(color.unwrap_or(ColorIndex::DEFAULT), ColorIndex::DEFAULT)
            .with(Emphasis::Bold);
        return callout::draw(Window::new(canvas, area), engine, Align::Right, style);
    }
    let (on_well, top) = (skin.on_well().with(Emphasis::Bold), layout.well.height / 5);
    let foreground =
        color.filter(|_| on_well.background == ColorIndex::DEFAULT).unwrap_or(on_well.foreground);
    let free_rows = layout.well.height - layout.scale.rows(engine.well().stack_height()) - top;
    callout::draw(
        Window::new(canvas, layout.well.rows(top, free_rows.max(0))),
        engine,
        Align::Center,
        Style { foreground, ..on_well },
    );
}

fn draw_message(canvas: &mut Canvas, well: Rect, text: &str, skin: &Skin) {
    let size = Size::new((width_of(text) + 6).min(well.width.max(width_of(text) + 2)), 3);
    let x = well.x + (well.width - size.width) / 2;
    let area =
        Rect { x, y: well.y + (well.height - 3) * 2 / 5, width: size.width, height: size.height };
    let mut inside = Window::new(canvas, area).framed("", Align::Left, Style::PLAIN);
    inside.line(0, Align::Center, text, skin.accent());
}
