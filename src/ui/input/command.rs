//! What a key can be bound to. Keymap files and the manual call these events, as the original does.

use super::key::Key;
use crate::engine::{Input, Named, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// One that steers the piece.
    Play(Input),
    Pause,
    Reset,
    Hint,
    Undo,
    Mute,
}

impl Named for Command {
    /// The original's eight, then the optional ones.
    const ALL: &[Self] = &[
        Self::Play(Input::Left),
        Self::Play(Input::Right),
        Self::Play(Input::RotateClockwise),
        Self::Play(Input::RotateAnticlockwise),
        Self::Play(Input::SoftDrop),
        Self::Play(Input::HardDrop),
        Self::Pause,
        Self::Reset,
        Self::Play(Input::Hold),
        Self::Play(Input::Rotate180),
        Self::Play(Input::LeftWall),
        Self::Play(Input::RightWall),
        Self::Play(Input::SonicDrop),
        Self::Hint,
        Self::Undo,
        Self::Mute,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Play(Input::Left) => "MOVE LEFT",
            Self::Play(Input::Right) => "MOVE RIGHT",
            Self::Play(Input::RotateClockwise) => "ROTATE CLOCKWISE",
            Self::Play(Input::RotateAnticlockwise) => "ROTATE ANTICLOCKWISE",
            Self::Play(Input::SoftDrop) => "SOFT DROP",
            Self::Play(Input::HardDrop) => "HARD DROP",
            Self::Play(Input::Hold) => "HOLD",
            Self::Play(Input::Rotate180) => "ROTATE 180",
            Self::Play(Input::LeftWall) => "LEFT WALL",
            Self::Play(Input::RightWall) => "RIGHT WALL",
            Self::Play(Input::SonicDrop) => "SONIC DROP",
            Self::Play(Input::Garbage(_) | Input::Win | Input::GiveUp | Input::Redeal(_)) => {
                "NO-OP"
            }
            Self::Pause => "PAUSE",
            Self::Reset => "RESET",
            Self::Hint => "HINT",
            Self::Undo => "UNDO",
            Self::Mute => "MUTE",
        }
    }
}

impl Command {
    const REQUIRED: usize = 8;

    pub fn exists_under(self, rules: &Rules) -> bool {
        match self {
            Self::Play(Input::Rotate180) => rules.kicks.has_half_turns(),
            Self::Play(Input::HardDrop) => rules.has_hard_drop,
            Self::Play(Input::Hold) => rules.has_hold,
            _ => true,
        }
    }

    pub fn is_optional(self) -> bool {
        !Self::ALL[..Self::REQUIRED].contains(&self)
    }
}

/// These keys do this unless a keymap binds them to another event.
pub const USUAL_ARROWS: [(Key, Command); 3] = [
    (Key::Left, Command::Play(Input::Left)),
    (Key::Right, Command::Play(Input::Right)),
    (Key::Down, Command::Play(Input::SoftDrop)),
];

/// Says why the key cannot be bound, if it cannot.
pub fn check_binding(key: Key) -> Result<(), String> {
    match key {
        Key::Control(_) => Err(format!("{key} cannot be bound; pick another key")),
        _ if key.is_quit() => Err(format!("{key} always quits; pick another key")),
        _ => Ok(()),
    }
}
