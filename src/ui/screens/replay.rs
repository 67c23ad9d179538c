//! A replay's controls: its speed, its keys and its progress bar.

use crate::engine::{Micros, Position};
use crate::play::result::Stopwatch;
use crate::ui::canvas::{Canvas, Rect, Style};
use crate::ui::key::Key;
use crate::ui::layout::Layout;
use crate::ui::panels::help::HelpLine;
use crate::ui::tui_window::{Align, Window, width_of};
use std::fmt;

/// In quarters of normal speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(u64);

impl Speed {
    pub const NORMAL: Self = Self(4);

    pub fn faster(self) -> Self {
        Self((self.0 * 2).min(16 * Self::NORMAL.0))
    }

    pub fn slower(self) -> Self {
        Self((self.0 / 2).max(1))
    }

    pub fn game_time(self, real: Micros) -> Micros {
        real * self.0 / Self::NORMAL.0
    }

    pub fn real_time(self, game: Micros) -> Micros {
        game * Self::NORMAL.0 / self.0 + Micros(Self::NORMAL.0)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 / Self::NORMAL.0 {
            0 => write!(f, "1/{}x", Self::NORMAL.0 / self.0),
            times => write!(f, "{times}x"),
        }
    }
}

pub fn help(is_utf8: bool) -> Vec<HelpLine> {
    let [left, right] = [Key::Left, Key::Right].map(|key| key.caption(is_utf8));
    vec![
        HelpLine::new("Space", "pause", "pause"),
        HelpLine::new(&left, "back", "back"),
        HelpLine::new(&right, "forward", "ahead"),
        HelpLine::new("- +", "speed", "speed"),
        HelpLine::new(",.", "one piece", "piece"),
        HelpLine::new("t", "take over", "take over"),
        HelpLine::new("Esc", "leave", "leave"),
        HelpLine::new("0-9", "jump", "jump"),
        HelpLine::new("q", "quit", "quit"),
    ]
}

pub struct Progress {
    pub position: Micros,
    pub length: Micros,
    pub speed: Speed,
    pub is_playing: bool,
}

impl Progress {
    const WIDEST: i32 = 72;

    /// On the status row or, with none, on the last row of the screen.
    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout) {
        let screen = Rect::of(canvas.size());
        let row = layout.status.unwrap_or(screen.rows(screen.height - 1, 1));
        let mut window = Window::new(canvas, row.inset((row.width - Self::WIDEST).max(0) / 2, 0));
        let state = match self.is_playing {
            true => "replay",
            false if self.position == self.length => "end",
            false => "paused",
        };
        let length = format!("{:#}", Stopwatch(self.length));
        let left = format!("{state:<6} {:>4} ", self.speed.to_string());
        let right =
            format!(" {:>1$}/{length}", format!("{:#}", Stopwatch(self.position)), length.len());
        let room = (window.size().width - width_of(&left) - width_of(&right) - 2).max(0) as usize;
        let done = "=".repeat((self.position.0 * room as u64 / self.length.0.max(1)) as usize);
        window.fill(Style::PLAIN);
        window.text(Position::default(), format_args!("{left}[{done:-<room$}]"), Style::PLAIN);
        window.line(0, Align::Right, right, Style::PLAIN);
    }
}
