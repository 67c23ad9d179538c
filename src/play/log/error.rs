//! The limits on a log, and why one is refused.

use crate::engine::Micros;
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
    /// Pieces locked with no record of it, which no real game leaves.
    MissingRecords {
        at: Micros,
    },
}

/// Why a block with a good checksum cannot be used.
pub enum Flaw {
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
            Self::MissingRecords { at } => {
                write!(f, "damaged at {} s into the game: records are missing", at.as_seconds())
            }
        }
    }
}
