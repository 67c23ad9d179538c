//! What a player must remember about a match in order to record it, even after a restart.

use super::player::{MatchId, SeatIndex};
use super::state::MAX_ROUNDS;
use crate::play::log::GameId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub match_id: MatchId,
    pub seat: SeatIndex,
    /// The id of the player's log of the first round. The later rounds count up from it.
    pub first_log: GameId,
}

impl Ticket {
    pub(crate) fn log_id(self, round: u8) -> GameId {
        GameId(self.first_log.0.wrapping_add(round.into()))
    }

    /// Returns the round of this match whose log has this id, if there is one.
    pub(crate) fn round_of(self, log: GameId) -> Option<usize> {
        usize::try_from(log.0.wrapping_sub(self.first_log.0)).ok().filter(|&it| it < MAX_ROUNDS)
    }
}
