//! The three kinds of entry that a score file holds.

use crate::engine::Preset;
use crate::play::ranking::HighScore;
use crate::play::versus::{MAX_SEATS, MatchId, MatchResult, MatchState, Placing};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Score(HighScore),
    Match(RatedMatch),
    Listing(ListingChoice),
}

impl Entry {
    /// Returns the names of those whose entry this is.
    pub(crate) fn people(&self) -> impl Iterator<Item = &str> {
        let (person, seats) = match self {
            Self::Score(HighScore { person, .. }) | Self::Listing(ListingChoice { person, .. }) => {
                (Some(person), &[][..])
            }
            Self::Match(rated) => (None, &rated.seats[..]),
        };
        person.into_iter().chain(seats.iter().map(|seat| &seat.person)).map(String::as_str)
    }
}

/// A person's choice to stay out of the standings and the ladder, or to come back. Their last
/// choice holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingChoice {
    pub person: String,
    pub is_unlisted: bool,
}

/// The result of a match between people, as the ladder needs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedMatch {
    pub id: MatchId,
    /// When the match ended, in seconds since 1970.
    pub ended_at: i64,
    pub preset: Preset,
    pub seats: Vec<RatedSeat>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedSeat {
    pub person: String,
    /// A lower place is better, and seats that nothing separates share one.
    pub place: u8,
}

/// Why a match is not rated for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unrated {
    HadBot,
    /// They pressed no key, and may not have been there, or nobody placed a piece.
    DidNotPlay,
    /// They would have two places.
    HadTwoSeats,
    NoOpponent,
}

impl Unrated {
    /// Returns None if the result is to be rated for this seat.
    pub(crate) fn of(seat: &Placing, result: &MatchResult) -> Option<Self> {
        let placings = result.placings.iter();
        let own_reason =
            |seat: &Placing| match placings.clone().filter(|it| it.name == seat.name).count() {
                2.. => Some(Self::HadTwoSeats),
                _ => (seat.statistics.presses == 0 || !result.has_begun())
                    .then_some(Self::DidNotPlay),
            };
        let has_bot = placings.clone().any(Placing::is_bot);
        let is_alone = placings.clone().filter(|it| own_reason(it).is_none()).count() < 2;
        has_bot
            .then_some(Self::HadBot)
            .or(own_reason(seat))
            .or(is_alone.then_some(Self::NoOpponent))
    }
}

impl RatedMatch {
    /// Returns None for a match that is unfinished or void, or that is rated for nobody.
    pub fn of(state: &MatchState, ended_at: i64) -> Option<Self> {
        let result = state.result()?;
        let rated = result.placings.iter().filter(|seat| Unrated::of(seat, result).is_none());
        let seats =
            rated.map(|it| RatedSeat { person: it.name.clone(), place: it.place }).collect();
        Some(Self { id: state.id, ended_at, preset: state.settings.preset, seats })
            .filter(Self::is_valid)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_first_of_person = |(index, seat): (usize, &RatedSeat)| {
            self.seats[..index].iter().all(|it| it.person != seat.person)
        };
        (2..=MAX_SEATS).contains(&self.seats.len())
            && self.seats.iter().enumerate().all(is_first_of_person)
    }
}
