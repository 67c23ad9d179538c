//! Draws a player's live figures beside their board in a match.

use crate::engine::GameEngine;
use crate::play::result::FormattedTime;
use crate::play::versus::SeatIndex;
use crate::ui::view::canvas::Style;
use crate::ui::view::match_view::{MatchView, shortened_name};
use crate::ui::view::skin::Skin;
use crate::ui::view::tui_window::{Align, Window};

/// A narrower column has each value under its label.
const WIDTH_FOR_PAIRS: i32 = 12;

struct Figure {
    label: &'static str,
    value: String,
    style: Style,
}

fn figure(label: &'static str, value: impl ToString) -> Figure {
    Figure { label, value: value.to_string(), style: Style::BOLD }
}

pub(crate) fn draw(
    window: Window,
    view: &MatchView,
    seat: SeatIndex,
    engine: &GameEngine,
    skin: &Skin,
) {
    if engine.rules().is_race_in_matches() {
        return draw_stacked(window, of_race(view, seat, engine, skin));
    }
    let (figures, width) = (of_battle(view, seat, engine, skin), window.size().width);
    let attacker = attacker(view, seat, engine, skin, width - 1);
    if width < WIDTH_FOR_PAIRS {
        return draw_stacked(
            window.without_last_column(),
            figures.into_iter().chain(attacker).collect(),
        );
    }
    let (mut window, below) = (window.inset(1, 0), 2 * figures.len() as i32);
    for (Figure { label, value, style }, index) in figures.into_iter().zip(0..) {
        window.line(2 * index, Align::Left, label, Style::DIM);
        window.line(2 * index, Align::Right, value, style);
    }
    if let Some(Figure { label, value, style }) = attacker {
        window.line(below, Align::Left, label, Style::DIM);
        window.line(below + 1, Align::Right, value, style);
    }
}

fn draw_stacked(mut window: Window, figures: Vec<Figure>) {
    const MOST_FIGURES: i32 = 5;
    let height = window.size().height;
    let step = if height >= 3 * MOST_FIGURES - 1 { 3 } else { 2 };
    for (Figure { label, value, style }, index) in
        figures.into_iter().zip(0..(height + step - 2) / step)
    {
        window.line(step * index, Align::Right, label, Style::DIM);
        window.line(step * index + 1, Align::Right, value, style);
    }
}

fn of_race(view: &MatchView, seat: SeatIndex, engine: &GameEngine, skin: &Skin) -> Vec<Figure> {
    let (totals, lead) = (engine.scoreboard(), view.lead(seat));
    let lead_style = if lead < 0 { Style::bold(skin.danger()) } else { skin.accent() };
    vec![
        figure("Points", totals.score),
        Figure {
            style: lead_style,
            ..figure(if lead < 0 { "Behind" } else { "Ahead" }, lead.abs())
        },
        figure("Lines", totals.lines()),
        figure("Level", totals.level),
    ]
}

fn of_battle(view: &MatchView, seat: SeatIndex, engine: &GameEngine, skin: &Skin) -> Vec<Figure> {
    let statistics = view.seat(seat).statistics;
    vec![
        Figure {
            style: skin.accent(),
            ..figure("Time", format_args!("{:#}", FormattedTime(engine.now())))
        },
        figure("Level", engine.scoreboard().level),
        figure("PPS", format_args!("{:.2}", statistics.pieces_per_second())),
        figure("APM", format_args!("{:.1}", statistics.attack_per_minute())),
    ]
}

/// Says who sent the garbage that is waiting to rise. In a duel that needs no saying.
fn attacker(
    view: &MatchView,
    seat: SeatIndex,
    engine: &GameEngine,
    skin: &Skin,
    width: i32,
) -> Option<Figure> {
    let attacker = view
        .seat(seat)
        .attacks
        .last_attacker
        .filter(|_| engine.incoming_rows() > 0 && view.seats.len() > 2)?;
    let name = shortened_name(&view.label(attacker), width.min(WIDTH_FOR_PAIRS - 2));
    Some(Figure { style: Style::bold(skin.danger()), ..figure("From", name) })
}
