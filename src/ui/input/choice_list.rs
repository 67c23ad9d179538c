//! A short menu of fixed choices, such as the pause menu.

use super::key::Keystroke;
use super::navigation::{Navigation, stepped_choice};
use crate::engine::Named;

#[derive(Clone, Copy, Debug)]
pub struct ChoiceList<T: 'static> {
    pub(crate) choices: &'static [T],
    pub(crate) selected: T,
}

impl<T: Named> ChoiceList<T> {
    pub fn of(choices: &'static [T]) -> Self {
        Self { choices, selected: choices[0] }
    }

    /// Moves the cursor, or returns the choice that was made. Esc and Backspace choose `on_back`.
    pub fn key(&mut self, stroke: Keystroke, on_back: T) -> Option<T> {
        match Navigation::of(stroke)? {
            Navigation::Rows(by) => {
                self.selected = stepped_choice(self.choices, &self.selected, by)
            }
            Navigation::Select => return Some(self.selected),
            Navigation::Back => return Some(on_back),
            Navigation::Sideways(_) => {}
        }
        None
    }
}
