//! The best scores of one table, for a screen that shows them beside something else. They are read
//! in the background, so they never delay a frame.

use super::Records;
use super::latest_query::LatestQuery;
use crate::net::protocol::TableChoice;
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::store::high_scores::LoadedTables;

#[derive(Default)]
pub(crate) struct TopScores {
    latest: LatestQuery<TableId, LoadedTables>,
    /// A remote host sends only the table that was asked for. A local file also gives every other
    /// table that is not a daily one.
    is_remote: bool,
}

impl TopScores {
    /// Starts with the tables that came when `table` was asked for.
    pub(crate) fn loaded(first: ScoreTables, table: TableId, records: &Records) -> Self {
        let loaded = LoadedTables { first, list: Default::default(), problem: None, second: None };
        Self {
            latest: LatestQuery::with_answer(table, loaded),
            is_remote: records.leaderboard.is_remote(),
        }
    }

    /// Takes in any tables that have arrived, and asks for `table` unless that has been done.
    pub(crate) fn advance(
        &mut self,
        table: TableId,
        Records { leaderboard, worker, .. }: &Records,
    ) {
        self.is_remote = leaderboard.is_remote();
        self.latest.receive();
        self.latest.request(table, || leaderboard.load(TableChoice::Only(table), worker));
    }

    pub(crate) fn tables(&self) -> Option<&ScoreTables> {
        self.latest.answer()?.first_readable()
    }

    /// Returns None until the rows have been read, and for a mode that has no table.
    pub(crate) fn rows(&self, table: TableId) -> Option<&[HighScore]> {
        self.rows_in_file(table).filter(|_| table.mode.has_high_scores())
    }

    /// Returns None until the rows have been read. A mode that has no table gets an empty list.
    pub(crate) fn rows_in_file(&self, table: TableId) -> Option<&[HighScore]> {
        let is_known =
            self.latest.answered_query() == Some(table) || (!self.is_remote && table.day.is_none());
        Some(self.tables().filter(|_| is_known)?.rows(table))
    }
}
