//! Answers questions about the standings from a score file.

use super::lines::texts_of_lines_for;
use super::reader::Reader;
use super::score_file::ScoreFile;
use crate::play::log::{GameId, GameLog};
use crate::play::standings::{
    Collector, Entry, News, NewsCollector, NewsQuery, OwnEntries, StandingsPage, StandingsQuery,
};
use std::io;

impl ScoreFile {
    /// `player` is the name of the person who asks.
    pub fn standings(&self, query: StandingsQuery, player: &str) -> io::Result<Vec<StandingsPage>> {
        let reader = match query {
            StandingsQuery::Rows { list, .. } => Reader::looking_for(texts_of_lines_for(list)),
            StandingsQuery::Whole(_) => Reader::default(),
        };
        let mut collector = Collector::new(query, player);
        self.read_entries(reader, |entry, line| collector.add(entry, line))?;
        Ok(collector.pages())
    }

    pub fn news(&self, query: NewsQuery, player: &str) -> io::Result<Option<News>> {
        let mut own = OwnEntries::new(query, player);
        self.read_entries(Reader::looking_for(vec![player.into()]), |entry, line| {
            own.add(entry, line)
        })?;
        let mut collector = NewsCollector::new(own);
        self.read_entries(Reader::default(), |entry, line| collector.add(entry, line))?;
        Ok(collector.news())
    }

    /// Returns the log of the game with this id, if it was kept. An id belongs to the first game
    /// that had it, and that game's last line with a log says where the log is.
    pub(super) fn log_with_id(&self, id: GameId) -> Option<GameLog> {
        let mut found = None;
        let visit = |entry: &Entry, _| {
            if let Entry::Score(score) = entry
                && score.result.id == id
            {
                let first = found.get_or_insert_with(|| score.clone());
                if first.result == score.result && first.person == score.person {
                    first.replay = score.replay.or(first.replay);
                }
            }
        };
        self.read_entries(Reader::looking_for(vec![id.to_string()]), visit).ok()?;
        self.log_of(&found?)
    }

    /// Passes `visit` each entry that could be real, with the number of its line.
    fn read_entries(
        &self,
        mut reader: Reader,
        mut visit: impl FnMut(&Entry, u64),
    ) -> io::Result<()> {
        self.read_with(|file| {
            reader.read_new_lines(file, |line| {
                if line.is_possible {
                    visit(&line.entry, line.number);
                }
            })
        })
    }
}
