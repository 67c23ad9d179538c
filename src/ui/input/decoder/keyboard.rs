//! This module decodes CSI key sequences, including those of the kitty keyboard protocol.
//!
//! Whenever the game turns that protocol on or off, it also queries the protocol's flags. The reply
//! arrives in order with the keys, so it shows exactly which keys will have a release reported.

use super::codes::{kitty_key, lettered_key, numbered_key};
use super::layout::{KeyPositions, shifted_on_us_keyboard};
use crate::ui::input::key::{Key, KeyAction, Keystroke, Modifier};
use vte::Params;

const REPORT_EVENT_TYPES: u16 = 2;
const REPORT_ALL_KEYS: u16 = 8;

const SHIFT: u16 = 1;
const ALT: u16 = 2;
const CONTROL: u16 = 4;
const CAPS_AND_NUM_LOCK: u16 = 64 | 128;

fn bit_of(modifier: Modifier) -> u16 {
    match modifier {
        Modifier::Shift => SHIFT,
        Modifier::Alt => ALT,
        Modifier::Ctrl => CONTROL,
    }
}

#[derive(Default)]
pub(crate) struct KeyboardProtocol {
    /// The kitty protocol flags that the terminal last reported, or None if it has reported none.
    flags: Option<u16>,
    /// The keys that have been pressed and whose release has not yet been reported.
    down: Vec<Key>,
    positions: KeyPositions,
    /// The modifiers that the keymap binds, as bits of the kitty protocol's modifier field.
    bound_modifiers: u16,
}

impl KeyboardProtocol {
    /// This limit keeps a terminal that never sends releases from filling memory.
    const MAX_KEYS_DOWN: usize = 32;

    pub(crate) fn bind_modifiers(&mut self, modifiers: impl Iterator<Item = Modifier>) {
        self.bound_modifiers = modifiers.map(bit_of).sum();
    }

    pub(crate) fn sends_releases(&self) -> bool {
        self.flags.is_some_and(|flags| flags & REPORT_EVENT_TYPES != 0)
    }

    pub(crate) fn encodes_esc(&self) -> bool {
        self.flags.is_some_and(|flags| flags & REPORT_ALL_KEYS != 0)
    }

    /// Stores the flags. If releases are now off, returns a release for each key that is down.
    pub(crate) fn set_flags(&mut self, flags: u16) -> impl Iterator<Item = Keystroke> {
        self.flags = Some(flags);
        let still_down = if self.sends_releases() { self.down.len() } else { 0 };
        self.down.drain(still_down..).map(|key| Keystroke {
            action: KeyAction::Release,
            physical: Some(key),
            ..Keystroke::tap(key)
        })
    }

    /// Builds the keystroke for a key that arrived as plain bytes, and so has no release.
    pub(crate) fn tap(&self, key: Key) -> Keystroke {
        let us_key = match key {
            Key::Char(ch) if self.flags.is_some() => self.positions.on_us_keyboard(ch),
            _ => None,
        };
        Keystroke { base_layout: us_key.map(Key::Char), ..Keystroke::tap(key) }
    }

    pub(crate) fn stroke(&mut self, params: &Params, end: char) -> Option<Keystroke> {
        let sequence = KeySequence::parse(params, end)?;
        let KeySequence { physical, action, modifiers, us_key, text, .. } = sequence;
        match (physical, us_key) {
            (Key::Char(ch), Some(us_key)) => self.positions.learn(ch, us_key),
            (Key::Modifier(it), _) if self.bound_modifiers & bit_of(it) == 0 => return None,
            _ => {}
        }
        let modified = sequence.key_with(modifiers, text);
        let unbound = modifiers & !self.bound_modifiers;
        let key = if unbound == modifiers || modified == Some(Key::Control('c')) {
            modified?
        } else {
            sequence.key_with(unbound, None)?
        };
        let base_layout = match unbound {
            0 => us_key,
            SHIFT => us_key.map(shifted_on_us_keyboard),
            _ => None,
        };
        self.track_key_down(physical, action);
        Some(Keystroke {
            key,
            action,
            physical: self.sends_releases().then_some(physical),
            base_layout: base_layout.map(Key::Char).filter(|&base| base != key),
            modified: modified.filter(|&modified| modified != key),
        })
    }

    fn track_key_down(&mut self, key: Key, action: KeyAction) {
        self.down.retain(|&down| down != key);
        let awaits_release = action != KeyAction::Release && self.sends_releases();
        if awaits_release && self.down.len() < Self::MAX_KEYS_DOWN {
            self.down.push(key);
        }
    }
}

/// A parsed `CSI code:shifted:base ; modifiers:action ; text END`. Older terminals omit some parts.
struct KeySequence {
    physical: Key,
    shifted: Option<Key>,
    us_key: Option<char>,
    modifiers: u16,
    action: KeyAction,
    text: Option<Key>,
}

impl KeySequence {
    fn parse(params: &Params, end: char) -> Option<Self> {
        let param = |index, part| params.iter().nth(index)?.get(part).copied().filter(|&n| n > 0);
        Some(Self {
            physical: match end {
                'u' => kitty_key(param(0, 0)?)?,
                '~' => numbered_key(param(0, 0)?)?,
                _ => lettered_key(end).filter(|_| param(0, 0).unwrap_or(1) == 1)?,
            },
            shifted: param(0, 1).and_then(kitty_key),
            us_key: param(0, 2).and_then(|code| u8::try_from(code).ok()).map(char::from),
            modifiers: (param(1, 0).unwrap_or(1) - 1) & !CAPS_AND_NUM_LOCK,
            action: match param(1, 1) {
                Some(2) => KeyAction::Repeat,
                Some(3) => KeyAction::Release,
                _ => KeyAction::Press,
            },
            text: param(2, 0).and_then(kitty_key),
        })
    }

    /// Returns the key with these modifiers applied, or None if the game ignores that combination.
    fn key_with(&self, modifiers: u16, text: Option<Key>) -> Option<Key> {
        Some(match (modifiers, self.physical) {
            (_, key) if matches!(key, Key::Modifier(_)) || self.action == KeyAction::Release => key,
            (0, key) => text.unwrap_or(key),
            (SHIFT, key) => text.or(self.shifted).unwrap_or(key.other_case()),
            // Ctrl goes by the typed letter, as Dvorak needs, unless that letter is not ASCII.
            (CONTROL, Key::Char(ch)) if ch.is_ascii() => Key::Control(ch),
            (CONTROL, Key::Char(ch)) => Key::Control(self.us_key.unwrap_or(ch)),
            _ => return None,
        })
    }
}
