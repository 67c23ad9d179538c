//! HELP: the keys in force, the most needed first.

use crate::engine::{Input, Rules};
use crate::ui::canvas::Style;
use crate::ui::keymap::{Event, Keymap};
use crate::ui::tui_window::{Align, Window, width_of};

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
    let line = |event, label, short_label| HelpLine {
        keys: keymap.captions(event, is_utf8),
        label,
        short_label,
    };
    let play = |input, label, short_label| Some(line(Event::Play(input), label, short_label));
    let mut to_wall = line(Event::Play(Input::LeftWall), "to the wall", "wall");
    to_wall.keys.truncate(1);
    to_wall
        .keys
        .extend(keymap.captions(Event::Play(Input::RightWall), is_utf8).into_iter().take(1));
    let lines = [
        play(Input::Left, "left", "left"),
        play(Input::Right, "right", "right"),
        play(Input::RotateClockwise, "rotate", "turn"),
        play(Input::RotateAnticlockwise, "rotate back", "turn back"),
        play(Input::SoftDrop, "soft drop", "soft"),
        play(Input::HardDrop, "hard drop", "drop").filter(|_| rules.has_hard_drop),
        play(Input::Hold, "hold", "hold").filter(|_| rules.has_hold),
        Some(line(Event::Pause, "pause", "pause")),
        Some(HelpLine::new("q", "quit", "quit")),
        Some(line(Event::Reset, "reset", "reset")),
        Some(to_wall),
        play(Input::SonicDrop, "sonic drop", "sonic"),
        Some(line(Event::Hint, "hint", "hint")),
        Some(line(Event::Mute, "sound", "sound")),
    ];
    lines.into_iter().flatten().filter(|line| !line.keys.is_empty()).collect()
}

pub fn draw(window: Window, lines: &[HelpLine], title: Style) {
    let mut window = window.framed("HELP", Align::Right, title).inset(1, 0);
    let size = window.size();
    let mut lines: Vec<&HelpLine> = lines.iter().collect();
    while let Some(last) = lines
        .iter()
        .rposition(|it| !VITAL.contains(&it.label))
        .filter(|_| lines.len() as i32 > size.height)
    {
        lines.remove(last);
    }
    let top = (size.height - lines.len() as i32).max(0) / 2;
    for (line, y) in lines.iter().zip(top..) {
        let has_room = width_of(&line.keys[0]) + width_of(line.label) < size.width;
        let label = if has_room { line.label } else { line.short_label };
        let mut keys = line.keys[0].clone();
        for key in &line.keys[1..] {
            if width_of(&keys) + width_of(key) + width_of(label) + 2 <= size.width {
                keys = keys + " " + key;
            }
        }
        window.pair(y, keys, label, Style::PLAIN);
    }
}
