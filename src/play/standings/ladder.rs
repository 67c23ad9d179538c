//! Ratings, worked out from the results of matches by the method of Weng and Lin. It rates a match
//! of any size, and moves a rating less as it becomes more certain.

use super::entry::RatedMatch;
use super::page::Rating;
use super::people::{People, PerPerson, PersonId};
use crate::play::versus::{MAX_SEATS, MatchId};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use smallvec::SmallVec;
use std::cmp::Reverse;

/// The method's own scale starts at 25 and moves in fractions, so it is shown as whole points.
const STARTING_POINTS: f64 = 1500.0;
const POINTS_PER_UNIT: f64 = 20.0;
/// People improve, so each match adds this much uncertainty. Otherwise a rating would freeze.
const ADDED_UNCERTAINTY: f64 = 25.0 / 300.0;

type PerSeat<T> = SmallVec<[T; MAX_SEATS]>;

#[derive(Clone, Default)]
struct Record {
    skill: WengLinRating,
    last_match: Option<MatchId>,
    last_change: i32,
    played: u32,
    won: u32,
}

impl Record {
    fn points(&self) -> u32 {
        let gain = self.skill.rating - WengLinRating::new().rating;
        (STARTING_POINTS + POINTS_PER_UNIT * gain).round() as u32
    }

    fn rating(&self) -> Option<Rating> {
        let &Self { last_change, played, won, .. } = self;
        (played > 0).then(|| Rating { points: self.points(), last_change, played, won })
    }
}

#[derive(Clone, Default)]
pub(super) struct Ladder(PerPerson<Record>);

impl Ladder {
    /// Updates the ratings of those who played a match. A line that is repeated in the file counts
    /// once, unless all its players have played another match in between.
    pub(super) fn add(&mut self, rated: &RatedMatch, people: &mut People) {
        let players: PerSeat<PersonId> =
            rated.seats.iter().map(|seat| people.id_of(&seat.person)).collect();
        if players.iter().any(|&person| self.last_match_of(person) == Some(rated.id)) {
            return;
        }
        let skill_before = |&person: &PersonId| {
            let WengLinRating { rating, uncertainty } = self.0.get_mut(person).skill;
            [WengLinRating { rating, uncertainty: uncertainty.hypot(ADDED_UNCERTAINTY) }]
        };
        let skills: PerSeat<_> = players.iter().map(skill_before).collect();
        let places = rated.seats.iter().map(|seat| MultiTeamOutcome::new(seat.place.into()));
        let teams: PerSeat<_> = skills.iter().map(|team| &team[..]).zip(places).collect();
        let skills_after = weng_lin_multi_team(&teams, &WengLinConfig::new());
        for ((&person, seat), team) in players.iter().zip(&rated.seats).zip(skills_after) {
            let record = self.0.get_mut(person);
            let points_before = record.points();
            (record.skill, record.last_match) = (team[0], Some(rated.id));
            record.last_change = record.points().wrapping_sub(points_before).cast_signed();
            record.played += 1;
            let is_winner = rated.seats.iter().filter(|it| it.place <= seat.place).count() == 1;
            record.won += u32::from(is_winner);
        }
    }

    pub(super) fn last_match_of(&self, person: PersonId) -> Option<MatchId> {
        self.0.get(person)?.last_match
    }

    /// Returns None for someone who has played no rated match.
    pub(super) fn points_of(&self, person: PersonId) -> Option<u32> {
        Some(self.0.get(person)?.rating()?.points)
    }

    /// Returns the ratings of the people who are listed, best first.
    pub(super) fn ranked(&self, people: &People) -> Vec<(PersonId, Rating)> {
        let rated = self.0.listed(people).filter_map(|(person, it)| Some((person, it.rating()?)));
        let mut ratings: Vec<_> = rated.collect();
        ratings.sort_by_key(|&(person, rating)| (Reverse(rating.points), people.name(person)));
        ratings
    }
}
