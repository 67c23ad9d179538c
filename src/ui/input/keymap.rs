//! Which key does what.

mod file;
mod rewrite;

use super::command::{Command, USUAL_ARROWS, check_binding};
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    bindings: file::Bindings,
}

/// Whether a new key joins a command's keys or takes their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebinding {
    Add,
    Replace,
}

impl Default for Keymap {
    fn default() -> Self {
        Self { bindings: file::read(BUILT_IN[0].1).expect("the built-in keymap is valid") }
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

    /// Reads a keymap file. The optional commands that it does not name get their built-in keys.
    pub fn parse(text: &str) -> Result<Self, LineError> {
        let mut keymap = Self { bindings: file::read(text)? };
        let is_unnamed =
            |command: Command| command.is_optional() && keymap.keys(command).next().is_none();
        let mut inherited = Self::default().bindings;
        inherited.retain(|_, command| command.is_some_and(is_unnamed));
        inherited.append(&mut keymap.bindings);
        Ok(Self { bindings: inherited })
    }

    /// A letter that is not bound acts as its other case does, so that Caps Lock is harmless.
    /// Enter and Esc pause unless they are bound.
    pub fn command(&self, key: Key) -> Option<Command> {
        match self.bindings.get(&key).or_else(|| self.bindings.get(&key.other_case())) {
            Some(&command) => command,
            None => matches!(key, Key::Enter | Key::Escape).then_some(Command::Pause),
        }
    }

    /// If the stroke's key does nothing, it acts as the key that a bound modifier would have made of it,
    /// or else as the key in its place on a US keyboard.
    pub fn resolve(&self, stroke: Keystroke) -> Keystroke {
        let is_known = |key: &Key| {
            key.is_quit() || matches!(key, Key::Control(_)) || self.command(*key).is_some()
        };
        let known = [Some(stroke.key), stroke.modified].into_iter().flatten().find(is_known);
        Keystroke { key: known.or(stroke.base_layout).unwrap_or(stroke.key), ..stroke }
    }

    pub fn bound_modifiers(&self) -> impl Iterator<Item = Modifier> {
        Modifier::ALL.into_iter().filter(|&it| self.command(Key::Modifier(it)).is_some())
    }

    /// A command that only a terminal which reports modifiers can give, if there is one.
    pub fn command_with_only_modifiers(&self) -> Option<Command> {
        let mut commands = self.bound_modifiers().filter_map(|it| self.command(Key::Modifier(it)));
        commands.find(|&it| self.keys(it).all(|key| matches!(key, Key::Modifier(_))))
    }

    /// As [`pressed`](Self::pressed), while a menu is on the screen. A keymap may give Left, Right
    /// and Down any event, but there they must only move the cursor.
    pub fn pressed_in_menu(&self, stroke: Keystroke) -> Option<Command> {
        self.pressed(stroke).filter(|_| USUAL_ARROWS.iter().all(|&(arrow, _)| arrow != stroke.key))
    }

    /// The command of a fresh press. A key that the terminal repeats has none.
    pub fn pressed(&self, stroke: Keystroke) -> Option<Command> {
        self.command(stroke.key).filter(|_| stroke.action == KeyAction::Press)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.keys_of(Some(command))
    }

    fn keys_of(&self, command: Option<Command>) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |&(_, &bound)| bound == command).map(|(&key, _)| key)
    }

    /// A command's keys for the screen, with a letter that is bound in both cases shown once.
    pub fn captions(&self, command: Command, is_utf8: bool) -> Vec<String> {
        let is_twin = |key: Key| {
            key < key.other_case() && self.keys(command).any(|it| it == key.other_case())
        };
        let mut keys: Vec<Key> = self.keys(command).filter(|&key| !is_twin(key)).collect();
        // Space goes last: its name is long, so it is the one to leave out where room is short.
        keys.sort_by_key(|&key| key == Key::Char(' '));
        keys.into_iter().map(|key| key.caption(is_utf8)).collect()
    }

    /// The map with a key bound to a command, in both cases if it is a letter, or why it cannot be.
    pub fn rebound(&self, command: Command, key: Key, how: Rebinding) -> Result<Self, String> {
        check_binding(key)?;
        let mut changed = self.clone();
        if how == Rebinding::Replace {
            changed.bindings.retain(|_, bound| *bound != Some(command));
        }
        changed.bindings.extend([key, key.other_case()].map(|key| (key, Some(command))));
        Self::parse(&changed.to_string()).map_err(|_| {
            let owner = self.command(key).map_or("", Command::name);
            format!("{key} is the only key of {owner}; give that another one first")
        })
    }
}

/// A keymap file that reads back as the same map, in a fixed order.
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
