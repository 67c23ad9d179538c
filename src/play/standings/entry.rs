//! The three kinds of entry that a score file holds.

use crate::engine::Preset;
use crate::play::ranking::HighScore;
use crate::play::versus::{MAX_SEATS, MatchId, MatchState, Placing};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Score(HighScore),
    Match(RatedMatch),
    Listing(ListingChoice),
}

/// A person's choice to stay out of the standings and the ladder, or to come back. Their last
/// choice holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingChoice {
    pub person: String,
    pub is_unlisted: bool,
    /// When they chose, in seconds since 1970.
    pub at: i64,
}

/// The result of a match between people, as the ladder needs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedMatch {
    pub id: MatchId,
    /// When the match began, in seconds since 1970.
    pub began_at: i64,
    pub preset: Preset,
    pub seats: Vec<RatedSeat>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedSeat {
    pub person: String,
    /// A lower place is better, and seats that nothing separates share one.
    pub place: u8,
}

impl RatedMatch {
    /// Returns None for a match that is unfinished or void, that had a bot in it, or that fewer than
    /// two people played. Someone who pressed no key did not play, and may not have been there.
    /// Someone who had two seats is left out too, because they would have two places.
    pub fn of(state: &MatchState, began_at: i64) -> Option<Self> {
        let placings = &state.result()?.placings;
        let has_one_seat =
            |seat: &&Placing| placings.iter().filter(|it| it.name == seat.name).count() == 1;
        let played = placings.iter().filter(|it| it.statistics.presses > 0).filter(has_one_seat);
        let seats =
            played.map(|it| RatedSeat { person: it.name.clone(), place: it.place }).collect();
        let rated = Self { id: state.id, began_at, preset: state.settings.preset, seats };
        (rated.is_valid() && state.players.iter().all(|it| it.bot.is_none())).then_some(rated)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_first_of_person = |(index, seat): (usize, &RatedSeat)| {
            self.seats[..index].iter().all(|it| it.person != seat.person)
        };
        (2..=MAX_SEATS).contains(&self.seats.len())
            && self.seats.iter().enumerate().all(is_first_of_person)
    }

    pub(crate) fn has(&self, person: &str) -> bool {
        self.seats.iter().any(|seat| seat.person == person)
    }
}
