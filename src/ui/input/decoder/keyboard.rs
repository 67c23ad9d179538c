//! Key sequences, in the form that the kitty keyboard protocol extends.
//!
//! The program turns the protocol on and off, and asks for its flags each time. The answer comes in
//! order with the keys, so it marks exactly which of them will have their release reported.

use super::codes::{coded_key, lettered_key, numbered_key};
use super::layout::{KeyPositions, shifted_on_us_keyboard};
use crate::ui::input::key::{Key, KeyAction, Keystroke, Modifier};
use vte::Params;

const REPORTS_MOTION: u16 = 2;
const CODES_EVERY_KEY: u16 = 8;

const SHIFT: u16 = 1;
const ALT: u16 = 2;
const CONTROL: u16 = 4;
const LOCKS: u16 = 64 | 128;

fn bit_of(modifier: Modifier) -> u16 {
    match modifier {
        Modifier::Shift => SHIFT,
        Modifier::Alt => ALT,
        Modifier::Ctrl => CONTROL,
    }
}

#[derive(Default)]
pub struct Keyboard {
    /// The last answer, from a terminal that speaks the protocol.
    flags: Option<u16>,
    /// The keys whose release is still to come.
    down: Vec<Key>,
    places: KeyPositions,
    /// The modifiers that the keymap binds to events, as bits of the kitty protocol's modifier field.
    bound_modifiers: u16,
}

impl Keyboard {
    /// More keys than a player has fingers, so a terminal that forgets releases cannot fill memory.
    const MOST_DOWN: usize = 32;

    pub fn bind_modifiers(&mut self, modifiers: impl Iterator<Item = Modifier>) {
        self.bound_modifiers = modifiers.map(bit_of).sum();
    }

    pub fn sends_releases(&self) -> bool {
        self.has_flag(REPORTS_MOTION)
    }

    pub fn has_code_for_esc(&self) -> bool {
        self.has_flag(CODES_EVERY_KEY)
    }

    fn has_flag(&self, flag: u16) -> bool {
        self.flags.is_some_and(|flags| flags & flag != 0)
    }

    /// Returns the releases that the terminal will now never send.
    pub fn set_flags(&mut self, flags: u16) -> impl Iterator<Item = Keystroke> {
        self.flags = Some(flags);
        let still_down = if self.sends_releases() { self.down.len() } else { 0 };
        self.down.drain(still_down..).map(|key| Keystroke {
            action: KeyAction::Release,
            physical: Some(key),
            ..Keystroke::tap(key)
        })
    }

    /// A key that came as plain bytes.
    pub fn tap(&self, key: Key) -> Keystroke {
        let place = match key {
            Key::Char(ch) if self.flags.is_some() => self.places.on_us_keyboard(ch),
            _ => None,
        };
        Keystroke { base_layout: place.map(Key::Char), ..Keystroke::tap(key) }
    }

    /// `CSI code:shifted:base ; modifiers:action ; text END`, of which older terminals send a part.
    pub fn stroke(&mut self, params: &Params, end: char) -> Option<Keystroke> {
        let param = |index, part| params.iter().nth(index)?.get(part).copied().filter(|&n| n > 0);
        let physical = match end {
            'u' => coded_key(param(0, 0)?)?,
            '~' => numbered_key(param(0, 0)?)?,
            _ => lettered_key(end).filter(|_| param(0, 0).unwrap_or(1) == 1)?,
        };
        let action = match param(1, 1) {
            Some(2) => KeyAction::Repeat,
            Some(3) => KeyAction::Release,
            _ => KeyAction::Press,
        };
        let modifiers = (param(1, 0).unwrap_or(1) - 1) & !LOCKS;
        let text = param(2, 0).and_then(coded_key);
        let place = param(0, 2).and_then(|code| u8::try_from(code).ok()).map(char::from);
        if let (Key::Char(ch), Some(place)) = (physical, place) {
            self.places.learn(ch, place);
        }
        let key_under = |modifiers, text: Option<Key>| match (modifiers, physical) {
            (_, Key::Modifier(it)) => (self.bound_modifiers & bit_of(it) != 0).then_some(physical),
            _ if action == KeyAction::Release => Some(physical),
            (0, _) => Some(text.unwrap_or(physical)),
            (SHIFT, _) => text.or(param(0, 1).and_then(coded_key)).or(Some(physical.other_case())),
            // On a Dvorak keyboard Ctrl-C is where the C is, so a Latin letter keeps its meaning.
            (CONTROL, Key::Char(ch)) => {
                Some(Key::Control(place.filter(|_| !ch.is_ascii()).unwrap_or(ch)))
            }
            _ => None,
        };
        let modified = key_under(modifiers, text);
        let (modifiers, bound) =
            (modifiers & !self.bound_modifiers, modifiers & self.bound_modifiers);
        let key = if bound == 0 || modified == Some(Key::Control('c')) {
            modified?
        } else {
            key_under(modifiers, None)?
        };
        let base_layout = match modifiers {
            0 => place,
            SHIFT => place.map(shifted_on_us_keyboard),
            _ => None,
        };
        self.follow(physical, action);
        Some(Keystroke {
            key,
            action,
            physical: self.sends_releases().then_some(physical),
            base_layout: base_layout.map(Key::Char).filter(|&base| base != key),
            modified: modified.filter(|&modified| modified != key),
        })
    }

    fn follow(&mut self, key: Key, action: KeyAction) {
        self.down.retain(|&down| down != key);
        if action != KeyAction::Release
            && self.sends_releases()
            && self.down.len() < Self::MOST_DOWN
        {
            self.down.push(key);
        }
    }
}
