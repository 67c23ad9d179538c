//! The limits on a log, and why one is refused.

use std::fmt;

pub const MAX_BYTES: u64 = 32 << 20;
pub const MAX_HOURS: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LogError {
    NotALog,
    /// It holds this, which only a later release can have written.
    Newer(String),
    TooLarge,
    TooLong,
    Damaged {
        offset: usize,
        cause: &'static str,
    },
    /// It would take too long to play through.
    TooMuchWork,
    /// It is whole, but it holds this, which no game writes.
    Impossible(&'static str),
}

/// Why a block with a good checksum cannot be used.
pub enum BlockError {
    Newer(String),
    Damaged(&'static str),
}

impl fmt::Display for LogError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotALog => write!(f, "damaged at byte 0, or not a tetrominotris game log"),
            Self::Newer(what) => write!(f, "from a newer tetrominotris, with {what}"),
            Self::TooLarge => write!(f, "larger than the limit of {} MiB", MAX_BYTES >> 20),
            Self::TooLong => write!(f, "longer than the limit of {MAX_HOURS} hours"),
            Self::Damaged { offset, cause } => write!(f, "damaged at byte {offset}: {cause}"),
            Self::TooMuchWork => {
                write!(f, "past the limit on moves and pieces for a board of its size")
            }
            Self::Impossible(what) => write!(f, "not a game that could have been played: {what}"),
        }
    }
}
