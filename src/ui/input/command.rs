//! The commands that keys are bound to. Keymap files, the manual and the C game call them events.

use super::key::Key;
use crate::engine::{Input, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Input),
    Pause,
    Reset,
    Hint,
    Undo,
    Mute,
}

/// Each command's name. The first `REQUIRED` come from the C game, and every keymap must bind them.
const NAMES: [(Command, &str); 16] = [
    (Command::Play(Input::Left), "MOVE LEFT"),
    (Command::Play(Input::Right), "MOVE RIGHT"),
    (Command::Play(Input::RotateClockwise), "ROTATE CLOCKWISE"),
    (Command::Play(Input::RotateAnticlockwise), "ROTATE ANTICLOCKWISE"),
    (Command::Play(Input::SoftDrop), "SOFT DROP"),
    (Command::Play(Input::HardDrop), "HARD DROP"),
    (Command::Pause, "PAUSE"),
    (Command::Reset, "RESET"),
    (Command::Play(Input::Hold), "HOLD"),
    (Command::Play(Input::Rotate180), "ROTATE 180"),
    (Command::Play(Input::LeftWall), "LEFT WALL"),
    (Command::Play(Input::RightWall), "RIGHT WALL"),
    (Command::Play(Input::SonicDrop), "SONIC DROP"),
    (Command::Hint, "HINT"),
    (Command::Undo, "UNDO"),
    (Command::Mute, "MUTE"),
];
const REQUIRED: usize = 8;

impl Command {
    pub(crate) const COUNT: usize = NAMES.len();

    pub fn all() -> [Self; Self::COUNT] {
        NAMES.map(|(command, _)| command)
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|&&(command, _)| command == self).map_or("NO-OP", |&(_, name)| name)
    }

    pub(crate) fn is_available_in(self, rules: &Rules) -> bool {
        match self {
            Self::Play(Input::Rotate180) => rules.kicks.has_half_turns(),
            Self::Play(Input::HardDrop) => rules.has_hard_drop,
            Self::Play(Input::Hold) => rules.has_hold,
            _ => true,
        }
    }

    pub fn is_optional(self) -> bool {
        !Self::all()[..REQUIRED].contains(&self)
    }
}

/// The bindings that the arrow keys have unless a keymap binds them to another command.
pub(crate) const DEFAULT_ARROWS: [(Key, Command); 3] = [
    (Key::Left, Command::Play(Input::Left)),
    (Key::Right, Command::Play(Input::Right)),
    (Key::Down, Command::Play(Input::SoftDrop)),
];

/// Returns an error message for the player if the key is reserved and so cannot be bound.
pub(crate) fn check_binding(key: Key) -> Result<(), String> {
    match key {
        Key::Control(_) => Err(format!("{key} cannot be bound; pick another key")),
        _ if key.is_quit() => Err(format!("{key} always quits; pick another key")),
        _ => Ok(()),
    }
}
