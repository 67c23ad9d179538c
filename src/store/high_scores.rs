//! The score files: the one that the host's users share, and the player's own as a fallback.

mod append_only;
mod contents;
mod earlier_entries;
mod ladder_lines;
mod legacy;
mod lines;
mod purge;
mod reader;
mod replay_file;
mod score_file;
mod share;
mod standings;

pub use contents::ScoreFileContents;
pub use lines::{line_of, line_of_listing, line_of_match, parse_entry, parse_score};
pub use purge::{PurgeTotals, purge};
pub use score_file::ScoreFile;

use super::files;
use crate::config;
use crate::play::hidden_tables::TableList;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::score_report::{ScoreReport, ScoreStatus};
use std::io;
use std::path::{Path, PathBuf};

pub struct ScoreFiles {
    /// A build that names no shared score file has none.
    pub shared: Option<ScoreFile>,
    /// A player with no home folder has no score file of their own.
    pub own: Option<ScoreFile>,
    pub places: usize,
}

/// The tables of the score files. A file that cannot be read has empty tables.
pub(crate) struct LoadedTables {
    /// The shared file's tables or, if there is no shared file, the player's own.
    pub(crate) first: ScoreTables,
    /// A remote host sends the rows of only one table, but this lists the others too.
    pub(crate) list: TableList,
    /// Why the first file cannot be read, if it cannot.
    pub(crate) problem: Option<String>,
    /// The tables of the player's own file, if that is not the first.
    pub(crate) second: Option<ScoreTables>,
}

impl LoadedTables {
    pub(crate) fn first_readable(&self) -> Option<&ScoreTables> {
        if self.problem.is_none() { Some(&self.first) } else { self.second.as_ref() }
    }
}

impl ScoreFiles {
    /// `named` is a file to use in place of `installed`, whose path was compiled into the program.
    pub fn new(named: Option<&Path>, installed: Option<ScoreFile>) -> Self {
        let shared = match named {
            Some(path) => installed
                .filter(|file| file.path() == path)
                .or_else(|| Some(ScoreFile::shared(path.into()))),
            None => installed,
        };
        let own =
            config::own_scores().filter(|own| shared.as_ref().is_none_or(|it| it.path() != own));
        Self { shared, own: own.map(ScoreFile::own), places: config::HISCORES_COUNT }
    }

    pub(crate) fn shared_path(&self) -> Option<PathBuf> {
        Some(self.shared.as_ref()?.path().into())
    }

    /// Saves a score if it earns a place. It gets the initials that its player used last, if there
    /// are any.
    pub fn record(&self, mut score: HighScore, log: Option<&GameLog>) -> ScoreReport {
        let read: Vec<_> =
            self.files().map(|file| (file, file.read_for(&score, self.places))).collect();
        let earlier = read.iter().filter_map(|(_, it)| it.as_ref().ok()?.earlier.as_ref());
        let own_rows = earlier.filter_map(|it| it.own_last.as_ref());
        let last = own_rows.max_by_key(|row| (row.is_same_game(&score), row.when));
        score.initials = last.map_or(score.initials, |row| row.initials.clone());
        self.add_to_first(read, score, log)
    }

    /// Saves a score with the initials that it has. If the score is saved already, this changes its
    /// initials.
    pub(crate) fn record_as_named(&self, score: HighScore, log: Option<&GameLog>) -> ScoreReport {
        let read = self.files().map(|file| (file, file.read_for(&score, self.places)));
        self.add_to_first(read, score.clone(), log)
    }

    /// Returns the report for a score that was not saved in any file, with the tables as they are
    /// now.
    pub(crate) fn report_unsaved(&self, score: HighScore, status: ScoreStatus) -> ScoreReport {
        let first_day = score.result.table.last_day();
        let tables =
            self.load(first_day).first_readable().cloned().unwrap_or(ScoreTables::new(self.places));
        ScoreReport { score, tables, status }
    }

    /// Returns the score files in the order in which they are tried, which is the shared file
    /// first.
    pub fn files(&self) -> impl Iterator<Item = &ScoreFile> {
        self.shared.iter().chain(&self.own)
    }

    /// Uses the file that has the standings and the ladder, which is the first. An error is
    /// returned in words for the player.
    pub(crate) fn with_first<T>(
        &self,
        work: impl FnOnce(&ScoreFile) -> io::Result<T>,
    ) -> Result<T, String> {
        let first = self.files().next().ok_or_else(files::no_home);
        first.and_then(work).map_err(|error| files::error_message(&error))
    }

    /// The first file's daily tables from before `first_day` are listed, but get no rows.
    pub(crate) fn load(&self, first_day: u32) -> LoadedTables {
        let empty = || ScoreTables::new(self.places);
        let second =
            self.files().nth(1).map(|it| it.read(self.places).map_or(empty(), |it| it.tables));
        match self.with_first(|file| file.read_since(first_day, self.places)) {
            Ok(ScoreFileContents { tables, has_matches, earlier_dailies, .. }) => {
                let mut list = TableList::of(&tables, has_matches);
                list.tables.extend(earlier_dailies);
                LoadedTables { first: tables, list, problem: None, second }
            }
            Err(cause) => LoadedTables {
                first: empty(),
                list: TableList::default(),
                problem: Some(cause),
                second,
            },
        }
    }

    /// Returns the log of the game with this id, if a score file has the game and kept its log.
    pub fn log_of(&self, id: GameId) -> Option<GameLog> {
        self.files().find_map(|file| file.log_with_id(id))
    }

    fn add_to_first<'a>(
        &self,
        read: impl IntoIterator<Item = (&'a ScoreFile, io::Result<ScoreFileContents>)>,
        score: HighScore,
        log: Option<&GameLog>,
    ) -> ScoreReport {
        let mut first_error = None;
        for (file, contents) in read {
            match contents.and_then(|contents| file.add_to(contents, &score, log)) {
                Ok(report) => {
                    let status = first_error.map_or(report.status, ScoreStatus::InOwnFile);
                    return ScoreReport { status, ..report };
                }
                Err(error) => _ = first_error.get_or_insert(files::error_message(&error)),
            }
        }
        let cause = first_error.unwrap_or_else(|| files::no_home().to_string());
        self.report_unsaved(score, ScoreStatus::Failed(cause))
    }
}
