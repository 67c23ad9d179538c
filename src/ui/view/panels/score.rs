//! The SCORE panel, which shows the points, the level, the clock and the progress towards the goal.

use crate::engine::{GameEngine, Goal, Micros};
use crate::play::result::FormattedTime;
use crate::ui::view::canvas::Style;
use crate::ui::view::tui_window::{Align, Window, formatted_width, width_of};
use std::fmt;

const SECOND: Micros = Micros::seconds(1);
const TENTH: Micros = Micros::millis(100);

/// The times at which this race and the player's best race reached the current number of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SplitTime {
    pub(crate) ours: Micros,
    pub(crate) best: Micros,
}

impl fmt::Display for SplitTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.ours <= self.best { '-' } else { '+' };
        let hundredths = self.ours.as_millis().abs_diff(self.best.as_millis()) / 10;
        write!(f, "{sign}{}.{:02}", hundredths / 100, hundredths % 100)
    }
}

#[derive(Clone, Copy)]
enum Value {
    Number(u64),
    OutOf {
        done: u32,
        goal: u32,
    },
    Time(Micros),
    /// A time that is shown with tenths of a second.
    RaceTime(Micros),
    Split(SplitTime),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(f, "{number}"),
            Self::OutOf { done, goal } => write!(f, "{done}/{goal}"),
            Self::Time(time) => write!(f, "{:#}", FormattedTime(time)),
            Self::RaceTime(time) => {
                write!(f, "{:#}.{}", FormattedTime(time), time.0 % SECOND.0 / TENTH.0)
            }
            Self::Split(split) => write!(f, "{split}"),
        }
    }
}

#[derive(Clone, Copy)]
struct Row {
    label: &'static str,
    value: Value,
}

pub(crate) fn row_count(goal: Goal) -> i32 {
    match goal {
        Goal::Sprint(_) => 5,
        Goal::Time(_) | Goal::Dig(_) => 4,
        Goal::Survive | Goal::Lines(_) | Goal::Endless => 3,
    }
}

fn clock(engine: &GameEngine) -> Option<Row> {
    match engine.goal() {
        Goal::Time(limit) => {
            let left = Micros::seconds((limit - engine.now()).0.div_ceil(SECOND.0));
            Some(Row { label: "Time left", value: Value::Time(left) })
        }
        Goal::Sprint(_) | Goal::Dig(_) => {
            Some(Row { label: "Time", value: Value::RaceTime(engine.now()) })
        }
        Goal::Survive | Goal::Lines(_) | Goal::Endless => None,
    }
}

fn progress(engine: &GameEngine) -> Row {
    let done = engine.scoreboard().lines();
    let goal = match engine.goal() {
        Goal::Dig(goal) => {
            let value = Value::OutOf { done: goal - engine.dig_rows_left(), goal };
            return Row { label: "Garbage", value };
        }
        Goal::Lines(goal) | Goal::Sprint(goal) => Some(goal),
        Goal::Survive => engine.next_level_at(),
        Goal::Time(_) | Goal::Endless => None,
    };
    let value = goal.map_or(Value::Number(done.into()), |goal| Value::OutOf { done, goal });
    Row { label: "Lines", value }
}

/// Returns the game time at which the displayed clock next changes, if the game shows a clock.
pub(crate) fn next_tick(engine: &GameEngine) -> Option<Micros> {
    let step = if matches!(clock(engine)?.value, Value::RaceTime(_)) { TENTH } else { SECOND };
    Some(engine.now().next_multiple(step))
}

/// Returns the rows for the points, the level, the progress, the clock and the split time.
fn rows(engine: &GameEngine, split: Option<SplitTime>) -> [Option<Row>; 5] {
    let totals = engine.scoreboard();
    let points = Row { label: "Points", value: Value::Number(totals.score) };
    let level = Row { label: "Level", value: Value::Number(totals.level.into()) };
    let split = split.map(|split| Row { label: "Split", value: Value::Split(split) });
    [Some(points), Some(level), Some(progress(engine)), clock(engine), split]
}

/// Draws each value under its label, right-aligned and without a frame. The value that decides the
/// result comes first, in the style `lead`.
pub(crate) fn draw_bare(
    mut window: Window,
    engine: &GameEngine,
    split: Option<SplitTime>,
    lead: Style,
) {
    let [points, level, progress, clock, split] = rows(engine, split);
    let rows = match engine.goal() {
        Goal::Sprint(_) | Goal::Dig(_) => [clock, progress, split, level],
        _ => [points, clock, progress, level],
    };
    let count = rows.iter().flatten().count() as i32;
    let height = window.size().height;
    let step = if height >= 3 * count - 1 { 3 } else { 2 };
    let fitting = (height + step - 2) / step;
    for (Row { label, value }, index) in rows.into_iter().flatten().zip(0..fitting) {
        let style = if index == 0 { lead } else { Style::BOLD };
        window.shortened_line(index * step, Align::Right, label, Style::DIM);
        window.line(index * step + 1, Align::Right, value, style);
    }
}

pub(crate) fn draw(window: Window, engine: &GameEngine, split: Option<SplitTime>, title: Style) {
    const WIDTH_FOR_PAIRS: i32 = 14;
    let mut window = window.panel("SCORE", Align::Right, title).inset(1, 0);
    let rows = rows(engine, split);
    let (size, count) = (window.size(), row_count(engine.goal()));
    let step = if size.height > 3 * count { 3 } else { 1 + i32::from(size.height >= 2 * count) };
    let is_cramped = step == 1 && size.width < WIDTH_FOR_PAIRS;
    for (Row { label, value }, index) in rows.into_iter().flatten().zip(0..) {
        let y = index * step + i32::from(step == 3);
        if step > 1 {
            let first_word = label.split(' ').next().filter(|_| width_of(label) > size.width);
            window.heading(y, first_word.unwrap_or(label));
        } else if !is_cramped || width_of(label) + formatted_width(value) < size.width {
            window.line(y, Align::Left, label, Style::PLAIN);
        }
        window.line(y + i32::from(step > 1), Align::Right, value, Style::PLAIN);
    }
}

/// Draws the score and the progress on one line, for a screen that has no room for the panel.
pub(crate) fn draw_caption(mut window: Window, engine: &GameEngine, style: Style) {
    let (score, Row { value: progress, .. }) = (engine.scoreboard().score, progress(engine));
    let mut show = |text: fmt::Arguments| window.line(0, Align::Center, text, style);
    let label = if score < 1_000_000 { "Score " } else { "" };
    match (progress, clock(engine).map(|row| row.value)) {
        (Value::OutOf { .. }, Some(time)) => show(format_args!(" {score} {progress} {time} ")),
        (Value::OutOf { .. }, None) => show(format_args!(" {label}{score} {progress} ")),
        (_, Some(time)) => show(format_args!(" {label}{score} {time} ")),
        (_, None) => show(format_args!(" Score {score} ")),
    }
}
