//! The limits on a game log's size and duration, and the errors for a log that is refused.

use std::fmt;

pub const MAX_BYTES: u64 = 32 << 20;
pub const MAX_HOURS: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LogError {
    NotALog,
    /// The log comes from a newer release. The text names the feature that is not known here.
    Newer(String),
    TooLarge,
    TooLong,
    Damaged {
        offset: usize,
        cause: &'static str,
    },
    /// The log would take too much processor time to play through.
    TooMuchWork,
    /// The log is undamaged, but no real game could have written it. The text says why.
    Impossible(&'static str),
}

/// The reason why a block cannot be used even though its checksum is correct.
pub(crate) enum BlockError {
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
