//! Where the keys of the player's layout are on a US keyboard.

use std::collections::BTreeMap;

const US_PLAIN: &str = "`1234567890-=[]\\;',./";
const US_SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";
const RUSSIAN: &str = "йцукенгшщзхъфывапролджэячсмитьбю";
const US_UNDER_RUSSIAN: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";

/// The terminal names a key's place only during a game. This remembers it for the pause and the
/// menus, and takes a Cyrillic letter that it has not been told about to be where Russian has it.
#[derive(Default)]
pub struct KeyPositions(BTreeMap<char, char>);

impl KeyPositions {
    /// Latin letters are left out, because the menus have their own uses for them.
    pub fn learn(&mut self, ch: char, place: char) {
        if !ch.is_ascii() {
            self.0.insert(ch, place);
        }
    }

    /// What the key that typed this would have typed on a US keyboard.
    pub fn on_us_keyboard(&self, ch: char) -> Option<char> {
        let small = ch.to_lowercase().next()?;
        let place = self.0.get(&small).copied().or(translate(small, RUSSIAN, US_UNDER_RUSSIAN))?;
        Some(if small == ch { place } else { shifted_on_us_keyboard(place) })
    }
}

pub fn shifted_on_us_keyboard(ch: char) -> char {
    translate(ch, US_PLAIN, US_SHIFTED).unwrap_or(ch.to_ascii_uppercase())
}

fn translate(ch: char, from: &str, to: &str) -> Option<char> {
    from.chars().zip(to.chars()).find_map(|(known, other)| (known == ch).then_some(other))
}
