//! The best scores of one table, for a screen that shows them beside something else. They are read
//! in the background, so they never delay a frame.

use super::Records;
use crate::net::protocol::TableChoice;
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::store::high_scores::LoadedTables;
use crate::worker::Task;

#[derive(Default)]
pub(crate) struct TopScores {
    pub(crate) tables: Option<ScoreTables>,
    loading: Option<Task<LoadedTables>>,
    requested: Option<TableId>,
    /// The table that `tables` was loaded for.
    loaded_for: Option<TableId>,
    /// A remote host sends only that table. A local file also gives all that are not daily ones.
    is_remote: bool,
}

impl TopScores {
    /// Starts with tables that were loaded for the sake of `table`.
    pub(crate) fn loaded(tables: ScoreTables, table: TableId, records: &Records) -> Self {
        let is_remote = records.leaderboard.is_remote();
        Self {
            tables: Some(tables),
            loading: None,
            requested: Some(table),
            loaded_for: Some(table),
            is_remote,
        }
    }

    /// Takes in any tables that have arrived, and asks for `table` unless that has been done.
    pub(crate) fn advance(
        &mut self,
        table: TableId,
        Records { leaderboard, worker, .. }: &Records,
    ) {
        if let Some(loaded) = Task::take_if_done(&mut self.loading) {
            self.tables = loaded.first_readable();
            (self.loaded_for, self.is_remote) = (self.requested, leaderboard.is_remote());
        }
        if self.loading.is_none() && self.requested.replace(table) != Some(table) {
            self.loading = Some(leaderboard.load(TableChoice::Only(table), worker));
        }
    }

    /// Returns None until the rows have been read, and for a mode that has no table.
    pub(crate) fn rows(&self, table: TableId) -> Option<&[HighScore]> {
        self.rows_in_file(table).filter(|_| table.mode.has_high_scores())
    }

    /// Works like [`rows`](Self::rows), but gives no rows in place of None for a mode with no table.
    pub(crate) fn rows_in_file(&self, table: TableId) -> Option<&[HighScore]> {
        let is_known = self.loaded_for == Some(table) || (!self.is_remote && table.day.is_none());
        Some(self.tables.as_ref().filter(|_| is_known)?.rows(table))
    }
}
