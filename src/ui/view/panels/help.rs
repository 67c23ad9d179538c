//! HELP: the keys in force, the most needed first.

use crate::engine::{Input, Position, Rules};
use crate::ui::input::{Command, Keymap};
use crate::ui::view::canvas::Style;
use crate::ui::view::tui_window::{Align, Window, width_of};

/// From the vital lines alone to all of them, frame included.
pub const HEIGHTS: std::ops::RangeInclusive<i32> = 8..=16;
/// The lines that stay when rows are short.
const VITAL: [&str; 6] = ["left", "right", "rotate", "hard drop", "pause", "quit"];

#[derive(Clone, Debug)]
pub struct HelpLine {
    pub keys: Vec<String>,
    pub label: &'static str,
    /// For a narrow panel.
    pub short_label: &'static str,
}

impl HelpLine {
    pub fn new(keys: &str, label: &'static str, short_label: &'static str) -> Self {
        Self { keys: keys.split(' ').map(String::from).collect(), label, short_label }
    }
}

pub fn lines(keymap: &Keymap, rules: &Rules, is_utf8: bool) -> Vec<HelpLine> {
    let line = |command, label, short_label| HelpLine {
        keys: keymap.captions(command, is_utf8),
        label,
        short_label,
    };
    let play = |input, label, short_label| Some(line(Command::Play(input), label, short_label));
    let mut to_wall = line(Command::Play(Input::LeftWall), "to the wall", "wall");
    to_wall.keys.truncate(1);
    to_wall
        .keys
        .extend(keymap.captions(Command::Play(Input::RightWall), is_utf8).into_iter().take(1));
    let lines = [
        play(Input::Left, "left", "left"),
        play(Input::Right, "right", "right"),
        play(Input::RotateClockwise, "rotate", "turn"),
        play(Input::RotateAnticlockwise, "rotate back", "turn back"),
        play(Input::SoftDrop, "soft drop", "soft"),
        play(Input::HardDrop, "hard drop", "drop").filter(|_| rules.has_hard_drop),
        play(Input::Hold, "hold", "hold").filter(|_| rules.has_hold),
        Some(line(Command::Pause, "pause", "pause")),
        Some(HelpLine::new("q", "quit", "quit")),
        Some(line(Command::Reset, "reset", "reset")),
        Some(to_wall),
        play(Input::SonicDrop, "sonic drop", "sonic"),
        Some(line(Command::Hint, "hint", "hint")),
        Some(line(Command::Mute, "sound", "sound")),
    ];
    lines.into_iter().flatten().filter(|line| !line.keys.is_empty()).collect()
}

pub fn draw(window: Window, lines: &[HelpLine], title: Style) {
    let mut window = window.framed("HELP", Align::Right, title).inset(1, 0);
    let size = window.size();
    let is_vital = |line: &&HelpLine| VITAL.contains(&line.label);
    let mut spare_rows = size.height - lines.iter().filter(is_vital).count() as i32;
    let has_row = |line: &&HelpLine| {
        spare_rows -= i32::from(!is_vital(line));
        is_vital(line) || spare_rows >= 0
    };
    let top = (size.height - lines.len() as i32).max(0) / 2;
    for (line, y) in lines.iter().filter(has_row).zip(top..) {
        let has_room = width_of(&line.keys[0]) + width_of(line.label) < size.width;
        let label = if has_room { line.label } else { line.short_label };
        let (room, mut x) = (size.width - width_of(label), 0);
        for key in &line.keys {
            if x == 0 || x + width_of(key) < room {
                window.text(Position::new(x, y), key, Style::PLAIN);
                x += width_of(key) + 1;
            }
        }
        window.line(y, Align::Right, label, Style::PLAIN);
    }
}
