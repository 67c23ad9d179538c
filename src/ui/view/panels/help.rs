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
    let play = |input, label, short_label| {
        let command = Command::Play(input);
        command.exists_under(rules).then(|| line(command, label, short_label))
    };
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
        play(Input::Rotate180, "half turn", "half turn"),
        play(Input::SoftDrop, "soft drop", "soft"),
        play(Input::HardDrop, "hard drop", "drop"),
        play(Input::Hold, "hold", "hold"),
        Some(line(Command::Pause, "pause", "pause")),
        Some(HelpLine::new("q", "quit", "quit")),
        Some(line(Command::Reset, "reset", "reset")),
        Some(to_wall),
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
                window.text(
                    Position::new(x, y),
                    key,
                    if x == 0 { Style::PLAIN } else { Style::DIM },
                );
                x += width_of(key) + 1;
            }
        }
        window.line(y, Align::Right, label, Style::PLAIN);
    }
}

/// What a newcomer needs: a word for it, and the labels of the lines that it stands for.
const FIRST_STEPS: [(&str, &[&str]); 5] = [
    ("move", &["left", "right"]),
    ("turn", &["rotate"]),
    ("drop", &["hard drop"]),
    ("hold", &["hold"]),
    ("help", &["help, hint"]),
];
pub const BRIEF_ROWS: i32 = FIRST_STEPS.len() as i32;

/// One key for each of a few actions, with no frame. Lines that are not a game's are given as they come.
pub fn draw_brief(mut window: Window, lines: &[HelpLine]) {
    let key = |label: &&str| Some(lines.iter().find(|line| line.label == *label)?.keys[0].as_str());
    let of_game = FIRST_STEPS
        .iter()
        .map(|&(label, of)| (label, [0, 1].map(|index| of.get(index).and_then(key))));
    let of_other = lines.iter().map(|line| {
        (line.short_label, [0, 1].map(|index| line.keys.get(index).map(String::as_str)))
    });
    let is_game = key(&"left").is_some();
    let rows = of_game
        .filter(|(_, keys)| is_game && keys[0].is_some())
        .chain(of_other.filter(|_| !is_game));
    let width = |keys: [Option<&str>; 2]| {
        keys.into_iter().flatten().map(|key| width_of(key) + 1).sum::<i32>()
    };
    let room = window.size().width;
    let rows = rows.filter(|&(label, keys)| width(keys) + width_of(label) <= room);
    let column = rows.clone().map(|(_, keys)| width(keys) + 1).max().unwrap_or(0);
    for ((label, keys), y) in rows.zip(0..) {
        let [first, second] = keys.map(Option::unwrap_or_default);
        window.text(Position::new(0, y), format_args!("{first} {second}"), Style::PLAIN);
        window.text(Position::new(column.min(room - width_of(label)), y), label, Style::DIM);
    }
}

/// The key that leads to all the others.
pub fn help_key(lines: &[HelpLine]) -> Option<&str> {
    Some(&lines.iter().find(|line| line.short_label == "help")?.keys[0])
}

/// For the foot of a match, which cannot be paused to show them.
pub fn in_one_line(lines: &[HelpLine]) -> String {
    let of_play = lines.iter().take_while(|line| line.label != "pause");
    of_play
        .map(|line| format!("{}: {}", line.keys[0], line.short_label))
        .collect::<Vec<_>>()
        .join(", ")
}
