//! The name of a clear, for a moment after it happens.

use crate::engine::{GameEngine, Micros, Spin};
use crate::ui::view::canvas::Style;
use crate::ui::view::celebration::Achievement;
use crate::ui::view::tui_window::{Align, Window, width_of};
use std::fmt::Display;

/// The most lines that one clear can need.
pub const ROWS: i32 = 5;
const SHOWN_FOR: Micros = Micros::millis(1800);

/// When the name that is showing goes, if one is. Rule sets without bonuses name only feats.
pub fn shown_until(engine: &GameEngine) -> Option<Micros> {
    let names_all = engine.rules().scoring.bonuses.is_some();
    engine.last_clear().filter(|_| names_all || Achievement::last_in(engine).is_some())?;
    Some(engine.last_clear_at() + SHOWN_FOR).filter(|&until| engine.now() < until)
}

pub fn draw(mut window: Window, engine: &GameEngine, align: Align, style: Style) {
    let Some(clear) = shown_until(engine).and(engine.last_clear()) else { return };
    let spin = match clear.spin {
        Spin::None => "",
        Spin::Mini => "MINI T-SPIN",
        Spin::Full => "T-SPIN",
    };
    let lines = ["", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"][clear.lines as usize];
    let space = if spin.is_empty() || lines.is_empty() { "" } else { " " };
    let (width, mut y) = (window.size().width, 0);
    let mut say = |is_true: bool, text: &dyn Display| {
        if is_true {
            window.sentence(y, align, text, style);
            y += 1;
        }
    };
    if width_of(format_args!("{spin}{space}{lines}")) > width {
        say(
            !spin.is_empty(),
            &spin.trim_start_matches(if width_of(spin) > width { "MINI " } else { " " }),
        );
        say(!lines.is_empty(), &lines);
    } else {
        say(true, &format_args!("{spin}{space}{lines}"));
    }
    say(clear.is_perfect, &"PERFECT CLEAR");
    say(clear.is_back_to_back, &if width >= 12 { "BACK-TO-BACK" } else { "B2B" });
    say(clear.combo > 0, &format_args!("COMBO {}", clear.combo));
    say(engine.last_clear_raised_level(), &format_args!("LEVEL {}", engine.scoreboard().level));
}
