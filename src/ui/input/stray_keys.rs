//! Telling the keys that a player is still pressing for a game that has ended from those that are
//! meant for the initials dialog. Once the keyboard has been quiet, every key is meant.

use super::initials::Initials;
use super::key::Key;
use crate::engine::Micros;

/// Nobody reacts to the dialog sooner than this, so a game key cannot be an answer to it.
const REACTION_TIME: Micros = Micros::millis(250);
/// After a game key, the keyboard must be quiet for this long.
const QUIET: Micros = Micros::millis(700);

#[derive(Clone, Debug)]
pub struct StrayKeys {
    /// A game key that comes before this is a stray one.
    until: Micros,
    /// Game keys that may yet prove to be the start of a name, as `d` and `a` are of DAN.
    letters: Vec<Key>,
}

impl StrayKeys {
    pub fn in_dialog(shown_at: Micros, last_game_key_at: Micros) -> Self {
        Self {
            until: (shown_at + REACTION_TIME).max(last_game_key_at + QUIET),
            letters: Vec::new(),
        }
    }

    /// Takes a key in the dialog, and returns the keys that the dialog is to act on.
    pub fn admit(&mut self, key: Key, is_game_key: bool, now: Micros) -> Vec<Key> {
        let is_letter = matches!(key, Key::Char(ch) if ch.is_ascii_alphanumeric());
        if now >= std::mem::take(&mut self.until) {
            return vec![key];
        }
        if is_game_key {
            self.until = now + QUIET;
            self.letters
                .extend(Some(key).filter(|_| is_letter && self.letters.len() < Initials::MOST));
            return Vec::new();
        }
        let begins_a_name = is_letter && self.letters.len() < Initials::MOST;
        self.letters.drain(..).filter(|_| begins_a_name).chain([key]).collect()
    }
}
