//! What the referee tells everyone about a match, apart from the boards.

use super::player::{MAX_SEATS, MatchId, MemberId, Player, SeatIndex};
use super::result::{EndedMatch, MatchResult};
use super::settings::MatchSettings;
use crate::engine::Micros;
use crate::play::log::GameId;
use serde::{Deserialize, Serialize};

/// A match has at most this many rounds, which bounds its state and the ids of its logs.
pub(super) const MAX_ROUNDS: usize = 64;

/// A round that lasts this long is decided by how the boards stand.
pub(super) const MAX_ROUND_LENGTH: Micros = Micros::seconds(60 * 60);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchPhase {
    /// A round is about to start or to go on, with its clock at `from`.
    Countdown {
        from: Micros,
    },
    Running,
    Paused,
    RoundOver,
    Over(MatchResult),
    /// The match has ended with no result, because nobody was left to play it.
    Void,
}

/// A seat that the others are waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AwaitedSeat {
    pub seat: SeatIndex,
    pub seconds_left: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchState {
    pub id: MatchId,
    pub settings: MatchSettings,
    pub players: Vec<Player>,
    /// The round that is on the boards, counted from 0.
    pub round: u8,
    /// The winner of each round that has ended. A drawn round has none.
    pub round_winners: Vec<Option<SeatIndex>>,
    pub phase: MatchPhase,
    /// This number rises with each announcement that a seat must confirm. That is every change of
    /// phase except the end of a countdown.
    pub announcement: u32,
    pub awaited: Vec<AwaitedSeat>,
}

/// Identifies an announcement among those of all matches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Announcement {
    match_id: MatchId,
    number: u32,
}

impl MatchState {
    pub(crate) fn last_announcement(&self) -> Announcement {
        Announcement { match_id: self.id, number: self.announcement }
    }

    /// Returns how the match ended, if it has.
    pub(crate) fn ended(&self) -> Option<EndedMatch> {
        self.is_over().then(|| EndedMatch { id: self.id, result: self.result().cloned() })
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, MatchPhase::Over(_) | MatchPhase::Void)
    }

    /// Whether the round on the boards has been decided, so that their logs are complete.
    pub fn is_round_decided(&self) -> bool {
        self.round_winners.len() > self.round.into()
    }

    /// Returns the winner of the round on the boards, once it has one.
    pub fn round_winner(&self) -> Option<SeatIndex> {
        *self.round_winners.get(usize::from(self.round))?
    }

    pub fn rounds_won(&self, seat: SeatIndex) -> u32 {
        self.round_winners.iter().filter(|&&winner| winner == Some(seat)).count() as u32
    }

    pub fn result(&self) -> Option<&MatchResult> {
        if let MatchPhase::Over(result) = &self.phase { Some(result) } else { None }
    }

    pub fn seat_of(&self, member: MemberId) -> Option<SeatIndex> {
        SeatIndex::each(&self.players).find(|(_, it)| it.member == member).map(|(seat, _)| seat)
    }

    /// Returns the id in the header of each board of the current round.
    pub fn round_id(&self) -> GameId {
        GameId(self.id.0.wrapping_add(self.round.into()))
    }

    /// Whether a state that came from another program can be used without further checks.
    pub(crate) fn is_valid(&self) -> bool {
        let seats = self.players.len();
        let awaited = self.awaited.iter().map(|it| &it.seat);
        (2..=MAX_SEATS).contains(&seats)
            && self.settings.is_valid()
            && usize::from(self.round) < MAX_ROUNDS
            && self.round_winners.len() <= MAX_ROUNDS
            && self.round_winners.iter().flatten().chain(awaited).all(|it| it.index() < seats)
            && self.result().is_none_or(|result| result.placings.len() == seats)
            && !matches!(self.phase, MatchPhase::Countdown { from } if from > MAX_ROUND_LENGTH)
    }
}
