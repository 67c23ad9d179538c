//! The best scores of one table, for a screen that shows them in passing. They are read without holding up a frame.

use super::rankings::Rankings;
use super::services::worker::{Task, Worker};
use crate::net::protocol::TableChoice;
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::store::high_scores::LoadedTables;

struct Reading {
    table: TableId,
    shelf: Task<LoadedTables>,
}

pub struct BestHere {
    rankings: Rankings,
    reading: Option<Reading>,
    /// The table that was last read, and what came of it.
    read: Option<TableId>,
    tables: Option<ScoreTables>,
}

impl BestHere {
    pub fn new(rankings: &Rankings) -> Self {
        Self { rankings: rankings.clone(), reading: None, read: None, tables: None }
    }

    pub fn advance(&mut self, table: TableId, worker: &Worker) {
        if let Some(shelf) = self.reading.as_ref().and_then(|it| it.shelf.take()) {
            (self.read, self.tables) =
                (self.reading.take().map(|it| it.table), shelf.first_readable());
        }
        if self.reading.is_none() && self.read != Some(table) {
            self.reading = Some(Reading {
                table,
                shelf: self.rankings.shelf(TableChoice::Only(table.to_string()), worker),
            });
        }
    }

    pub fn rows(&self, table: TableId) -> Option<&[HighScore]> {
        let is_known = self.read == Some(table) || matches!(self.rankings, Rankings::Here(_));
        Some(self.tables.as_ref().filter(|_| is_known && table.mode.has_table())?.rows(table))
    }
}
