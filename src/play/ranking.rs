//! High-score tables and personal bests, worked out from results.

use super::local_time::LocalTime;
use super::log::GameId;
use super::result::{GameResult, TableId};
use super::session::Session;
use super::statistics::Statistics;
use crate::engine::Micros;
use std::collections::BTreeMap;

/// A row of a high-score table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HighScore {
    pub result: GameResult,
    pub initials: String,
    /// Empty in the C program's records, as is the result's time.
    pub login: String,
    /// When the game ended.
    pub when: LocalTime,
    /// None in records from before it was kept.
    pub start_level: Option<u32>,
    pub replay: Option<StoredLog>,
}

/// Where a record's log is, in the file beside the score file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredLog {
    pub offset: u32,
    pub bytes: u32,
}

impl HighScore {
    /// The C program's records have no id, and too few figures to tell one game from another.
    pub fn is_same_game(&self, other: &Self) -> bool {
        let (one, other) = (&self.result, &other.result);
        let is_known = one.id != GameId(0) || one.time > Micros::ZERO;
        is_known && (one.id == other.id || *one == GameResult { id: one.id, ..other.clone() })
    }
}

/// The best few of each table, best first. Of two equals, the earlier ranks higher.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreTables {
    places: usize,
    rows: BTreeMap<TableId, Vec<HighScore>>,
}

impl ScoreTables {
    /// Those of a host that has not answered. Nothing has a place in them.
    pub const UNKNOWN: Self = Self { places: 0, rows: BTreeMap::new() };

    pub fn new(places: usize) -> Self {
        Self { places, rows: BTreeMap::new() }
    }

    pub fn places(&self) -> usize {
        self.places
    }

    pub fn rows(&self, table: TableId) -> &[HighScore] {
        self.rows.get(&table).map_or(&[], Vec::as_slice)
    }

    pub fn tables(&self) -> impl Iterator<Item = TableId> {
        self.rows.keys().copied()
    }

    /// The place of this very result, if it is in its table, counting from 0.
    pub fn place_of(&self, result: &GameResult) -> Option<usize> {
        self.rows(result.table).iter().position(|row| row.result == *result)
    }

    /// The place that a score has or would get. A game that is in the table already, with another
    /// end, id or login, gets none.
    pub fn place_for(&self, score: &HighScore) -> Option<usize> {
        let (rank_value, rows) = (score.result.rank_value()?, self.rows(score.result.table));
        match rows.iter().position(|row| row.is_same_game(score)) {
            Some(place) => (rows[place].result == score.result && rows[place].login == score.login)
                .then_some(place),
            None => Some(rows.partition_point(|row| row.result.rank_value() >= Some(rank_value)))
                .filter(|&it| it < self.places),
        }
    }

    /// Whether [`enter`](Self::enter) would do anything.
    pub fn would_change(&self, score: &HighScore) -> bool {
        let is_there = |row: &HighScore| row.is_same_game(score) && row.initials == score.initials;
        self.place_for(score)
            .is_some_and(|place| !self.rows(score.result.table).get(place).is_some_and(is_there))
    }

    /// Enters a score if it qualifies. One that comes again can only change its initials, or bring its replay.
    pub fn enter(&mut self, score: HighScore) {
        let Some(place) = self.place_for(&score) else { return };
        let rows = self.rows.entry(score.result.table).or_default();
        match rows.get_mut(place).filter(|row| row.is_same_game(&score)) {
            Some(row) => (row.initials, row.replay) = (score.initials, score.replay.or(row.replay)),
            None => rows.insert(place, score),
        }
        rows.truncate(self.places);
    }

    pub fn all_rows(&self) -> impl Iterator<Item = &HighScore> {
        self.rows.values().flatten()
    }

    pub fn find(&self, id: GameId) -> Option<&HighScore> {
        self.all_rows().find(|row| row.result.id == id)
    }
}

/// A game in a player's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub result: GameResult,
    /// Seconds since 1970.
    pub started: i64,
    /// When its log was last written, in the same way.
    pub ended: i64,
    /// The log's name in the games folder.
    pub file: String,
    /// The size of the log that this result comes from.
    pub log_bytes: u64,
    pub opponent: Option<String>,
    pub statistics: Statistics,
}

impl PastGame {
    pub fn of(session: &Session, file: String, ended: i64) -> Self {
        let (started, log_bytes) = (session.header().started, session.log().bytes().len() as u64);
        Self {
            result: session.result(),
            started,
            ended,
            file,
            log_bytes,
            opponent: session.header().opponent.clone(),
            statistics: session.statistics(),
        }
    }

    pub fn title(&self) -> String {
        let versus = self.opponent.as_ref().map(|name| format!("versus {name}"));
        versus.unwrap_or_else(|| self.result.table.to_string())
    }
}

/// Where the best game of each table is, among games listed newest first.
pub fn best_indices(games: &[PastGame]) -> BTreeMap<TableId, usize> {
    let mut bests = BTreeMap::new();
    let ranked = games.iter().enumerate().filter(|(_, game)| game.result.rank_value().is_some());
    for (index, game) in ranked {
        let best = bests.entry(game.result.table).or_insert(index);
        if game.result.rank_value() >= games[*best].result.rank_value() {
            *best = index;
        }
    }
    bests
}

pub fn personal_bests(games: &[PastGame]) -> BTreeMap<TableId, &PastGame> {
    best_indices(games).into_iter().map(|(table, index)| (table, &games[index])).collect()
}
