//! The HELP panel, which lists the current key bindings with the most important ones first.

use crate::engine::{Input, Position, Rules};
use crate::ui::input::{Command, Keymap};
use crate::ui::view::canvas::Style;
use crate::ui::view::tui_window::{Align, Window, width_of};
use smallvec::SmallVec;

/// The possible heights of the panel, including its frame. The least fits the essential lines.
pub(crate) const HEIGHTS: std::ops::RangeInclusive<i32> = 8..=16;
/// The labels of the lines that are kept when the panel is too short for all of them.
const ESSENTIAL: [&str; 6] = ["left", "right", "rotate", "hard drop", "pause", "quit"];

#[derive(Clone, Debug)]
pub struct HelpLine {
    pub(crate) keys: Vec<String>,
    pub(crate) label: &'static str,
    /// The label to use when `label` does not fit.
    pub(crate) short_label: &'static str,
}

impl HelpLine {
    pub(crate) fn new(keys: &str, label: &'static str, short_label: &'static str) -> Self {
        Self { keys: keys.split(' ').map(String::from).collect(), label, short_label }
    }

    pub(crate) fn summary(&self) -> String {
        format!("{}: {}", self.keys[0], self.short_label)
    }
}

pub fn lines(keymap: &Keymap, rules: &Rules, is_utf8: bool) -> Vec<HelpLine> {
    let line = |command, label, short_label| HelpLine {
        keys: keymap.captions(command, is_utf8),
        label,
        short_label,
    };
    let play = |input, label, short_label| {
        let command = Command::Play(input);
        command.is_available_in(rules).then(|| line(command, label, short_label))
    };
    let first_key = |input| keymap.captions(Command::Play(input), is_utf8).into_iter().next();
    let keys = [Input::LeftWall, Input::RightWall].into_iter().filter_map(first_key).collect();
    let lines = [
        play(Input::Left, "left", "left"),
        play(Input::Right, "right", "right"),
        play(Input::RotateClockwise, "rotate", "turn"),
        play(Input::RotateAnticlockwise, "rotate back", "turn back"),
        play(Input::Rotate180, "half turn", "half turn"),
        play(Input::SoftDrop, "soft drop", "soft"),
        play(Input::HardDrop, "hard drop", "drop"),
        play(Input::Hold, "hold", "hold"),
        Some(line(Command::Pause, "pause", "pause")),
        Some(HelpLine::new("q", "quit", "quit")),
        Some(line(Command::Reset, "reset", "reset")),
        Some(HelpLine { keys, label: "to the wall", short_label: "wall" }),
        play(Input::SonicDrop, "sonic drop", "sonic"),
        Some(line(Command::Hint, "help, hint", "help")),
        Some(line(Command::Undo, "undo in practice", "undo")),
        Some(line(Command::Mute, "sound", "sound")),
    ];
    lines.into_iter().flatten().filter(|line| !line.keys.is_empty()).collect()
}

pub fn draw(window: Window, lines: &[HelpLine], title: Style) {
    let mut window = window.panel("HELP", Align::Right, title).inset(1, 0);
    let size = window.size();
    let is_essential = |line: &&HelpLine| ESSENTIAL.contains(&line.label);
    let mut spare_rows = size.height - lines.iter().filter(is_essential).count() as i32;
    let has_row = |line: &&HelpLine| {
        spare_rows -= i32::from(!is_essential(line));
        is_essential(line) || spare_rows >= 0
    };
    let top = (size.height - lines.len() as i32).max(0) / 2;
    for (line, y) in lines.iter().filter(has_row).zip(top..) {
        let has_room = width_of(&line.keys[0]) + width_of(line.label) < size.width;
        let label = if has_room { line.label } else { line.short_label };
        let (room, mut x) = (size.width - width_of(label), 0);
        for key in &line.keys {
            if x == 0 || x + width_of(key) < room {
                let style = if x == 0 { Style::PLAIN } else { Style::DIM };
                window.text(Position::new(x, y), key, style);
                x += width_of(key) + 1;
            }
        }
        window.line(y, Align::Right, label, Style::PLAIN);
    }
}

/// The rows of the brief help. Each has a label, and the labels of the help lines that it merges.
const BRIEF_LINES: [(&str, &[&str]); 5] = [
    ("move", &["left", "right"]),
    ("turn", &["rotate"]),
    ("drop", &["hard drop"]),
    ("hold", &["hold"]),
    ("help", &["help, hint"]),
];
pub(crate) const BRIEF_ROWS: i32 = BRIEF_LINES.len() as i32;

/// Draws a few basic actions and their keys, without a frame. If `lines` are not the controls of a
/// game (a replay's, for example), they are listed in order with up to two keys each.
pub(crate) fn draw_brief(mut window: Window, lines: &[HelpLine]) {
    let key = |label: &&str| Some(lines.iter().find(|line| line.label == *label)?.keys[0].as_str());
    let mut rows = SmallVec::<[(&str, [Option<&str>; 2]); 16]>::new();
    if key(&"left").is_some() {
        let keys = |labels: &[&str]| [0, 1].map(|index| labels.get(index).and_then(key));
        rows.extend(BRIEF_LINES.map(|(label, merged)| (label, keys(merged))));
    } else {
        for line in lines {
            rows.push((line.short_label, [0, 1].map(|at| line.keys.get(at).map(String::as_str))));
        }
    }
    let width =
        |keys: [Option<&str>; 2]| keys.iter().flatten().map(|it| width_of(it) + 1).sum::<i32>();
    let room = window.size().width;
    rows.retain(|&mut (label, keys)| keys[0].is_some() && width(keys) + width_of(label) <= room);
    let column = rows.iter().map(|&(_, keys)| width(keys) + 1).max().unwrap_or(0);
    for ((label, keys), y) in rows.into_iter().zip(0..) {
        let [first, second] = keys.map(Option::unwrap_or_default);
        window.text(Position::new(0, y), format_args!("{first} {second}"), Style::PLAIN);
        window.text(Position::new(column.min(room - width_of(label)), y), label, Style::DIM);
    }
}

/// Returns the key that opens the list of all keys.
pub(crate) fn help_key(lines: &[HelpLine]) -> Option<&str> {
    Some(&lines.iter().find(|line| line.short_label == "help")?.keys[0])
}

/// Lists the movement keys on one line, for matches, which cannot be paused to show the key list.
pub(crate) fn in_one_line(lines: &[HelpLine]) -> String {
    let movements = lines.iter().take_while(|line| line.label != "pause");
    movements.map(HelpLine::summary).collect::<Vec<_>>().join(", ")
}
