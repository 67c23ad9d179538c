//! High-score tables and personal bests, worked out from results.

use super::log::GameId;
use super::result::{GameResult, Table};
use super::session::Session;
use std::collections::BTreeMap;

/// A row of a high-score table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HighScore {
    pub result: GameResult,
    pub initials: String,
    /// Empty in the C program's records, as is the result's time.
    pub login: String,
    /// The player's local time, as `YYYY-MM-DD HH:MM:SS`.
    pub when: String,
}

/// The best few of each table, best first. Of two equals, the earlier ranks higher.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables {
    places: usize,
    rows: BTreeMap<Table, Vec<HighScore>>,
}

impl Tables {
    pub fn new(places: usize) -> Self {
        Self { places, rows: BTreeMap::new() }
    }

    pub fn places(&self) -> usize {
        self.places
    }

    pub fn rows(&self, table: Table) -> &[HighScore] {
        self.rows.get(&table).map_or(&[], Vec::as_slice)
    }

    pub fn tables(&self) -> impl Iterator<Item = Table> {
        self.rows.keys().copied()
    }

    /// The place of a game that is in its table, counting from 0.
    pub fn place_of(&self, result: &GameResult) -> Option<usize> {
        let is_same = |row: &HighScore| row.result.id == result.id && result.id != GameId(0);
        self.rows(result.table).iter().position(is_same)
    }

    /// The place that a game has or would get.
    pub fn place_for(&self, result: &GameResult) -> Option<usize> {
        let merit = result.merit()?;
        let ahead =
            self.rows(result.table).partition_point(|row| row.result.merit() >= Some(merit));
        self.place_of(result).or((ahead < self.places).then_some(ahead))
    }

    /// Whether [`enter`](Self::enter) would do anything.
    pub fn would_change(&self, score: &HighScore) -> bool {
        match self.place_of(&score.result).map(|place| &self.rows(score.result.table)[place]) {
            Some(row) => row.login == score.login && row.initials != score.initials,
            None => self.place_for(&score.result).is_some(),
        }
    }

    /// Enters a score if it qualifies. A game that comes again can only change its initials.
    pub fn enter(&mut self, score: HighScore) {
        let is_repeat = self.place_of(&score.result).is_some();
        let Some(place) = self.place_for(&score.result) else { return };
        let rows = self.rows.entry(score.result.table).or_default();
        if !is_repeat {
            rows.insert(place, score);
            rows.truncate(self.places);
        } else if rows[place].login == score.login {
            rows[place].initials = score.initials;
        }
    }
}

/// A game in a player's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub result: GameResult,
    /// Seconds since 1970.
    pub started: i64,
    /// The log's name in the games folder.
    pub file: String,
    /// The size of the log that this result comes from.
    pub log_bytes: u64,
}

impl PastGame {
    pub fn of(session: &Session, file: String) -> Self {
        let (started, log_bytes) = (session.header().started, session.log().bytes().len() as u64);
        Self { result: session.result(), started, file, log_bytes }
    }
}

/// Where the best game of each table is, among games listed newest first.
pub fn best_indices(games: &[PastGame]) -> BTreeMap<Table, usize> {
    let mut bests = BTreeMap::new();
    for (index, game) in games.iter().enumerate().filter(|(_, it)| it.result.merit().is_some()) {
        let best = bests.entry(game.result.table).or_insert(index);
        if game.result.merit() >= games[*best].result.merit() {
            *best = index;
        }
    }
    bests
}

pub fn personal_bests(games: &[PastGame]) -> BTreeMap<Table, &PastGame> {
    best_indices(games).into_iter().map(|(table, index)| (table, &games[index])).collect()
}
