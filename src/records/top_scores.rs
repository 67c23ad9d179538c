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
    /// The only table that `tables` holds, if it came from a remote host. Local files are read
    /// whole.
    only: Option<TableId>,
}

impl TopScores {
    /// Takes in any tables that have arrived, and asks for `table` unless that has been done.
    pub(crate) fn advance(
        &mut self,
        table: TableId,
        Records { leaderboard, worker, .. }: &Records,
    ) {
        if let Some(loaded) = Task::take_if_done(&mut self.loading) {
            self.tables = loaded.first_readable();
            self.only = self.requested.filter(|_| leaderboard.is_remote());
        }
        if self.loading.is_none() && self.requested.replace(table) != Some(table) {
            self.loading = Some(leaderboard.load(TableChoice::Only(table.to_string()), worker));
        }
    }

    /// Returns None until the rows have been read, and for a mode that has no table.
    pub(crate) fn rows(&self, table: TableId) -> Option<&[HighScore]> {
        let is_known = self.only.is_none_or(|only| only == table) && table.mode.has_high_scores();
        Some(self.tables.as_ref().filter(|_| is_known)?.rows(table))
    }
}
