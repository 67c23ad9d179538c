//! Draws the other seats of a match, as small boards or as one line each.

use super::walls;
use super::well::{ShownPiece, WellOverlay, WellPainter};
use crate::engine::{GameEngine, Outcome};
use crate::play::versus::SeatIndex;
use crate::ui::view::canvas::{Canvas, Emphasis, Style};
use crate::ui::view::layout::{Layout, seats::OpponentsLayout};
use crate::ui::view::match_view::{MatchView, SeatView, shortened_name};
use crate::ui::view::skin::Skin;
use crate::ui::view::tui_window::{Align, Window, width_of};

/// Draws `seats` in order: first on the layout's boards, and then on its lines.
pub(crate) fn draw(
    canvas: &mut Canvas,
    layout: &OpponentsLayout,
    view: &MatchView,
    seats: &[SeatIndex],
    skin: &Skin,
) {
    let colorless = view.is_link_slow.then(|| skin.colorless());
    for (board, &seat) in layout.boards.iter().zip(seats) {
        draw_board(canvas, board, layout.headroom, view, seat, colorless.as_ref().unwrap_or(skin));
    }
    let Some(area) = layout.lines else { return };
    let mut window = Window::new(canvas, area);
    for (&seat, y) in seats.iter().skip(layout.boards.len()).zip(0..) {
        draw_line(&mut window, y, view, seat, skin);
    }
}

/// A duel has only one target, so it is marked only among three or more.
fn target_mark(view: &MatchView, seat: SeatIndex) -> &'static str {
    let is_target = |&own: &SeatIndex| view.seat(own).attacks.target == Some(seat);
    if view.seats.len() > 2 && view.featured.iter().any(is_target) { ">" } else { "" }
}

fn ending(seat: &SeatView) -> Option<&'static str> {
    match seat.engine.and_then(GameEngine::outcome) {
        _ if seat.has_forfeited => Some("left"),
        Some(Outcome::Won) => Some("won"),
        outcome => outcome.map(|_| "out"),
    }
}

/// Returns a seat's name and its rounds won, in at most `width` columns.
pub(crate) fn caption(view: &MatchView, seat: SeatIndex, width: i32) -> String {
    const LONGEST_NAME: i32 = 14;
    let won = view.seat(seat).rounds_won.map(|won| format!(": {won}")).unwrap_or_default();
    let mark = target_mark(view, seat);
    let room = (width - width_of(&won) - width_of(mark)).min(LONGEST_NAME);
    format!("{mark}{}{won}", shortened_name(&view.label(seat), room))
}

fn draw_board(
    canvas: &mut Canvas,
    layout: &Layout,
    headroom: i32,
    view: &MatchView,
    seat: SeatIndex,
    skin: &Skin,
) {
    let (well, scale, cover) = (layout.well, layout.scale, view.cover);
    let Some(engine) = view.seat(seat).engine else { return };
    let on_floor = walls::draw(canvas, layout, engine, None, skin);
    walls::draw_caption(canvas, layout, &caption(view, seat, well.width), on_floor);
    let area = well.rows(-headroom, well.height + headroom);
    let piece = if view.is_link_slow { ShownPiece::None } else { ShownPiece::WithoutGhost };
    let painter = WellPainter {
        area,
        clip: area,
        scale,
        engine,
        skin,
        cover,
        piece,
        hint: None,
        celebration: None,
    };
    painter.draw_background(canvas);
    painter.draw_blocks(canvas);
    let mut window = Window::new(canvas, well);
    if engine.rules().is_race_in_matches() && cover != WellOverlay::Hidden {
        window.line(
            0,
            Align::Right,
            engine.scoreboard().score,
            skin.on_well().with(Emphasis::Bold),
        );
    }
    if let Some(ending) = ending(view.seat(seat)) {
        let text = format_args!(" {} ", ending.to_ascii_uppercase());
        window.line(well.height * 2 / 5, Align::Center, text, Style::BOLD);
    }
}

/// A line has a seat's name, the height of its stack or its score in a race, and its rounds won.
fn draw_line(window: &mut Window, y: i32, view: &MatchView, seat: SeatIndex, skin: &Skin) {
    const DANGEROUS_HEIGHT: i32 = 16;
    let Some(engine) = view.seat(seat).engine else { return };
    let (height, score) = (engine.well().stack_height(), engine.scoreboard().score);
    let (figure, style) = match ending(view.seat(seat)) {
        ending if engine.rules().is_race_in_matches() => {
            const MAX_SCORE_IN_FULL: u64 = 9999;
            let figure = if score <= MAX_SCORE_IN_FULL {
                score.to_string()
            } else {
                format!("{}k", score / 1000)
            };
            (figure, ending.map_or(Style::PLAIN, |_| Style::DIM))
        }
        Some(ending) => (ending.into(), Style::DIM),
        None if view.cover == WellOverlay::Hidden => (String::new(), Style::PLAIN),
        None if height >= DANGEROUS_HEIGHT => (format!("^{height}"), Style::bold(skin.danger())),
        None => (format!("^{height}"), Style::PLAIN),
    };
    let won = view.seat(seat).rounds_won.map(|won| format!(" {won}")).unwrap_or_default();
    let (value, mark) = (format!("{figure:>3}{won}"), target_mark(view, seat));
    let room = window.size().width - width_of(&value) - width_of(mark) - 1;
    window.pair(y, format_args!("{mark}{}", shortened_name(&view.label(seat), room)), value, style);
}
