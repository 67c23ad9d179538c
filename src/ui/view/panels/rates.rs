//! The figures that players of modern games go by.

use crate::play::statistics::Statistics;
use crate::ui::view::canvas::Style;
use crate::ui::view::tui_window::{Align, Window};
use std::fmt::Display;

pub const WIDTH: i32 = 11;
pub const ROWS: i32 = 4;

/// Nothing shows until there is something to count.
pub fn draw(mut window: Window, statistics: Statistics) {
    if statistics.pieces == 0 {
        return;
    }
    let mut row = |y, label: &str, value: &dyn Display| {
        window.line(y, Align::Left, label, Style::DIM);
        window.line(y, Align::Right, value, Style::PLAIN);
    };
    row(0, "PPS", &format_args!("{:.2}", statistics.pieces_a_second()));
    row(1, "KPP", &format_args!("{:.2}", statistics.keys_a_piece()));
    row(2, "APM", &format_args!("{:.1}", statistics.attack_a_minute()));
    row(3, "Faults", &statistics.faults);
}
