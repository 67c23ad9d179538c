//! The text field for a player's initials. The first letter or digit typed replaces the suggestion.

use super::key::Key;

#[derive(Clone, Debug)]
pub struct Initials {
    text: String,
    is_edited: bool,
}

impl Initials {
    pub(crate) const MAX_LENGTH: usize = 3;

    pub fn suggesting(name: &str) -> Self {
        let text = name.chars().filter(char::is_ascii_alphanumeric).take(Self::MAX_LENGTH);
        Self { text: text.collect::<String>().to_ascii_uppercase(), is_edited: false }
    }

    pub(crate) fn typed(&self) -> &str {
        &self.text
    }

    pub fn text(&self) -> &str {
        if self.text.is_empty() { "???" } else { &self.text }
    }

    pub fn edit(&mut self, key: Key) {
        match key {
            Key::Backspace | Key::Delete => _ = self.text.pop(),
            Key::Char(ch) if ch.is_ascii_alphanumeric() => {
                if !self.is_edited {
                    self.text.clear();
                }
                if self.text.len() < Self::MAX_LENGTH {
                    self.text.push(ch.to_ascii_uppercase());
                }
            }
            _ => return,
        }
        self.is_edited = true;
    }
}
