//! An engine that is driven by a log's records.

use super::log::{Cursor, Entry, GameLog, LogError};
use crate::engine::{Events, GameEngine, WordSize};

#[derive(Clone, Debug)]
pub struct Playhead {
    pub engine: GameEngine,
    pub was_hinted: bool,
    pub cursor: Cursor,
    pub records_played: usize,
}

impl Playhead {
    /// At top speed on the smallest board, this many can lock within the millisecond of a record.
    const MOST_LOCKS_A_RECORD: u32 = 4;

    pub fn new(log: &GameLog, word_size: WordSize) -> Self {
        let engine = GameEngine::new(&log.header.setup, word_size);
        Self { engine, was_hinted: false, cursor: log.start(), records_played: 0 }
    }

    /// Plays the next record, if there is one.
    #[inline]
    pub fn step(&mut self, log: &GameLog) -> Result<Option<Events>, LogError> {
        let Some(record) = log.next(&mut self.cursor) else { return Ok(None) };
        let pieces = self.pieces();
        let events = self.engine.tick(record.at, record.entry.input()).events;
        // Without this, a few bytes could ask for hours of an endless game.
        if self.pieces() - pieces > Self::MOST_LOCKS_A_RECORD {
            return Err(LogError::MissingRecords { at: record.at });
        }
        self.was_hinted |= record.entry == Entry::Hint;
        self.records_played += 1;
        Ok(Some(events))
    }

    pub fn pieces(&self) -> u32 {
        self.engine.scoreboard().pieces()
    }
}
