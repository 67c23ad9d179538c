//! The callout: text such as "T-SPIN DOUBLE" that names a clear for a moment after it happens.

use crate::engine::{GameEngine, Micros, Spin};
use crate::ui::view::canvas::Style;
use crate::ui::view::celebration::Achievement;
use crate::ui::view::tui_window::{Align, Window, width_of};
use std::fmt::Display;

const SHOWN_FOR: Micros = Micros::millis(1800);

/// Returns when the current callout disappears, or `None` if none is showing. Under rules without
/// scoring bonuses, only a clear that counts as an [`Achievement`] gets a callout.
pub(crate) fn shown_until(engine: &GameEngine) -> Option<Micros> {
    let names_all = engine.rules().scoring.bonuses.is_some();
    engine.last_clear().filter(|_| names_all || Achievement::last_in(engine).is_some())?;
    Some(engine.last_clear_at() + SHOWN_FOR).filter(|&until| engine.now() < until)
}

/// Draws the callout for the last clear. The caller first checks [`shown_until`].
pub(crate) fn draw(mut window: Window, engine: &GameEngine, align: Align, style: Style) {
    let Some(clear) = engine.last_clear() else { return };
    let spin = match clear.spin {
        Spin::None => "",
        Spin::Mini => "MINI T-SPIN",
        Spin::Full => "T-SPIN",
    };
    let lines = ["", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"][clear.lines as usize];
    let space = if spin.is_empty() || lines.is_empty() { "" } else { " " };
    let (width, mut y) = (window.size().width, 0);
    let mut line_if = |condition: bool, text: &dyn Display| {
        if condition {
            window.shortened_line(y, align, text, style);
            y += 1;
        }
    };
    if width_of(spin) + width_of(space) + width_of(lines) > width {
        let short_spin = spin.trim_start_matches("MINI ");
        line_if(!spin.is_empty(), &if width_of(spin) > width { short_spin } else { spin });
        line_if(!lines.is_empty(), &lines);
    } else {
        line_if(true, &format_args!("{spin}{space}{lines}"));
    }
    line_if(clear.is_perfect, &"PERFECT CLEAR");
    line_if(clear.is_back_to_back, &if width >= 12 { "BACK-TO-BACK" } else { "B2B" });
    line_if(clear.combo > 0, &format_args!("COMBO {}", clear.combo));
    line_if(engine.last_clear_raised_level(), &format_args!("LEVEL {}", engine.scoreboard().level));
}
