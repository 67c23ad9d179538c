//! How a match ended.

use super::player::{Forfeit, MAX_SEATS, MatchId, SeatIndex};
use super::strength::Strength;
use crate::play::statistics::Statistics;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// One seat's line in the result of a match. Its figures cover all the rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    pub name: String,
    /// The winner's place is 1. Seats that nothing separates share a place.
    pub place: u8,
    pub rounds_won: u32,
    pub forfeit: Option<Forfeit>,
    /// Whether the referee never heard from the seat, whose player may not know of the match.
    pub never_came: bool,
    pub statistics: Statistics,
    /// The rows of garbage that reached an opponent.
    pub rows_sent: u32,
    pub best_score: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    /// There is one placing for each seat, in the order of the seats.
    pub placings: Vec<Placing>,
    /// The winner of each round. A drawn round has none.
    pub round_winners: Vec<Option<SeatIndex>>,
}

/// A match that is over, as it is kept for seats that were not there to be told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndedMatch {
    pub id: MatchId,
    /// A void match has no result.
    pub result: Option<MatchResult>,
}

/// The matches that a player has won and lost against one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub ours: u32,
    pub theirs: u32,
}

impl Placing {
    pub(crate) fn is_bot(&self) -> bool {
        Strength::is_name_of_bot(&self.name)
    }
}

impl MatchResult {
    /// Returns the seat that has first place to itself, if one does.
    pub fn winner(&self) -> Option<SeatIndex> {
        let mut first = SeatIndex::each(&self.placings).filter(|(_, it)| it.place == 1);
        first.next().filter(|_| first.next().is_none()).map(|(seat, _)| seat)
    }

    /// Returns how `seat` did against each other seat, where `Greater` means that it placed higher.
    /// A match that ended before anyone had placed a piece counts against nobody. Nor does a
    /// seat count that never came, because its player could not record the same result.
    pub fn comparisons(&self, seat: SeatIndex) -> Vec<(SeatIndex, Ordering)> {
        let Some(ours) =
            self.placings.get(seat.index()).filter(|it| self.has_begun() && !it.never_came)
        else {
            return Vec::new();
        };
        let others =
            SeatIndex::each(&self.placings).filter(|&(other, it)| other != seat && !it.never_came);
        others.map(|(other, theirs)| (other, theirs.place.cmp(&ours.place))).collect()
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.placings.iter().any(|it| it.statistics.pieces > 0)
    }

    pub(crate) fn is_valid(&self) -> bool {
        (2..=MAX_SEATS).contains(&self.placings.len())
    }
}
