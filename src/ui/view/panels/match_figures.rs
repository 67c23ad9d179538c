//! Draws a player's live figures beside their board in a match.

use crate::engine::{GameEngine, RuleFamily};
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
    mut window: Window,
    view: &MatchView,
    seat: SeatIndex,
    engine: &GameEngine,
    skin: &Skin,
) {
    let size = window.size();
    let is_race = engine.rules().family != RuleFamily::Modern;
    let figures = if is_race {
        of_race(view, seat, engine, skin)
    } else {
        of_battle(view, seat, engine, size.width, skin)
    };
    if size.width >= WIDTH_FOR_PAIRS && !is_race {
        let mut window = window.inset(1, 0);
        for (Figure { label, value, style }, index) in figures.into_iter().zip(0..) {
            window.line(2 * index, Align::Left, label, Style::DIM);
            window.line(2 * index, Align::Right, value, style);
        }
        return;
    }
    let step = if size.height >= 3 * figures.len() as i32 - 1 && is_race { 3 } else { 2 };
    for (Figure { label, value, style }, index) in
        figures.into_iter().zip(0..(size.height + step - 2) / step)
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

fn of_battle(
    view: &MatchView,
    seat: SeatIndex,
    engine: &GameEngine,
    width: i32,
    skin: &Skin,
) -> Vec<Figure> {
    let statistics = view.seat(seat).statistics;
    let mut figures = vec![
        Figure {
            style: skin.accent(),
            ..figure("Time", format_args!("{:#}", FormattedTime(engine.now())))
        },
        figure("Level", engine.scoreboard().level),
        figure("PPS", format_args!("{:.2}", statistics.pieces_per_second())),
        figure("APM", format_args!("{:.1}", statistics.attack_per_minute())),
    ];
    let attacker = view.seat(seat).attacks.last_attacker.filter(|it| it.index() < view.seats.len());
    if let Some(attacker) = attacker.filter(|_| engine.incoming_rows() > 0 && view.seats.len() > 2)
    {
        let room = if width >= WIDTH_FOR_PAIRS { width - " From  ".len() as i32 } else { width };
        let name = shortened_name(&view.label(attacker), room);
        figures.push(Figure { style: Style::bold(skin.danger()), ..figure("From", name) });
    }
    figures
}
