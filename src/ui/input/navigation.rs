//! The keys that move the cursor in menus and lists.

use super::key::{Key, KeyAction, Keystroke};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    /// Moves the cursor down by this many rows, or up if the number is negative.
    Rows(i32),
    /// Changes the selected row to its next value (1) or its previous value (-1).
    Sideways(i32),
    Select,
    Back,
}

impl Navigation {
    const PAGE: i32 = 10;
    const ALL_THE_WAY: i32 = i32::MAX / 2;

    /// Returns what a keystroke does in a menu. Only movement repeats while a key is held.
    pub(crate) fn of(stroke: Keystroke) -> Option<Self> {
        let navigation = match stroke.key {
            Key::Up | Key::Char('k') => Self::Rows(-1),
            Key::Down | Key::Char('j') => Self::Rows(1),
            Key::PageUp => Self::Rows(-Self::PAGE),
            Key::PageDown => Self::Rows(Self::PAGE),
            Key::Home => Self::Rows(-Self::ALL_THE_WAY),
            Key::End => Self::Rows(Self::ALL_THE_WAY),
            Key::Left | Key::Char('h') => Self::Sideways(-1),
            Key::Right | Key::Char('l') => Self::Sideways(1),
            Key::Enter => Self::Select,
            Key::Escape | Key::Backspace => Self::Back,
            _ => return None,
        };
        let may_repeat = matches!(navigation, Self::Rows(_) | Self::Sideways(_));
        (stroke.action == KeyAction::Press || (stroke.action == KeyAction::Repeat && may_repeat))
            .then_some(navigation)
    }
}

/// Moves an index within `0..count`. A step of one wraps around; a larger step stops at the end.
pub fn stepped(index: usize, by: i32, count: usize) -> usize {
    let (moved, count) = (index as i64 + i64::from(by), count.max(1) as i64);
    (if by.abs() == 1 { moved.rem_euclid(count) } else { moved.clamp(0, count - 1) }) as usize
}

/// Returns the choice `by` steps from `current`. An unlisted `current` counts as the first choice.
pub fn stepped_choice<T: PartialEq + Clone>(choices: &[T], current: &T, by: i32) -> T {
    let index = choices.iter().position(|choice| choice == current).unwrap_or(0);
    choices[stepped(index, by, choices.len())].clone()
}
