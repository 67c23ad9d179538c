//! What the player is told beside the scene: a line at the foot of the screen, and sounds.

use crate::engine::{Events, Micros};

/// Long enough to be read in the middle of a game.
const STAYS_FOR: Micros = Micros::seconds(4);

#[derive(Default)]
pub struct Notices {
    text: Option<String>,
    /// Before this a key does not dismiss it.
    stays_until: Micros,
    /// For standard error, once the screen is gone.
    pub exit_messages: Vec<String>,
    /// What has happened in the game on the screen since the last frame.
    pub to_sound: Events,
}

impl Notices {
    /// For what was wrong at the start. The screen has room for two, and all are printed at the end.
    pub fn of_warnings(warnings: Vec<String>) -> Self {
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
    pub fn notify(&mut self, text: impl Into<String>) {
        (self.text, self.stays_until) = (Some(text.into()), Micros::ZERO);
    }

    /// Shows a message for some seconds.
    pub fn remark(&mut self, text: String, now: Micros) {
        (self.text, self.stays_until) = (Some(text), now + STAYS_FOR);
    }

    /// Shows a message for some seconds, only once in a run, and repeats it on leaving.
    pub fn warn(&mut self, text: String, now: Micros) {
        if !self.exit_messages.contains(&text) {
            self.exit_messages.push(text.clone());
            self.remark(text, now);
        }
    }

    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub fn dismiss(&mut self, now: Micros) {
        self.text.take_if(|_| now >= self.stays_until);
    }
}
