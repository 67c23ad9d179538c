//! The words and columns of the standings, which the screens and `--standings` share.

use crate::person::shortened;
use crate::play::result::{FormattedTime, date_of};
use crate::play::standings::{
    BestGame, DAYS_IN_WEEK, ListId, Measure, Merit, OwnStanding, Rating, Standing, StandingsPage,
    WeekRecord,
};
use crate::play::statistics::Statistics;
use crate::text::ordinal;
use time::Date;

/// A name in a sentence is cut to this many columns.
pub(crate) const NAME_IN_SENTENCE: usize = 24;
const DAY_WIDTH: usize = 4;

/// One figure of a row. It is aligned to the right of its `width`, which includes a gap.
pub(crate) struct Figure {
    pub(crate) heading: String,
    pub(crate) width: usize,
    pub(crate) text: String,
}

fn figure(heading: &str, width: usize, text: impl ToString) -> Figure {
    Figure { heading: heading.into(), width, text: text.to_string() }
}

/// Lays out one part of each figure, which is its heading or its text.
pub(crate) fn in_columns(figures: &[Figure], part: fn(&Figure) -> &str) -> String {
    figures.iter().map(|it| format!(" {:>1$}", part(it), it.width - 1)).collect()
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |it| it.to_string())
}

pub(crate) fn measure_text(measure: Measure) -> String {
    match measure {
        Measure::Time(time) => FormattedTime(time).to_string(),
        Measure::Points(points) => points.to_string(),
    }
}

/// Returns the figures of a row, with the most important first.
pub(crate) fn figures(list: ListId, merit: Merit) -> Vec<Figure> {
    match merit {
        Merit::Game(game) => game_figures(list, game),
        Merit::Week(WeekRecord { points, places, streak }) => {
            let days: String = places.map(|it| format!("{:>DAY_WIDTH$}", or_dash(it))).concat();
            let days = figure(&weekdays(list), DAY_WIDTH * DAYS_IN_WEEK + 1, days);
            vec![figure("Points", 7, points), figure("Streak", 7, streak), days]
        }
        Merit::Rating(Rating { points, last_change, played, won }) => vec![
            figure("Rating", 7, points),
            figure("Won", 6, won),
            figure("Played", 8, played),
            figure("Change", 8, format_args!("{last_change:+}")),
        ],
    }
}

fn game_figures(list: ListId, game: BestGame) -> Vec<Figure> {
    let BestGame { measure, lines, pieces, start_level, julian_day, streak, .. } = game;
    let mut figures = match measure {
        Measure::Time(time) => {
            let per_second =
                Statistics { pieces, time, ..Statistics::default() }.pieces_per_second();
            vec![
                figure("Time", 10, measure_text(measure)),
                figure("PPS", 7, format!("{per_second:.2}")),
            ]
        }
        Measure::Points(score) => vec![figure("Score", 10, score), figure("Lines", 7, lines)],
    };
    let ListId::Table { table, start } = list else { return figures };
    if start.is_none() && (table.preset.has_standings_by_level() || !table.mode.is_race()) {
        figures.push(figure("Start", 7, or_dash(start_level)));
    }
    figures.extend(streak.map(|days| figure("Streak", 8, days)));
    if table.day.is_none() {
        figures.push(figure(
            "Date",
            12,
            or_dash(julian_day.and_then(|it| Date::from_julian_day(it).ok())),
        ));
    }
    figures
}

/// Returns the heading over a week's places, as in `Tue Wed Thu Fri Sat Sun Mon`.
fn weekdays(list: ListId) -> String {
    let ListId::Week { last_day } = list else { return String::new() };
    let name = |days_ago: u32| {
        let weekday = last_day.checked_sub(days_ago).and_then(date_of).map(Date::weekday);
        format!("{:>DAY_WIDTH$.3}", or_dash(weekday))
    };
    (0..DAYS_IN_WEEK as u32).rev().map(name).collect()
}

/// Says where the player stands and who is next, as in `5th of 9, 1.2 s behind ann`. Returns None
/// if they are not in the list, or are alone in it.
pub(crate) fn own_place(page: &StandingsPage) -> Option<String> {
    let OwnStanding { row, rival, index, .. } = page.own.as_ref()?;
    let Standing { name, merit, .. } = rival.as_ref()?;
    let side = if *index == 0 { "ahead of" } else { "behind" };
    let relation = match gap(row.merit.measure(), merit.measure()) {
        Some(gap) => format!("{gap} {side}"),
        None => "level with".into(),
    };
    let name = shortened(name, NAME_IN_SENTENCE);
    Some(format!("{} of {}, {relation} {name}", ordinal(row.place), page.count))
}

/// Returns None if there is no difference.
fn gap(one: Measure, other: Measure) -> Option<String> {
    match (one, other) {
        (Measure::Time(one), Measure::Time(other)) => {
            let millis = one.as_millis().abs_diff(other.as_millis());
            // Tenths of a second would show a narrow gap as none.
            let decimals = if millis < 1000 { 3 } else { 1 };
            (millis > 0).then(|| format!("{:.decimals$} s", millis as f64 / 1000.0))
        }
        (Measure::Points(one), Measure::Points(other)) => match one.abs_diff(other) {
            0 => None,
            1 => Some("1 point".into()),
            points => Some(format!("{points} points")),
        },
        _ => None,
    }
}
