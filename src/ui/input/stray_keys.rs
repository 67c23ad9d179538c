//! When a game ends, the player may still be pressing game keys. This filter keeps those stray keys
//! out of the initials dialog. After a pause in typing, it lets every key through.

use super::initials::Initials;
use super::key::Key;
use crate::engine::Micros;

/// A game key within this time of the dialog's opening is stray, since nobody reacts that quickly.
const REACTION_TIME: Micros = Micros::millis(250);
/// A game key within this time of the previous game key is stray.
const QUIET_TIME: Micros = Micros::millis(700);

#[derive(Clone, Debug)]
pub struct StrayKeyFilter {
    /// Game keys that arrive before this time are treated as stray.
    until: Micros,
    /// Withheld game keys that may turn out to begin a name, as `d` and `a` begin DAN.
    letters: Vec<Key>,
}

impl StrayKeyFilter {
    pub fn in_dialog(shown_at: Micros, last_game_key_at: Micros) -> Self {
        Self {
            until: (shown_at + REACTION_TIME).max(last_game_key_at + QUIET_TIME),
            letters: Vec::new(),
        }
    }

    /// Filters one key. Returns the keys for the dialog, including any withheld start of a name.
    pub fn admit(&mut self, key: Key, is_game_key: bool, now: Micros) -> Vec<Key> {
        let fits_a_name = matches!(key, Key::Char(ch) if ch.is_ascii_alphanumeric())
            && self.letters.len() < Initials::MAX_LENGTH;
        if now >= std::mem::take(&mut self.until) {
            return vec![key];
        }
        if is_game_key {
            self.until = now + QUIET_TIME;
            self.letters.extend(fits_a_name.then_some(key));
            return Vec::new();
        }
        self.letters.drain(..).filter(|_| fits_a_name).chain([key]).collect()
    }
}
