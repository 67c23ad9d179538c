//! Keymap files: on each line some keys, `=`, and one event.
//!
//! `=` and `#` are keys too, as in `= + = PAUSE` and `x # = PAUSE`. So the sign that divides a
//! line is the first one that has keys before it and an event after it.

use super::{ALWAYS_ON, Event, Keymap, check_binding};
use crate::engine::{LineError, Named};
use crate::ui::key::Key;
use crate::ui::text::excerpt;
use std::collections::BTreeMap;
use std::fmt;

const NO_OP: &str = "NO-OP";
/// More signs than any line needs, so that one made of them is refused quickly.
const MOST_SIGNS: usize = 8;

struct Line {
    keys: Vec<Key>,
    event: Option<Event>,
}

/// The map that a file states, with the arrows, checked against the original's two rules.
pub fn read(text: &str) -> Result<Keymap, LineError> {
    let mut bindings = BTreeMap::from(ALWAYS_ON.map(|(key, event)| (key, Some(event))));
    let mut bound_on = BTreeMap::new();
    for (text, line) in text.lines().map(str::trim).zip(1..) {
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let at_line = |cause| LineError { line, cause };
        let Line { keys, event } = parse_line(text).map_err(at_line)?;
        for key in keys {
            let binding = bindings.entry(key).or_insert(None);
            let Some(event) = event else { continue };
            check_binding(key, event).map_err(at_line)?;
            let first_line = *bound_on.entry(key).or_insert(line);
            if let Some(other) = binding.replace(event).filter(|&other| other != event) {
                let (event, other) = (event.name(), other.name());
                return Err(at_line(format!(
                    "key {key} is {event} here on line {line} but {other} on line {first_line}; \
                     remove one"
                )));
            }
        }
    }
    let keymap = Keymap { bindings };
    let lacks_key = |event: &&Event| !event.is_optional() && keymap.keys(**event).next().is_none();
    let missing: Vec<_> = Event::ALL.iter().filter(lacks_key).map(|event| event.name()).collect();
    match missing.first() {
        None => Ok(keymap),
        Some(first) => Err(LineError {
            line: text.lines().count().max(1),
            cause: format!("no key for {}; add a line such as 'x = {first}'", missing.join(", ")),
        }),
    }
}

fn parse_line(text: &str) -> Result<Line, String> {
    let signs = text.match_indices('=').map(|(at, _)| at).filter(|&at| at > 0).take(MOST_SIGNS);
    let mut first_error = None;
    for at in signs {
        let read = |event| Ok(Line { keys: parse_keys(&text[..at])?, event });
        match parse_event(&text[at + 1..]).and_then(read) {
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

fn parse_event(text: &str) -> Result<Option<Event>, String> {
    let written = text.split('#').next().unwrap_or_default().trim();
    let words = written.replace(['-', '_'], " ").to_ascii_uppercase();
    match words.split_whitespace().collect::<Vec<_>>().join(" ").as_str() {
        "NO OP" | "NOOP" => Ok(None),
        "" => Err(format!("no event after '='; use one of {}", Event::names())),
        name => Event::from_name(name).map(Some).ok_or_else(|| {
            format!("'{}' is not an event; use one of {}", excerpt(written), Event::names())
        }),
    }
}

/// A keymap file that reads back as the same map, in a fixed order.
impl fmt::Display for Keymap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for event in Event::ALL.iter().copied().map(Some).chain([None]) {
            let keys: Vec<String> = self.keys_of(event).map(|key| key.to_string()).collect();
            if !keys.is_empty() {
                writeln!(f, "{:<14} = {}", keys.join(" "), event.map_or(NO_OP, Event::name))?;
            }
        }
        Ok(())
    }
}
