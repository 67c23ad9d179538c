//! Asking before a game is given up. No key that is used in play can answer yes.

use super::chooser::Chooser;
use super::command::Command;
use super::key::{Key, Motion, Stroke};
use super::keymap::Keymap;
use crate::engine::Named;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Answer {
    #[strum(serialize = "No, keep it")]
    No,
    #[strum(serialize = "Yes, start anew")]
    Yes,
}

impl Answer {
    /// `y` or `n`, unless the keymap has a use for it.
    pub fn by_letter(stroke: Stroke, keymap: &Keymap) -> Option<Self> {
        let is_free = stroke.motion == Motion::Press && keymap.command(stroke.key).is_none();
        match stroke.key {
            Key::Char('y' | 'Y') if is_free => Some(Self::Yes),
            Key::Char('n' | 'N') if is_free => Some(Self::No),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Question(pub Chooser<Answer>);

impl Default for Question {
    fn default() -> Self {
        Self(Chooser::of(Answer::ALL))
    }
}

impl Question {
    pub fn key(&mut self, stroke: Stroke, keymap: &Keymap) -> Option<Answer> {
        let resumes =
            keymap.pressed_in_menu(stroke) == Some(Command::Pause) && stroke.key != Key::Enter;
        let answer = Answer::by_letter(stroke, keymap).or(resumes.then_some(Answer::No));
        answer.or_else(|| self.0.key(stroke, Answer::No))
    }
}
