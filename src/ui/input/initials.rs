//! Typing initials: up to three letters or digits, which replace those that are offered.

use super::command::Command;
use super::key::Key;

#[derive(Clone, Debug)]
enum Offer {
    /// Made from the login, so there is nothing to lose.
    Suggested,
    /// The player's own. Game keys may be pressed out of habit, so they are held back until some
    /// other letter shows that a name is being typed.
    Own {
        held_back: String,
    },
    Replaced,
}

#[derive(Clone, Debug)]
pub struct Initials {
    text: String,
    offer: Offer,
}

impl Initials {
    pub const MOST: usize = 3;

    pub fn suggesting(name: &str) -> Self {
        let text = name.chars().filter(char::is_ascii_alphanumeric).take(Self::MOST);
        Self { text: text.collect::<String>().to_ascii_uppercase(), offer: Offer::Suggested }
    }

    pub fn own(initials: &str) -> Self {
        Self { offer: Offer::Own { held_back: String::new() }, ..Self::suggesting(initials) }
    }

    pub fn typed(&self) -> &str {
        &self.text
    }

    pub fn text(&self) -> &str {
        if self.text.is_empty() { "???" } else { &self.text }
    }

    /// `command` is what the key did in the game that has just ended.
    pub fn edit(&mut self, key: Key, command: Option<Command>) {
        let letter = match key {
            Key::Char(mark) if mark.is_ascii_alphanumeric() => mark.to_ascii_uppercase(),
            Key::Backspace | Key::Delete => {
                self.text.pop();
                self.offer = Offer::Replaced;
                return;
            }
            _ => return,
        };
        match &mut self.offer {
            Offer::Own { held_back } if command.is_some() => {
                return held_back.push(letter);
            }
            Offer::Own { held_back } => {
                let could_begin_a_name = held_back.len() < Self::MOST;
                self.text =
                    if could_begin_a_name { std::mem::take(held_back) } else { String::new() };
            }
            Offer::Suggested => self.text.clear(),
            Offer::Replaced => {}
        }
        self.offer = Offer::Replaced;
        if self.text.len() < Self::MOST {
            self.text.push(letter);
        }
    }
}
