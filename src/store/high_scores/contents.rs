//! The high-score tables that a score file's lines add up to. Only their rows are kept in memory.

use super::earlier_entries::EarlierEntries;
use super::reader::{Line, Reader};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::play::standings::{Entry, ListingChoice};
use std::collections::BTreeSet;
use std::fs::File;
use std::io;

#[derive(Debug)]
pub struct ScoreFileContents {
    pub tables: ScoreTables,
    /// The number of intact lines whose results no real game could have.
    pub impossible: usize,
    pub(crate) has_matches: bool,
    /// The daily tables from before this day get no rows in `tables`. Each day adds a table, so
    /// keeping them all would take ever more memory.
    first_day: u32,
    /// The ids of those earlier tables.
    pub(crate) earlier_dailies: BTreeSet<TableId>,
    /// Facts about the existing scores. They are collected only when a score is to be added.
    pub(super) earlier: Option<EarlierEntries>,
    /// The people who have chosen to stay out of the standings.
    unlisted: BTreeSet<String>,
    reader: Reader,
}

impl ScoreFileContents {
    pub(super) fn new(places: usize, first_day: u32, earlier: Option<EarlierEntries>) -> Self {
        Self {
            tables: ScoreTables::new(places),
            impossible: 0,
            has_matches: false,
            first_day,
            earlier_dailies: BTreeSet::new(),
            earlier,
            unlisted: BTreeSet::new(),
            reader: Reader::default(),
        }
    }

    /// Returns the number of lines that were skipped because they are incomplete or damaged.
    pub fn skipped(&self) -> usize {
        self.reader.skipped
    }

    /// Reads the lines that have been appended to the file since the last call.
    pub(super) fn read_new_lines(&mut self, file: &File) -> io::Result<()> {
        self.reader.read_new_lines(file, |line| {
            self.earlier.iter_mut().for_each(|earlier| earlier.count(&line));
            match line.entry {
                _ if !line.is_possible => self.impossible += 1,
                Entry::Score(score) if score.result.table.last_day() < self.first_day => {
                    self.earlier_dailies.insert(score.result.table);
                }
                Entry::Score(score) => self.tables.enter(score),
                Entry::Match(_) => self.has_matches = true,
                Entry::Listing(ListingChoice { person, is_unlisted: true }) => {
                    self.unlisted.insert(person);
                }
                Entry::Listing(choice) => _ = self.unlisted.remove(&choice.person),
            }
        })?;
        if self.tables.all_rows().any(|row| self.is_hidden(row)) {
            self.tables = self.tables_without_hidden_rows(file)?;
        }
        Ok(())
    }

    /// A daily table is its standings, so it has no row for someone who is unlisted.
    fn is_hidden(&self, score: &HighScore) -> bool {
        score.result.table.day.is_some() && self.unlisted.contains(&score.person)
    }

    /// The rows that take the places of hidden ones were not kept, so the file is read again.
    fn tables_without_hidden_rows(&self, file: &File) -> io::Result<ScoreTables> {
        let mut tables = ScoreTables::new(self.tables.places());
        Reader::default().read_new_lines(file, |line| {
            if let Line { entry: Entry::Score(score), is_possible: true, .. } = line
                && !self.is_hidden(&score)
                && score.result.table.last_day() >= self.first_day
            {
                tables.enter(score);
            }
        })?;
        Ok(tables)
    }

    /// Whether a line for this score would change its table or its standings.
    pub(super) fn would_change(&self, score: &HighScore) -> bool {
        let is_new_best = self.earlier.as_ref().is_some_and(EarlierEntries::is_new_best);
        (self.tables.would_change(score) && !self.is_hidden(score))
            || (is_new_best && !self.unlisted.contains(&score.person))
    }

    /// Returns the row that this score has in its table or its standings, if it has been entered.
    pub(super) fn row_of(&self, score: &HighScore) -> Option<&HighScore> {
        let rows = self.tables.rows(score.result.table);
        let in_table = self.tables.place_for(score).and_then(|place| rows.get(place));
        let own_best = self.earlier.as_ref().and_then(|it| it.own_best.as_ref());
        in_table.into_iter().chain(own_best).find(|row| row.result == score.result)
    }
}
