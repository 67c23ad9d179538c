//! How a match and those who play it are identified.

use super::strength::Strength;
use serde::{Deserialize, Serialize};

pub const MAX_SEATS: usize = 8;

/// The random number that identifies a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MatchId(pub u64);

/// The number by which a room knows a person or a bot, from one match to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// The position of a seat in one match, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeatIndex(pub u8);

impl SeatIndex {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Pairs each item of a list that has one for each seat with its seat.
    pub fn each<T>(items: &[T]) -> impl Iterator<Item = (Self, &T)> + Clone {
        (0..=u8::MAX).map(Self).zip(items)
    }
}

/// Why a seat is out of a match before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Forfeit {
    Left,
    /// The others waited for the seat as long as the rules allow.
    TimedOut,
    /// The seat sent something that no honest game sends.
    InvalidMove,
}

/// Whoever has a seat in a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub member: MemberId,
    pub name: String,
    pub bot: Option<Strength>,
    pub forfeit: Option<Forfeit>,
}
