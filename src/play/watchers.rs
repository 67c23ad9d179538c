//! Who may watch a player's solo games.

use crate::engine::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Watchers {
    #[default]
    Ask,
    Anyone,
    /// The games are not even listed.
    Nobody,
}

impl Named for Watchers {
    const ALL: &[Self] = &[Self::Ask, Self::Anyone, Self::Nobody];

    fn name(self) -> &'static str {
        ["ask", "anyone", "nobody"][self as usize]
    }
}
