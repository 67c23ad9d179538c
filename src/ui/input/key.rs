//! This module defines keys and keystrokes, and the names that keys have in keymap files.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Char(char),
    Enter,
    Tab,
    Escape,
    Backspace,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    Function(u8),
    /// A modifier key pressed alone, left or right. Only the kitty keyboard protocol reports these.
    Modifier(Modifier),
    /// Ctrl with a letter, stored in lower case. These keys are reserved and cannot be bound.
    Control(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Modifier {
    Shift,
    Alt,
    Ctrl,
}

impl Modifier {
    pub(crate) const ALL: [Self; 3] = [Self::Shift, Self::Alt, Self::Ctrl];
}

/// The key names that a keymap file accepts. A key with several names is written with the first.
const NAMES: [(&str, Key); 29] = [
    ("LEFT", Key::Left),
    ("RIGHT", Key::Right),
    ("UP", Key::Up),
    ("DOWN", Key::Down),
    ("SPACE", Key::Char(' ')),
    ("SPACEBAR", Key::Char(' ')),
    ("HASH", Key::Char('#')),
    ("EQUALS", Key::Char('=')),
    ("ENTER", Key::Enter),
    ("RETURN", Key::Enter),
    ("TAB", Key::Tab),
    ("ESC", Key::Escape),
    ("ESCAPE", Key::Escape),
    ("BACKSPACE", Key::Backspace),
    ("HOME", Key::Home),
    ("END", Key::End),
    ("PAGEUP", Key::PageUp),
    ("PGUP", Key::PageUp),
    ("PAGEDOWN", Key::PageDown),
    ("PGDN", Key::PageDown),
    ("INSERT", Key::Insert),
    ("INS", Key::Insert),
    ("DELETE", Key::Delete),
    ("DEL", Key::Delete),
    ("SHIFT", Key::Modifier(Modifier::Shift)),
    ("CTRL", Key::Modifier(Modifier::Ctrl)),
    ("CONTROL", Key::Modifier(Modifier::Ctrl)),
    ("ALT", Key::Modifier(Modifier::Alt)),
    ("OPTION", Key::Modifier(Modifier::Alt)),
];

impl Key {
    pub(crate) const FUNCTION_KEYS: u8 = 12;

    /// Parses a single printable character, or a key name such as `SPACE` or `f1` in any case.
    pub fn parse(word: &str) -> Option<Self> {
        if let Ok(ch) = word.parse::<char>() {
            return Self::printable(ch);
        }
        let name = word.to_ascii_uppercase().replace(['-', '_'], "");
        let is_function = |number: &u8| name == format!("F{number}");
        let named = NAMES.iter().find(|(known, _)| *known == name).map(|&(_, key)| key);
        named.or_else(|| (1..=Self::FUNCTION_KEYS).find(is_function).map(Self::Function))
    }

    pub(crate) fn printable(ch: char) -> Option<Self> {
        (!ch.is_control() && ch != char::REPLACEMENT_CHARACTER).then_some(Self::Char(ch))
    }

    pub(crate) fn is_quit(self) -> bool {
        matches!(self, Self::Char('q' | 'Q'))
    }

    /// Swaps the case of an ASCII letter. Any other key is returned unchanged.
    pub(crate) fn other_case(self) -> Self {
        match self {
            Self::Char(ch) if ch.is_ascii_lowercase() => Self::Char(ch.to_ascii_uppercase()),
            Self::Char(ch) => Self::Char(ch.to_ascii_lowercase()),
            other => other,
        }
    }

    /// Returns the key's label for the screen, such as `←` or `Space`.
    pub(crate) fn caption(self, is_utf8: bool) -> String {
        match self {
            Self::Left if is_utf8 => "←".into(),
            Self::Right if is_utf8 => "→".into(),
            Self::Up if is_utf8 => "↑".into(),
            Self::Down if is_utf8 => "↓".into(),
            Self::Char(ch) if ch != ' ' => ch.into(),
            named => {
                let name = named.to_string();
                name[..1].to_owned() + &name[1..].to_ascii_lowercase()
            }
        }
    }
}

/// Formats the key as it is spelled in a keymap file.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Char(ch)) => write!(f, "{ch}"),
            (None, Self::Function(number)) => write!(f, "F{number}"),
            (None, Self::Control(letter)) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyAction {
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub key: Key,
    pub action: KeyAction,
    /// The unshifted key, which pairs a press with its release, or None if no release will come.
    pub physical: Option<Key>,
    /// The key in this position on a US keyboard, if that is known and is a different key.
    pub base_layout: Option<Key>,
    /// The key with all modifiers applied, such as `?` for Shift and `/`, if that differs from
    /// `key`. The two differ when the keymap binds the modifier, because `key` then ignores it.
    pub modified: Option<Key>,
}

impl Keystroke {
    pub fn tap(key: Key) -> Self {
        Self { key, action: KeyAction::Press, physical: None, base_layout: None, modified: None }
    }
}
