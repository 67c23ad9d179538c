//! What each person has done in the daily sprints up to one day: their streak, and their points
//! from the last seven days. A day gives one point for finishing, and one for each person beaten.

use super::page::{DAYS_IN_WEEK, WeekRecord};
use super::people::{People, PerPerson, PersonId};
use crate::engine::Micros;
use crate::play::result::GameResult;
use smallvec::SmallVec;
use std::cmp::Reverse;

/// A streak is counted up to this many days, which is eleven years.
const MAX_STREAK: u32 = 4096;

#[derive(Default)]
struct Days {
    /// Bit `n` is set if the person finished the sprint of `n` days before the last.
    finished: SmallVec<[u64; 2]>,
    /// Their best time on each of the last seven days, oldest first.
    times: [Option<Micros>; DAYS_IN_WEEK],
}

impl Days {
    fn has_finished(&self, days_ago: u32) -> bool {
        let word = self.finished.get((days_ago / u64::BITS) as usize);
        word.is_some_and(|word| word >> (days_ago % u64::BITS) & 1 == 1)
    }

    /// Returns the number of days in a row that the person has finished. The last day may not be
    /// over, so a streak still stands if only that day is missing.
    fn streak(&self) -> u32 {
        (1..).take_while(|&days_ago| self.has_finished(days_ago)).count() as u32
            + u32::from(self.has_finished(0))
    }
}

pub(super) struct Dailies {
    pub(super) last_day: u32,
    days: PerPerson<Days>,
}

impl Dailies {
    pub(super) fn up_to(last_day: u32) -> Self {
        Self { last_day, days: PerPerson::default() }
    }

    pub(super) fn add(&mut self, person: PersonId, result: &GameResult) {
        let days_ago = result.table.day.and_then(|Reverse(day)| self.last_day.checked_sub(day));
        let counts = |&days_ago: &u32| days_ago < MAX_STREAK && result.rank_value().is_some();
        let Some(days_ago) = days_ago.filter(counts) else { return };
        let (days, word) = (self.days.get_mut(person), (days_ago / u64::BITS) as usize);
        days.finished.resize(days.finished.len().max(word + 1), 0);
        days.finished[word] |= 1 << (days_ago % u64::BITS);
        if let Some(time) = days.times.iter_mut().nth_back(days_ago as usize) {
            *time = Micros::earliest([*time, Some(result.time)]);
        }
    }

    pub(super) fn streak_of(&self, person: PersonId) -> u32 {
        self.days.get(person).map_or(0, Days::streak)
    }

    /// Returns the records of the listed people who have played in the seven days, best first.
    pub(super) fn week(&self, people: &People) -> Vec<(PersonId, WeekRecord)> {
        let players =
            self.days.listed(people).filter(|(_, it)| it.times.iter().any(Option::is_some));
        let sorted_times: [Vec<Micros>; DAYS_IN_WEEK] = std::array::from_fn(|day| {
            let mut times: Vec<_> = players.clone().filter_map(|(_, it)| it.times[day]).collect();
            times.sort();
            times
        });
        let record_of = |days: &Days| {
            let mut record =
                WeekRecord { points: 0, places: [None; DAYS_IN_WEEK], streak: days.streak() };
            for (day, all) in sorted_times.iter().enumerate() {
                let Some(own) = days.times[day] else { continue };
                record.places[day] = Some(1 + all.partition_point(|&it| it < own) as u32);
                record.points += 1 + (all.len() - all.partition_point(|&it| it <= own)) as u32;
            }
            record
        };
        let mut records: Vec<_> = players.map(|(person, days)| (person, record_of(days))).collect();
        records.sort_by_key(|&(person, record)| (Reverse(record.points), people.name(person)));
        records
    }
}
