//! Moving about in menus and lists.

use super::key::{Key, KeyAction, Keystroke};

/// What a key means in a menu or a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    /// Down the list by this many rows, or up.
    Rows(i32),
    /// On to the next value, or back by one.
    Sideways(i32),
    Select,
    Back,
}

impl Navigation {
    const PAGE: i32 = 10;
    const ALL_THE_WAY: i32 = i32::MAX / 2;

    /// A held key scrolls, but does not select or go back again.
    pub fn of(stroke: Keystroke) -> Option<Self> {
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

/// An index moved within `count` choices. Single steps wrap round; larger ones stop at the ends.
pub fn stepped(index: usize, by: i32, count: usize) -> usize {
    let (moved, count) = (index as i64 + i64::from(by), count.max(1) as i64);
    (if by.abs() == 1 { moved.rem_euclid(count) } else { moved.clamp(0, count - 1) }) as usize
}

/// The choice that is `by` steps on from the current one, or from the first if that is not listed.
pub fn stepped_choice<T: PartialEq + Clone>(choices: &[T], current: &T, by: i32) -> T {
    let index = choices.iter().position(|choice| choice == current).unwrap_or(0);
    choices[stepped(index, by, choices.len())].clone()
}
