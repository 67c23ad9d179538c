//! Builds high-score tables and personal bests from game results.

use super::local_time::LocalTime;
use super::log::GameId;
use super::log::Header;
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
    /// The player's name on the host. Scores from the C program have an empty name and a game time
    /// of zero.
    pub person: String,
    /// When the game ended.
    pub when: LocalTime,
    /// The level at which the game started. Older scores do not record it.
    pub start_level: Option<u32>,
    pub replay: Option<StoredLog>,
}

/// The position of a high score's game log in the replay file, which lies beside the score file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredLog {
    pub offset: u32,
    pub bytes: u32,
}

impl HighScore {
    /// Returns whether two scores have the same id, or the same result apart from the id. Scores
    /// from the C program never match, as they have no id and too little detail to tell them apart.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        let (one, other) = (&self.result, &other.result);
        let is_known = one.id != GameId(0) || one.time > Micros::ZERO;
        is_known && (one.id == other.id || *one == GameResult { id: one.id, ..other.clone() })
    }

    /// Whether this row keeps a worse score of the same table out of it.
    fn excludes(&self, worse: &Self) -> bool {
        self.result.table.day.is_some() && self.person == worse.person
    }
}

/// The top scores of every table, best first. Of two equal scores, the earlier one ranks higher. A
/// daily table has one row for each person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreTables {
    places: usize,
    rows: BTreeMap<TableId, Vec<HighScore>>,
}

impl ScoreTables {
    /// A placeholder for the tables of a host that has not answered. No score can enter them.
    pub(crate) const UNKNOWN: Self = Self { places: 0, rows: BTreeMap::new() };

    pub fn new(places: usize) -> Self {
        Self { places, rows: BTreeMap::new() }
    }

    pub(crate) fn places(&self) -> usize {
        self.places
    }

    pub fn rows(&self, table: TableId) -> &[HighScore] {
        self.rows.get(&table).map_or(&[], Vec::as_slice)
    }

    pub fn tables(&self) -> impl Iterator<Item = TableId> {
        self.rows.keys().copied()
    }

    /// Returns the zero-based position of exactly this result in its table, if it is there.
    pub(crate) fn place_of(&self, result: &GameResult) -> Option<usize> {
        self.rows(result.table).iter().position(|row| row.result == *result)
    }

    /// Returns the zero-based position that a score has or would get. Returns `None` if the score
    /// does not qualify, or if the table has the same game with another result, id or player.
    pub(crate) fn place_for(&self, score: &HighScore) -> Option<usize> {
        let (rank_value, rows) = (score.result.rank_value()?, self.rows(score.result.table));
        match rows.iter().position(|row| row.is_same_game(score)) {
            Some(place) => (rows[place].result == score.result
                && rows[place].person == score.person)
                .then_some(place),
            None => Some(rows.partition_point(|row| row.result.rank_value() >= Some(rank_value)))
                .filter(|&it| {
                    it < self.places && !rows[..it].iter().any(|row| row.excludes(score))
                }),
        }
    }

    /// Returns whether [`enter`](Self::enter) would add the score or change its initials.
    pub(crate) fn would_change(&self, score: &HighScore) -> bool {
        let is_there = |row: &HighScore| row.is_same_game(score) && row.initials == score.initials;
        self.place_for(score)
            .is_some_and(|place| !self.rows(score.result.table).get(place).is_some_and(is_there))
    }

    /// Adds a score if it qualifies. Entering it again updates only its initials and its replay.
    pub fn enter(&mut self, score: HighScore) {
        let Some(place) = self.place_for(&score) else { return };
        let rows = self.rows.entry(score.result.table).or_default();
        match rows.get_mut(place).filter(|row| row.is_same_game(&score)) {
            Some(row) => (row.initials, row.replay) = (score.initials, score.replay.or(row.replay)),
            None => {
                rows.retain(|row| !score.excludes(row));
                rows.insert(place, score);
            }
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
    /// When the game started, in seconds since 1970.
    pub(crate) started: i64,
    /// When the game's log was last written, in seconds since 1970.
    pub(crate) ended: i64,
    /// The file name of the game's log in the games folder.
    pub(crate) file: String,
    /// The size of the log that this result comes from.
    pub(crate) log_bytes: u64,
    pub(crate) opponent: Option<String>,
    pub(crate) statistics: Statistics,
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

    pub(crate) fn title(&self) -> String {
        let versus =
            self.opponent.as_ref().map(|names| match names.split_once(Header::NAME_SEPARATOR) {
                Some((first, rest)) => {
                    format!("versus {first} +{}", rest.split(Header::NAME_SEPARATOR).count())
                }
                None => format!("versus {names}"),
            });
        versus.unwrap_or_else(|| self.result.table.to_string())
    }
}

/// Returns the index of each table's best game. `games` is newest first, so the oldest wins a tie.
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

pub(crate) fn personal_bests(games: &[PastGame]) -> BTreeMap<TableId, &PastGame> {
    best_indices(games).into_iter().map(|(table, index)| (table, &games[index])).collect()
}
