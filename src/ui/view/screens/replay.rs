//! The key list and the progress bar of a replay.

use crate::engine::{Micros, Position};
use crate::play::clock::Speed;
use crate::play::result::FormattedTime;
use crate::ui::input::Key;
use crate::ui::view::canvas::{Canvas, Rect, Style};
use crate::ui::view::layout::Layout;
use crate::ui::view::panels::help::HelpLine;
use crate::ui::view::tui_window::{Align, Window, width_of};

pub(crate) fn help(is_utf8: bool, other_boards: usize) -> Vec<HelpLine> {
    let [left, right] = [Key::Left, Key::Right].map(|key| key.caption(is_utf8));
    let mut lines = vec![
        HelpLine::new("Space", "pause", "pause"),
        HelpLine::new(&format!("{left} {right}"), "seek", "seek"),
        HelpLine::new("t", "take over", "take over"),
        HelpLine::new("Esc", "leave", "leave"),
        HelpLine::new("?", "all keys", "help"),
        HelpLine::new("- +", "speed", "speed"),
        HelpLine::new(", .", "one piece", "piece"),
        HelpLine::new("0-9", "jump", "jump"),
        HelpLine::new("q", "quit", "quit"),
    ];
    lines.extend((other_boards > 0).then(|| HelpLine::new("s", "next seat", "seat")));
    lines
}

pub struct ProgressBar {
    pub position: Micros,
    pub length: Micros,
    pub speed: Speed,
    pub is_playing: bool,
}

impl ProgressBar {
    const WIDEST: i32 = 72;

    /// Draws the bar on the status row, or on the screen's last row if there is no status row.
    pub fn draw(&self, canvas: &mut Canvas, layout: &Layout) {
        let screen = Rect::of(canvas.size());
        let row = layout.status.unwrap_or(screen.rows(screen.height - 1, 1));
        let mut window = Window::new(canvas, row.inset((row.width - Self::WIDEST).max(0) / 2, 0));
        let state = match self.is_playing {
            true => "replay",
            false if self.position == self.length => "end",
            false => "paused",
        };
        let length = format!("{:#}", FormattedTime(self.length));
        let left = format!("{state:<6} {:>4} ", self.speed.to_string());
        let position = format!("{:#}", FormattedTime(self.position));
        let right = format!(" {position:>0$}/{length}", length.len());
        let room = (window.size().width - width_of(&left) - width_of(&right) - 2).max(0) as usize;
        let done = "=".repeat((self.position.0 * room as u64 / self.length.0.max(1)) as usize);
        window.fill(Style::PLAIN);
        window.text(Position::default(), format_args!("{left}[{done:-<room$}]"), Style::PLAIN);
        window.line(0, Align::Right, right, Style::PLAIN);
    }
}
