//! The question that is asked before a game is given up. No key that plays the game can answer yes.

use super::choice_list::ChoiceList;
use super::command::Command;
use super::key::{Key, KeyAction, Keystroke};
use super::keymap::Keymap;
use crate::engine::Named;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum GiveUpAnswer {
    #[strum(serialize = "No, keep it")]
    No,
    #[strum(serialize = "Yes, start anew")]
    Yes,
}

impl GiveUpAnswer {
    /// Returns the answer for a press of `y` or `n`, unless the keymap binds that letter.
    pub(crate) fn by_letter(stroke: Keystroke, keymap: &Keymap) -> Option<Self> {
        let is_free = stroke.action == KeyAction::Press && keymap.command(stroke.key).is_none();
        match stroke.key {
            Key::Char('y' | 'Y') if is_free => Some(Self::Yes),
            Key::Char('n' | 'N') if is_free => Some(Self::No),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GiveUpQuestion(pub(crate) ChoiceList<GiveUpAnswer>);

impl Default for GiveUpQuestion {
    fn default() -> Self {
        Self(ChoiceList::of(GiveUpAnswer::ALL))
    }
}

impl GiveUpQuestion {
    pub fn key(&mut self, stroke: Keystroke, keymap: &Keymap) -> Option<GiveUpAnswer> {
        let resumes =
            keymap.pressed_in_menu(stroke) == Some(Command::Pause) && stroke.key != Key::Enter;
        let answer =
            GiveUpAnswer::by_letter(stroke, keymap).or(resumes.then_some(GiveUpAnswer::No));
        answer.or_else(|| self.0.key(stroke, GiveUpAnswer::No))
    }
}
