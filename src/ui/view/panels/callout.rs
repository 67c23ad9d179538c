//! The name of a clear, for a moment after it happens.

use crate::engine::{GameEngine, Micros, Position, Spin};
use crate::ui::view::canvas::Style;
use crate::ui::view::tui_window::{Align, Window};
use std::fmt::Display;

/// The most lines that one clear can need.
pub const ROWS: i32 = 4;
const SHOWN_FOR: Micros = Micros::millis(1800);

/// When the name that is showing goes, if one is.
pub fn shown_until(engine: &GameEngine) -> Option<Micros> {
    engine.rules().scoring.bonuses.as_ref().and(engine.last_clear())?;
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
    let mut at = Position::new(1, 0);
    let mut say = |is_true: bool, text: &dyn Display| {
        match align {
            _ if !is_true => return,
            Align::Left => window.text(at, text, style),
            _ => window.line(at.y, align, text, style),
        }
        at.y += 1;
    };
    say(true, &format_args!("{spin}{space}{lines}"));
    say(clear.is_back_to_back, &"BACK-TO-BACK");
    say(clear.combo > 0, &format_args!("COMBO {}", clear.combo));
    say(clear.is_perfect, &"PERFECT CLEAR");
}
