//! Decides which login may play an unfinished game, when one account is logged in several times.
//!
//! A lease is one login's claim on a game. Other logins see it through two locks: an exclusive one
//! on the log, and a shared one on the game's marker file in `unfinished/`. A disconnected login
//! holds neither lock, and makes the marker one byte long.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lease {
    /// This login holds no lock on the game. At most it lists the game in its menu.
    NotOpen,
    /// This login is reading the log, to see whether the game can be continued.
    Inspecting,
    /// This login alone may write the log.
    Playing,
    /// The game is paused on this login's screen. The player may take it over from another login.
    Paused,
    /// The game is paused and its terminal is not answering. The player's next login should get it.
    Disconnected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaseChange {
    Inspect,
    Play,
    Pause,
    Close,
    LinkLost,
    LinkBack,
}

impl Lease {
    pub fn after(self, change: LeaseChange) -> Self {
        match (self, change) {
            (_, LeaseChange::Inspect) => Self::Inspecting,
            (_, LeaseChange::Play) => Self::Playing,
            (_, LeaseChange::Close) => Self::NotOpen,
            (Self::Playing, LeaseChange::Pause) | (Self::Disconnected, LeaseChange::LinkBack) => {
                Self::Paused
            }
            (Self::Playing | Self::Paused, LeaseChange::LinkLost) => Self::Disconnected,
            _ => self,
        }
    }

    pub(crate) fn locks_log(self) -> bool {
        matches!(self, Self::Inspecting | Self::Playing)
    }

    pub(crate) fn locks_marker(self) -> bool {
        matches!(self, Self::Playing | Self::Paused)
    }
}

/// The state of a game in the account's other logins, as far as their locks show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UseByOtherLogins {
    Closed,
    Disconnected,
    Paused,
}
