//! The parser for keymap files. Each line has some keys, an `=` sign, and one command name.
//!
//! `=` and `#` are keys too, as in `= + = PAUSE` and `x # = PAUSE`. So a line's separator is the
//! first `=` that has valid keys before it and a valid command after it.

use crate::text::{LineError, content_lines, excerpt};
use crate::ui::input::command::{Command, DEFAULT_ARROWS, check_binding};
use crate::ui::input::key::Key;
use std::collections::BTreeMap;

/// The command of each key. A key maps to None if the file binds it to `NO-OP`.
pub(crate) type Bindings = BTreeMap<Key, Option<Command>>;

/// Only this many `=` signs are tried as the separator, so that a line full of them fails quickly.
const MAX_EQUALS_SIGNS: usize = 8;

/// How much of the keyboard a keymap is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyboardUse {
    Whole,
    /// Another player has the other keys, so the keymap gets no key that its file does not name.
    Shared,
}

impl KeyboardUse {
    pub(super) fn requires(self, command: Command) -> bool {
        !command.is_optional() && (self == Self::Whole || matches!(command, Command::Play(_)))
    }

    pub(super) fn default_arrows(self) -> &'static [(Key, Command)] {
        if self == Self::Whole { &DEFAULT_ARROWS } else { &[] }
    }
}

pub(crate) struct Binding {
    pub(crate) keys: Vec<Key>,
    pub(crate) command: Option<Command>,
    /// The byte offset of the `=` that separates the keys from the command.
    pub(crate) equals_at: usize,
}

/// Parses a file and adds the default arrow keys. As in the C game, it is an error for a key to
/// have two commands, or for a required command to have no key.
pub(crate) fn read(text: &str, keyboard: KeyboardUse) -> Result<Bindings, LineError> {
    let mut bindings = Bindings::new();
    let mut bound_on = BTreeMap::new();
    for (text, line) in content_lines(text) {
        let at_line = |cause| LineError { line, cause };
        let Binding { keys, command, .. } = parse_line(text).map_err(at_line)?;
        for key in keys {
            let binding = bindings.entry(key).or_insert(None);
            let Some(command) = command else { continue };
            check_binding(key).map_err(at_line)?;
            let first_line = *bound_on.entry(key).or_insert(line);
            if let Some(other) = binding.replace(command).filter(|&other| other != command) {
                let (command, other) = (command.name(), other.name());
                return Err(at_line(format!(
                    "key {key} is {command} here on line {line} but {other} on line {first_line}; \
                     remove one"
                )));
            }
        }
    }
    for &(key, command) in keyboard.default_arrows() {
        bindings.entry(key).or_default().get_or_insert(command);
    }
    let is_bound = |command| bindings.values().any(|&bound| bound == Some(command));
    let required = Command::all().into_iter().filter(|&it| keyboard.requires(it));
    let missing: Vec<_> = required.filter(|&it| !is_bound(it)).map(Command::name).collect();
    match missing.first() {
        None => Ok(bindings),
        Some(first) => Err(LineError {
            line: text.lines().count().max(1),
            cause: format!("no key for {}; add a line such as 'x = {first}'", missing.join(", ")),
        }),
    }
}

pub(crate) fn parse_line(text: &str) -> Result<Binding, String> {
    let signs =
        text.match_indices('=').map(|(at, _)| at).filter(|&at| at > 0).take(MAX_EQUALS_SIGNS);
    let mut first_error = None;
    for at in signs {
        let read = |command| Ok(Binding { keys: parse_keys(&text[..at])?, command, equals_at: at });
        match parse_command(&text[at + 1..]).and_then(read) {
            Ok(line) => return Ok(line),
            Err(cause) => _ = first_error.get_or_insert(cause),
        }
    }
    let fault = if text.starts_with('=') { "no key before '='" } else { "no '='" };
    Err(first_error
        .unwrap_or_else(|| format!("{fault} in '{}'; write KEY ... = EVENT", excerpt(text))))
}

fn parse_keys(text: &str) -> Result<Vec<Key>, String> {
    let unknown = |word| {
        let word = excerpt(word);
        format!("'{word}' is not a key; use single characters, or names such as SPACE, UP and F1")
    };
    text.split_whitespace().map(|word| Key::parse(word).ok_or_else(|| unknown(word))).collect()
}

fn parse_command(text: &str) -> Result<Option<Command>, String> {
    let names = || Command::all().map(Command::name).join(", ");
    let written = text.split('#').next().unwrap_or_default().trim();
    let words = written.replace(['-', '_'], " ").to_ascii_uppercase();
    match words.split_whitespace().collect::<Vec<_>>().join(" ").as_str() {
        "NO OP" | "NOOP" => Ok(None),
        "" => Err(format!("no event after '='; use one of {}", names())),
        name => match Command::all().into_iter().find(|it| it.name() == name) {
            None => Err(format!("'{}' is not an event; use one of {}", excerpt(written), names())),
            command => Ok(command),
        },
    }
}
