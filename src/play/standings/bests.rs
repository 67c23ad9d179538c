//! Each person's best game in one table.

use super::page::{BestGame, Measure};
use super::people::{People, PersonId};
use crate::play::log::GameId;
use crate::play::ranking::HighScore;
use foldhash::fast::FixedState;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use time::Date;

struct Best {
    rank_value: u64,
    /// Of two equal games, the one on the earlier line ranks higher.
    line: u64,
    /// A hash of the result without its id. A game that two people have entered counts once.
    result_hash: u64,
    game: BestGame,
}

#[derive(Default)]
pub(super) struct Bests(BTreeMap<PersonId, Best>);

impl Bests {
    pub(super) fn add(&mut self, person: PersonId, score: &HighScore, line: u64) {
        let HighScore { result, start_level, when, .. } = score;
        let is_better = |&value: &u64| self.0.get(&person).is_none_or(|it| value > it.rank_value);
        let Some(rank_value) = result.rank_value().filter(is_better) else { return };
        let is_race = result.table.mode.is_race();
        let game = BestGame {
            id: result.id,
            measure: if is_race {
                Measure::Time(result.time)
            } else {
                Measure::Points(result.score)
            },
            lines: result.lines() as u32,
            pieces: result.pieces() as u32,
            start_level: *start_level,
            julian_day: when.date().map(Date::to_julian_day),
            streak: None,
        };
        let figures = (result.score, result.time, result.clears, result.locked);
        let result_hash = FixedState::default().hash_one(figures);
        self.0.insert(person, Best { rank_value, line, result_hash, game });
    }

    /// Returns the games of the people who are listed, best first.
    pub(super) fn ranked(&self, people: &People) -> impl Iterator<Item = (PersonId, BestGame)> {
        let mut bests: Vec<_> = self.0.iter().filter(|(it, _)| people.is_listed(**it)).collect();
        bests.sort_by_key(|(_, best)| (Reverse(best.rank_value), best.line));
        // The C program's scores have no id, and too little detail to tell whether two are one
        // game.
        bests.dedup_by(|(_, later), (_, earlier)| {
            later.result_hash == earlier.result_hash && later.game.id != GameId(0)
        });
        bests.into_iter().map(|(&person, best)| (person, best.game))
    }
}
