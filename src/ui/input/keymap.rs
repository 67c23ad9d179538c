//! A keymap says which command each key gives.

mod file;
mod rewrite;

pub use file::KeyboardUse;

use super::command::{Command, DEFAULT_ARROWS, check_binding};
use super::key::{Key, KeyAction, Keystroke, Modifier};
use crate::text::LineError;
use std::fmt;

const BUILT_IN: [(&str, &str); 5] = [
    ("default", include_str!("../../../keymaps/default")),
    ("example", include_str!("../../../keymaps/example")),
    ("vi", include_str!("../../../keymaps/vi")),
    ("wasd", include_str!("../../../keymaps/wasd")),
    ("guideline", include_str!("../../../keymaps/guideline")),
];

/// The built-in keys of the two people who share a keyboard, from left to right.
const BUILT_IN_SHARED: [&str; 2] =
    [include_str!("../../../keymaps/left"), include_str!("../../../keymaps/right")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    bindings: file::Bindings,
    keyboard: KeyboardUse,
}

/// Says whether a new key is added to a command's existing keys or replaces them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebinding {
    Add,
    Replace,
}

impl Default for Keymap {
    fn default() -> Self {
        Self::read(BUILT_IN[0].1, KeyboardUse::Whole).expect("the built-in keymap is valid")
    }
}

impl Keymap {
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Self::parse(text).ok()
    }

    pub fn built_in_shared() -> [Self; 2] {
        BUILT_IN_SHARED.map(|text| {
            Self::read(text, KeyboardUse::Shared).expect("the built-in keymaps are valid")
        })
    }

    fn read(text: &str, keyboard: KeyboardUse) -> Result<Self, LineError> {
        Ok(Self { bindings: file::read(text, keyboard)?, keyboard })
    }

    /// Parses a keymap file for a player who has the whole keyboard.
    pub fn parse(text: &str) -> Result<Self, LineError> {
        Self::parse_for(text, KeyboardUse::Whole)
    }

    /// Parses a keymap file. For a player who has the whole keyboard, an optional command that the
    /// file omits keeps its unused default keys.
    pub fn parse_for(text: &str, keyboard: KeyboardUse) -> Result<Self, LineError> {
        let mut keymap = Self::read(text, keyboard)?;
        if keyboard == KeyboardUse::Shared {
            return Ok(keymap);
        }
        let is_unnamed =
            |command: Command| command.is_optional() && keymap.keys(command).next().is_none();
        let mut inherited = Self::default().bindings;
        inherited.retain(|_, command| command.is_some_and(is_unnamed));
        inherited.append(&mut keymap.bindings);
        Ok(Self { bindings: inherited, keyboard })
    }

    /// Returns the command that a key gives. An unbound letter acts as its other case, so that Caps
    /// Lock is harmless. Enter and Esc pause unless they are bound.
    pub fn command(&self, key: Key) -> Option<Command> {
        match self.bindings.get(&key).or_else(|| self.bindings.get(&key.other_case())) {
            Some(&command) => command,
            None => matches!(key, Key::Enter | Key::Escape).then_some(Command::Pause),
        }
    }

    /// Replaces a key that has no meaning with the first alternative that applies: the key with its
    /// modifiers applied if that has a meaning, or else the key in its position on a US keyboard.
    pub(crate) fn resolve(keymaps: &[Self], stroke: Keystroke) -> Keystroke {
        let is_known = |key: &Key| {
            key.is_quit()
                || matches!(key, Key::Control(_))
                || keymaps.iter().any(|it| it.command(*key).is_some())
        };
        let known = [Some(stroke.key), stroke.modified].into_iter().flatten().find(is_known);
        Keystroke { key: known.or(stroke.base_layout).unwrap_or(stroke.key), ..stroke }
    }

    pub(crate) fn bound_modifiers(&self) -> impl Iterator<Item = Modifier> {
        Modifier::ALL.into_iter().filter(|&it| self.command(Key::Modifier(it)).is_some())
    }

    /// Finds a command that is bound only to modifier keys, which most terminals cannot report.
    pub(crate) fn command_with_only_modifiers(&self) -> Option<Command> {
        let mut commands = self.bound_modifiers().filter_map(|it| self.command(Key::Modifier(it)));
        commands.find(|&it| self.keys(it).all(|key| matches!(key, Key::Modifier(_))))
    }

    /// Works like [`pressed`](Self::pressed), but ignores Left, Right and Down. A keymap may bind
    /// those to any command, but in a menu they must only move the cursor.
    pub(crate) fn pressed_in_menu(&self, stroke: Keystroke) -> Option<Command> {
        self.pressed(stroke)
            .filter(|_| DEFAULT_ARROWS.iter().all(|&(arrow, _)| arrow != stroke.key))
    }

    /// Returns the command for a key press, and None for a repeat or a release.
    pub(crate) fn pressed(&self, stroke: Keystroke) -> Option<Command> {
        self.command(stroke.key).filter(|_| stroke.action == KeyAction::Press)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.keys_of(Some(command))
    }

    fn keys_of(&self, command: Option<Command>) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |&(_, &bound)| bound == command).map(|(&key, _)| key)
    }

    /// Returns the labels of a command's keys. A letter that is bound in both cases is listed once.
    pub(crate) fn captions(&self, command: Command, is_utf8: bool) -> Vec<String> {
        let is_duplicate = |key: Key| {
            key < key.other_case() && self.keys(command).any(|it| it == key.other_case())
        };
        let mut keys: Vec<Key> = self.keys(command).filter(|&key| !is_duplicate(key)).collect();
        // Space goes last because its label is long, so it is the first to be cut for lack of room.
        keys.sort_by_key(|&key| key == Key::Char(' '));
        keys.into_iter().map(|key| key.caption(is_utf8)).collect()
    }

    /// Whether this key moves a piece.
    pub fn plays(&self, key: Key) -> bool {
        matches!(self.command(key), Some(Command::Play(_)))
    }

    /// Returns a key that moves a piece in both keymaps, if there is one.
    pub fn key_shared_with(&self, other: &Self) -> Option<Key> {
        self.bindings
            .keys()
            .chain(other.bindings.keys())
            .copied()
            .find(|&key| self.plays(key) && other.plays(key))
    }

    /// Returns the first key of each of the commands that every game needs.
    pub(crate) fn summary(&self, is_utf8: bool) -> String {
        let commands = Command::all().into_iter().filter(|it| self.keyboard.requires(*it));
        commands
            .filter_map(|it| self.captions(it, is_utf8).into_iter().next())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Returns a copy with `key` (in both cases) bound to `command`, or an error for the player.
    pub fn rebound(&self, command: Command, key: Key, how: Rebinding) -> Result<Self, String> {
        check_binding(key)?;
        let mut changed = self.clone();
        if how == Rebinding::Replace {
            changed.bindings.retain(|_, bound| *bound != Some(command));
        }
        changed.bindings.extend([key, key.other_case()].map(|key| (key, Some(command))));
        Self::parse_for(&changed.to_string(), self.keyboard).map_err(|_| {
            let owner = self.command(key).map_or("", Command::name);
            format!("{key} is the only key of {owner}; give that another one first")
        })
    }
}

/// Formats the keymap as a keymap file that parses back to the same keymap.
impl fmt::Display for Keymap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for command in Command::all().into_iter().map(Some).chain([None]) {
            let keys: Vec<String> = self.keys_of(command).map(|key| key.to_string()).collect();
            if !keys.is_empty() {
                writeln!(f, "{:<14} = {}", keys.join(" "), command.map_or("NO-OP", Command::name))?;
            }
        }
        Ok(())
    }
}
