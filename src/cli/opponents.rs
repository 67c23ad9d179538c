//! The value of `--versus`: a list of users and bots.

use crate::engine::Named;
use crate::person;
use crate::play::versus::{MAX_SEATS, Strength};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opponents {
    pub users: Vec<String>,
    pub bots: Vec<Strength>,
}

impl Opponents {
    /// Reads names that are separated by commas or spaces.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut opponents = Self::default();
        for name in text.split([',', ' ']).filter(|name| !name.is_empty()) {
            match Strength::from_name(name) {
                Some(strength) => opponents.bots.push(strength),
                None if name.eq_ignore_ascii_case("bot") => opponents.bots.push(Strength::Normal),
                // No login has a colon in its name, so this can only be a mistyped bot.
                None if name.contains(':') => return None,
                None => opponents.users.push(person::normalized(name)?),
            }
        }
        (1..MAX_SEATS)
            .contains(&(opponents.users.len() + opponents.bots.len()))
            .then_some(opponents)
    }

    /// Describes the values, for an error message.
    pub(crate) fn allowed() -> String {
        let (bots, most) = (Named::names(Strength::ALL), MAX_SEATS - 1);
        format!("a user's name, bot, {bots}, or up to {most} of those with commas between")
    }
}
