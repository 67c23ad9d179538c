//! The message at the foot of the screen, and the game events that still need their sounds.

use crate::engine::{Events, Micros};
use crate::worker::PlayerNotice;

/// A timed message stays this long, so that the player can read it in the middle of a game.
const STAYS_FOR: Micros = Micros::seconds(4);

#[derive(Default)]
pub(crate) struct Notices {
    text: Option<String>,
    /// A key that is pressed before this time does not dismiss the message.
    stays_until: Micros,
    /// Messages to print on standard error when the program ends.
    pub(crate) exit_messages: Vec<String>,
    /// The events of the game on the screen since the last frame.
    pub(crate) to_sound: Events,
    /// Whether a match with other people has just begun, which the player may not be looking at.
    pub(crate) is_bell_due: bool,
}

impl Notices {
    /// Starts with the warnings from start-up. The screen has room for two, and all are printed on
    /// quitting.
    pub(crate) fn of_warnings(warnings: Vec<String>) -> Self {
        let text = match &warnings[..] {
            [] => None,
            [_] | [_, _] => Some(warnings.join("\n")),
            [first, more @ ..] => {
                Some(format!("{first}\n{} more are printed when you quit.", more.len()))
            }
        };
        Self { text, exit_messages: warnings, ..Self::default() }
    }

    /// Shows a message until the next key.
    pub(crate) fn notify(&mut self, text: impl Into<String>) {
        (self.text, self.stays_until) = (Some(text.into()), Micros::ZERO);
    }

    pub(crate) fn show(&mut self, notice: PlayerNotice, now: Micros) {
        match notice {
            PlayerNotice::UntilKey(text) => self.notify(text),
            PlayerNotice::Timed(text) => {
                (self.text, self.stays_until) = (Some(text), now + STAYS_FOR)
            }
            PlayerNotice::Warning(text) => self.warn(text, now),
        }
    }

    /// Shows a message for some seconds and prints it again on quitting. A repeated message is
    /// ignored.
    pub(crate) fn warn(&mut self, text: String, now: Micros) {
        if !self.exit_messages.contains(&text) {
            self.exit_messages.push(text.clone());
            self.show(PlayerNotice::Timed(text), now);
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Removes a timed message whose time is up, without waiting for a key.
    pub(crate) fn expire(&mut self, now: Micros) {
        if self.stays_until > Micros::ZERO {
            self.dismiss(now);
        }
    }

    pub(crate) fn dismiss(&mut self, now: Micros) {
        self.text.take_if(|_| now >= self.stays_until);
    }
}
