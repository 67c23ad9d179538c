//! This module maps the keys of the player's layout to the same positions on a US keyboard.

use std::collections::BTreeMap;

const US_PLAIN: &str = "`1234567890-=[]\\;',./";
const US_SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";
const RUSSIAN: &str = "йцукенгшщзхъфывапролджэячсмитьбю";
const US_UNDER_RUSSIAN: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";

/// The US positions that the terminal has reported. It reports them only during a game, so they are
/// remembered for the menus. An unreported Cyrillic letter is looked up in the Russian layout.
#[derive(Default)]
pub(crate) struct KeyPositions(BTreeMap<char, char>);

impl KeyPositions {
    /// Remembers a key's US position. ASCII keys are skipped, since menus use them as typed.
    pub(crate) fn learn(&mut self, ch: char, us_key: char) {
        if !ch.is_ascii() {
            self.0.insert(ch, us_key);
        }
    }

    /// Returns the character that the key for `ch` would type on a US keyboard.
    pub(crate) fn on_us_keyboard(&self, ch: char) -> Option<char> {
        let lower = ch.to_lowercase().next()?;
        let us_key = self.0.get(&lower).copied().or(translate(lower, RUSSIAN, US_UNDER_RUSSIAN))?;
        Some(if lower == ch { us_key } else { shifted_on_us_keyboard(us_key) })
    }
}

pub(crate) fn shifted_on_us_keyboard(ch: char) -> char {
    translate(ch, US_PLAIN, US_SHIFTED).unwrap_or(ch.to_ascii_uppercase())
}

fn translate(ch: char, from: &str, to: &str) -> Option<char> {
    from.chars().zip(to.chars()).find_map(|(known, other)| (known == ch).then_some(other))
}
