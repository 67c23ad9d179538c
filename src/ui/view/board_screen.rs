//! Draws one game: its well (the playing field) and the panels around it.

use super::canvas::ReusableFrame;
use super::canvas::{Canvas, ColorIndex, Emphasis, Rect, Style};
use super::celebration::{Achievement, Celebration};
use super::layout::{Layout, LayoutInputs, Panel};
use super::panels::help::HelpLine;
use super::panels::score::SplitTime;
use super::panels::stats::LineStatisticsKind;
use super::panels::well::{ShownPiece, WellOverlay, WellPainter, clear_step};
use super::panels::{banner, callout, help, previews, score, stats, walls};
use super::scale::Scale;
use super::skin::Skin;
use super::tiles::{Block, GridPainter};
use super::tui_window::{Align, Window, width_of};
use crate::engine::Size;
use crate::engine::{GameEngine, Micros, RuleFamily, Sprite};
use crate::play::statistics::Statistics;
use foldhash::fast::FixedState;
use std::fmt::Display;
use std::hash::{BuildHasher, Hash, Hasher};

#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub engine: &'a GameEngine,
    pub cover: WellOverlay,
    pub help: &'a [HelpLine],
    /// The placement that is suggested for the piece in play.
    pub hint: Option<Sprite>,
    pub split: Option<SplitTime>,
    pub statistics: Option<Statistics>,
    /// The best score in the high-score table for this kind of game.
    pub to_beat: Option<u64>,
    pub celebration: Option<Celebration>,
    /// A short message to draw in a box over the well.
    pub message: Option<&'a str>,
    /// Text to draw on the floor of the well. It replaces the score if that would be drawn there.
    pub caption: Option<&'a str>,
}

impl<'a> GameView<'a> {
    pub fn of(engine: &'a GameEngine) -> Self {
        Self {
            engine,
            cover: WellOverlay::None,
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

    fn well_painter(&self, area: Rect, scale: Scale, skin: &'a Skin) -> WellPainter<'a> {
        let Self { engine, cover, hint, .. } = *self;
        let celebration = self.celebration.filter(|_| cover != WellOverlay::Hidden);
        let piece = ShownPiece::WithGhost;
        WellPainter { area, clip: area, scale, engine, skin, cover, piece, hint, celebration }
    }
}

/// Returns the game time at which an animation or the clock next requires a redraw.
pub(crate) fn next_change(engine: &GameEngine) -> Option<Micros> {
    let animation = clear_step(engine).map(|step| step.ends_at);
    let changes = [
        animation,
        Celebration::of(engine).map(|it| it.next_step_at),
        callout::shown_until(engine),
        score::next_tick(engine),
    ];
    Micros::earliest(changes).filter(|_| engine.outcome().is_none()).map(Micros::ceil_to_milli)
}

pub fn solo_layout(screen: Size, engine: &GameEngine, skin: &Skin) -> Layout {
    Layout::solo(screen, LayoutInputs::of_game(engine).with_skin(skin))
}

/// Draws one game on the whole screen.
pub fn draw_solo(canvas: &mut Canvas, view: GameView, status: impl Display + Hash, skin: &Skin) {
    draw_or_reuse(canvas, view, &status, skin, |canvas| {
        let layout = solo_layout(canvas.size(), view.engine, skin);
        let shows_keys = layout.panel(Panel::Help).or(layout.panel(Panel::BriefHelp)).is_some();
        match help::help_key(view.help).filter(|_| !shows_keys) {
            Some(key) => draw_status(canvas, &layout, format_args!("{key} for keys; {status}")),
            None => draw_status(canvas, &layout, &status),
        }
        draw(canvas, &layout, view, skin);
        layout
    });
}

/// In most frames only the falling piece has moved. The last frame is then kept, and only the rows
/// that the piece has left or entered are drawn again. Otherwise `draw_all` draws the screen and
/// returns the game's layout. `rest` must hash whatever that draws besides the game in `view`.
pub(super) fn draw_or_reuse(
    canvas: &mut Canvas,
    view: GameView,
    rest: impl Hash,
    skin: &Skin,
    draw_all: impl FnOnce(&mut Canvas) -> Layout,
) {
    let hash = hash_without_piece(&view, (rest, canvas.notes_hash), skin);
    let frame = if let Some(last) = canvas.reuse(hash) {
        let mut painter = view.well_painter(last.well, last.scale, skin);
        let piece_rows = painter.piece_rows();
        painter.clip = piece_rows.union(last.piece_rows);
        painter.draw_background(canvas);
        painter.draw_blocks(canvas);
        ReusableFrame { piece_rows, ..last }
    } else {
        let layout = draw_all(canvas);
        let (well, scale) = (layout.well_and_headroom(), layout.scale);
        ReusableFrame {
            hash,
            well,
            scale,
            piece_rows: view.well_painter(well, scale, skin).piece_rows(),
        }
    };
    // Redrawing some rows of the well would erase any text that lies on them.
    let has_text = view.message.is_some() || callout::shown_until(view.engine).is_some();
    canvas.reusable = Some(frame).filter(|_| !has_text);
}

/// Hashes all that can change on a game's screen from one frame to the next, except the falling
/// piece, its ghost and its hint. If a panel starts to show something new, that must be added here.
fn hash_without_piece(view: &GameView, rest: impl Hash, skin: &Skin) -> u64 {
    let GameView { engine, cover, help, split, statistics, to_beat, celebration, .. } = *view;
    let hasher = &mut FixedState::default().build_hasher();
    (rest, skin.fingerprint, skin.has_guide, cover, help.len(), view.message, view.caption)
        .hash(hasher);
    (split, statistics, to_beat, celebration, engine.scoreboard(), engine.outcome()).hash(hasher);
    (&engine.well().grid, engine.held(), engine.can_hold(), engine.incoming_rows()).hash(hasher);
    (score::next_tick(engine), callout::shown_until(engine), clear_step(engine)).hash(hasher);
    engine.previews().for_each(|piece| piece.hash(hasher));
    hasher.finish()
}

pub fn draw(canvas: &mut Canvas, layout: &Layout, view: GameView, skin: &Skin) {
    let well = view.well_painter(layout.well_and_headroom(), layout.scale, skin);
    canvas.reserve(well.area);
    layout.banner.inspect(|&area| banner::draw(canvas, area, skin));
    draw_help(canvas, layout, view.help, skin);
    let on_floor = walls::draw(canvas, layout, view.engine, well.celebration, skin);
    draw_score(canvas, layout, &view, on_floor, skin);
    draw_previews(canvas, layout, &view, skin);
    draw_statistics(canvas, layout, &view, skin);
    well.draw_background(canvas);
    if view.cover == WellOverlay::None && callout::shown_until(view.engine).is_some() {
        draw_callout(canvas, layout, view.engine, skin);
    }
    well.draw_blocks(canvas);
    view.message.inspect(|text| draw_message(canvas, layout.well, text, skin));
}

/// Draws a line of text under the board, if the layout has a row for it.
pub(crate) fn draw_status(canvas: &mut Canvas, layout: &Layout, text: impl Display) {
    if let Some(row) = layout.status {
        Window::new(canvas, row).shortened_line(0, Align::Center, text, Style::DIM);
    }
}

fn draw_help(canvas: &mut Canvas, layout: &Layout, lines: &[HelpLine], skin: &Skin) {
    if let Some(area) = layout.panel(Panel::Help) {
        help::draw(Window::new(canvas, area), lines, skin.accent());
    }
    if let Some(area) = layout.panel(Panel::BriefHelp) {
        help::draw_brief(Window::new(canvas, area), lines);
    }
}

fn draw_score(canvas: &mut Canvas, layout: &Layout, view: &GameView, on_floor: Style, skin: &Skin) {
    const LONGEST_SCORE: i32 = 22;
    let floor = layout.well.rows(layout.well.height, 1);
    if let Some(area) = layout.panel(Panel::Score) {
        score::draw(Window::new(canvas, area), view.engine, view.split, skin.accent());
    } else if let Some(area) = layout.panel(Panel::BareScore) {
        score::draw_bare(Window::new(canvas, area), view.engine, view.split, skin.accent());
    } else if view.caption.is_none() {
        // If the well is narrow, the score extends past its walls.
        let area = floor.inset(-((LONGEST_SCORE - floor.width) / 2).max(0), 0);
        score::draw_caption(Window::new(canvas, area), view.engine, on_floor);
    }
    view.caption.inspect(|caption| walls::draw_caption(canvas, layout, caption, on_floor));
}

fn draw_previews(canvas: &mut Canvas, layout: &Layout, view: &GameView, skin: &Skin) {
    let (engine, rules) = (view.engine, view.engine.rules());
    let painter = GridPainter { skin, scale: layout.preview_scale };
    let is_shown = |_: &_| view.cover != WellOverlay::Hidden;
    if let Some(area) = layout.panel(Panel::Next) {
        let is_under_score = layout.panel(Panel::Score).is_some() && !rules.has_hold;
        let align = if is_under_score { Align::Right } else { Align::Center };
        let window = draw_titled(canvas, area, "NEXT UP", align, skin);
        let pieces = engine.previews().filter(is_shown);
        previews::draw(window, pieces, rules.shapes, Block::Solid, painter);
    }
    if let Some(area) = layout.panel(Panel::Hold) {
        let block = if engine.can_hold() { Block::Solid } else { Block::Ghost };
        let window = draw_titled(canvas, area, "HOLD", Align::Center, skin);
        previews::draw(
            window,
            engine.held().filter(is_shown).into_iter(),
            rules.shapes,
            block,
            painter,
        );
    }
}

fn draw_statistics(canvas: &mut Canvas, layout: &Layout, view: &GameView, skin: &Skin) {
    let family = view.engine.rules().family;
    if let Some(area) = layout.panel(Panel::Stats) {
        let lines = match (family, view.statistics) {
            (RuleFamily::Nes, Some(_)) => LineStatisticsKind::ForNes { to_beat: view.to_beat },
            _ => LineStatisticsKind::ByKind,
        };
        stats::draw(Window::new(canvas, area), view.engine.scoreboard(), lines, skin);
    }
    let statistics = view.statistics.filter(|it| family == RuleFamily::Modern && it.pieces > 0);
    if let Some((area, statistics)) = layout.panel(Panel::Rates).zip(statistics) {
        stats::draw_rates(Window::new(canvas, area), statistics);
    }
}

/// Draws a panel's frame and title, and returns a window for its inside. A panel that is too narrow
/// for a frame gets only the first word of its title.
fn draw_titled<'a>(
    canvas: &'a mut Canvas,
    area: Rect,
    title: &str,
    align: Align,
    skin: &Skin,
) -> Window<'a> {
    const WIDTH_FOR_A_FRAME: i32 = 12;
    let mut window = Window::new(canvas, area);
    if area.width >= WIDTH_FOR_A_FRAME {
        return window.panel(title, align, skin.accent());
    }
    window.line(0, Align::Center, title.split(' ').next().unwrap_or(title), skin.accent());
    window.inset(1, 1)
}

/// Draws the name of the last clear in its panel or, if there is none, near the top of the well.
fn draw_callout(canvas: &mut Canvas, layout: &Layout, engine: &GameEngine, skin: &Skin) {
    let color = Achievement::last_in(engine).map(|achievement| achievement.color(2, skin));
    if let Some(area) = layout.panel(Panel::Callout) {
        let style = Style::bold(color.unwrap_or_default());
        return callout::draw(Window::new(canvas, area), engine, Align::Right, style);
    }
    let (mut style, top) = (skin.on_well().with(Emphasis::Bold), layout.well.height / 5);
    if style.background == ColorIndex::DEFAULT {
        style.foreground = color.unwrap_or(style.foreground);
    }
    let free_rows = layout.well.height - layout.scale.rows(engine.well().stack_height()) - top;
    let area = layout.well.rows(top, free_rows.max(0));
    callout::draw(Window::new(canvas, area), engine, Align::Center, style);
}

fn draw_message(canvas: &mut Canvas, well: Rect, text: &str, skin: &Skin) {
    let width = well.width.clamp(width_of(text) + 2, width_of(text) + 6);
    let (x, y) = (well.x + (well.width - width) / 2, well.y + (well.height - 3) * 2 / 5);
    let window = Window::new(canvas, Rect { x, y, width, height: 3 });
    window.framed("", Align::Left, Style::PLAIN).line(0, Align::Center, text, skin.accent());
}
