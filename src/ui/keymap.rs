//! Which key does what.

mod file;

use super::key::{Key, Motion, Stroke};
use crate::engine::{Input, LineError, Named};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// One that steers the piece.
    Play(Input),
    Pause,
    Reset,
    Hint,
    Mute,
}

impl Named for Event {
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
        Self::Play(Input::LeftWall),
        Self::Play(Input::RightWall),
        Self::Play(Input::SonicDrop),
        Self::Hint,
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
            Self::Play(Input::LeftWall) => "LEFT WALL",
            Self::Play(Input::RightWall) => "RIGHT WALL",
            Self::Play(Input::SonicDrop) => "SONIC DROP",
            Self::Play(Input::Garbage(_) | Input::Win | Input::GiveUp) => "NO-OP",
            Self::Pause => "PAUSE",
            Self::Reset => "RESET",
            Self::Hint => "HINT",
            Self::Mute => "MUTE",
        }
    }
}

impl Event {
    const REQUIRED: usize = 8;

    pub fn is_optional(self) -> bool {
        !Self::ALL[..Self::REQUIRED].contains(&self)
    }
}

/// These keys do this under every keymap.
const ALWAYS_ON: [(Key, Event); 3] = [
    (Key::Left, Event::Play(Input::Left)),
    (Key::Right, Event::Play(Input::Right)),
    (Key::Down, Event::Play(Input::SoftDrop)),
];

const BUILT_IN: [(&str, &str); 5] = [
    ("default", include_str!("../../keymaps/default")),
    ("example", include_str!("../../keymaps/example")),
    ("vi", include_str!("../../keymaps/vi")),
    ("wasd", include_str!("../../keymaps/wasd")),
    ("guideline", include_str!("../../keymaps/guideline")),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    /// A key with no event has been named as `NO-OP`.
    bindings: BTreeMap<Key, Option<Event>>,
}

/// Whether a new key joins an event's keys or takes their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebinding {
    Add,
    Replace,
}

impl Default for Keymap {
    fn default() -> Self {
        file::read(BUILT_IN[0].1).expect("the built-in keymap is valid")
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

    /// Reads a keymap file. The optional events that it does not name get their built-in keys.
    pub fn parse(text: &str) -> Result<Self, LineError> {
        let mut keymap = file::read(text)?;
        let is_unnamed = |event: Event| event.is_optional() && keymap.keys(event).next().is_none();
        let mut inherited = Self::default().bindings;
        inherited.retain(|_, event| event.is_some_and(is_unnamed));
        inherited.append(&mut keymap.bindings);
        Ok(Self { bindings: inherited })
    }

    /// A letter that is not bound acts as its other case does, so that Caps Lock is harmless.
    pub fn event(&self, key: Key) -> Option<Event> {
        match self.bindings.get(&key).or_else(|| self.bindings.get(&key.other_case())) {
            Some(&event) => event,
            None => (key == Key::Enter).then_some(Event::Pause),
        }
    }

    /// The event of a fresh press. A key that the terminal repeats has none.
    pub fn pressed(&self, stroke: Stroke) -> Option<Event> {
        self.event(stroke.key).filter(|_| stroke.motion == Motion::Press)
    }

    pub fn keys(&self, event: Event) -> impl Iterator<Item = Key> {
        self.keys_of(Some(event))
    }

    fn keys_of(&self, event: Option<Event>) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |&(_, &bound)| bound == event).map(|(&key, _)| key)
    }

    /// An event's keys for the screen, with a letter that is bound in both cases shown once.
    pub fn captions(&self, event: Event, is_utf8: bool) -> Vec<String> {
        let is_twin =
            |key: Key| key < key.other_case() && self.keys(event).any(|it| it == key.other_case());
        let mut keys: Vec<Key> = self.keys(event).filter(|&key| !is_twin(key)).collect();
        // Its name is long, so it is the one to leave out where room is short.
        keys.sort_by_key(|&key| key == Key::Char(' '));
        keys.into_iter().map(|key| key.caption(is_utf8)).collect()
    }

    /// The map with a key bound to an event, in both cases if it is a letter, or why it cannot be.
    pub fn rebound(&self, event: Event, key: Key, how: Rebinding) -> Result<Self, String> {
        check_binding(key, event)?;
        let mut changed = self.clone();
        if how == Rebinding::Replace {
            changed.bindings.retain(|_, bound| *bound != Some(event));
        }
        changed.bindings.extend([key, key.other_case()].map(|key| (key, Some(event))));
        Self::parse(&changed.to_string()).map_err(|_| {
            let owner = self.event(key).map_or("", Event::name);
            format!("{key} is the only key of {owner}; give that another one first")
        })
    }
}

fn check_binding(key: Key, event: Event) -> Result<(), String> {
    let fixed = ALWAYS_ON.into_iter().find(|&(always, does)| always == key && does != event);
    match (key, fixed) {
        (_, Some((_, does))) => {
            Err(format!("the {key} arrow is always {}; pick another key", does.name()))
        }
        (Key::Control(_), _) => Err(format!("{key} cannot be bound; pick another key")),
        _ if key.is_quit() => Err(format!("{key} always quits; pick another key")),
        _ => Ok(()),
    }
}
