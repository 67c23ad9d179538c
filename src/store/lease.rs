//! Whose an unfinished game is, when one account has several logins.
//!
//! Each login holds a lease on the games that it knows of, and shows it to the others with two
//! locks: one on the log, which only one login can have, and a shared one on the log's marker.
//! A stranded game has neither lock, and a byte in its marker.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lease {
    /// This login only offers to continue the game.
    NotOpen,
    /// It is being read, to see whether it can be continued.
    Inspecting,
    /// This login alone may write the log.
    Playing,
    /// The game is on this login's screen. Another may take it over if its player asks to.
    Paused,
    /// Paused, on a screen that nobody may see again. The player's next login should get it.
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

    pub fn locks_log(self) -> bool {
        matches!(self, Self::Inspecting | Self::Playing)
    }

    pub fn locks_marker(self) -> bool {
        matches!(self, Self::Playing | Self::Paused)
    }
}

/// What the other logins' leases on a game come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OtherLogins {
    Closed,
    Disconnected,
    Paused,
}
