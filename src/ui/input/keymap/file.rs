//! Keymap files: on each line some keys, `=`, and one event.
//!
//! `=` and `#` are keys too, as in `= + = PAUSE` and `x # = PAUSE`. So the sign that divides a
//! line is the first one that has keys before it and an event after it.

use crate::text::{LineError, content_lines, excerpt};
use crate::ui::input::command::{Command, USUAL_ARROWS, check_binding};
use crate::ui::input::key::Key;
use std::collections::BTreeMap;

/// A key with no command has been named as `NO-OP`.
pub type Bindings = BTreeMap<Key, Option<Command>>;

/// More signs than any line needs, so that one made of them is refused quickly.
const MOST_SIGNS: usize = 8;

pub struct Binding {
    pub keys: Vec<Key>,
    pub command: Option<Command>,
    /// Where the sign that divides the line is.
    pub sign: usize,
}

/// The map that a file states, with the arrows, checked against the original's two rules.
pub fn read(text: &str) -> Result<Bindings, LineError> {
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
    for (key, command) in USUAL_ARROWS {
        bindings.entry(key).or_default().get_or_insert(command);
    }
    let lacks_key = |command: &&Command| {
        !command.is_optional() && !bindings.values().any(|it| *it == Some(**command))
    };
    let missing: Vec<_> =
        Command::all().iter().filter(lacks_key).map(|command| command.name()).collect();
    match missing.first() {
        None => Ok(bindings),
        Some(first) => Err(LineError {
            line: text.lines().count().max(1),
            cause: format!("no key for {}; add a line such as 'x = {first}'", missing.join(", ")),
        }),
    }
}

pub fn parse_line(text: &str) -> Result<Binding, String> {
    let signs = text.match_indices('=').map(|(at, _)| at).filter(|&at| at > 0).take(MOST_SIGNS);
    let mut first_error = None;
    for at in signs {
        let read = |command| Ok(Binding { keys: parse_keys(&text[..at])?, command, sign: at });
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
        name => {
            Command::all().into_iter().find(|it| it.name() == name).map(Some).ok_or_else(|| {
                format!("'{}' is not an event; use one of {}", excerpt(written), names())
            })
        }
    }
}
