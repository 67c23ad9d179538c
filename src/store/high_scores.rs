//! The score files: the one that the host's users share, and the player's own as a fallback.

mod append_only;
mod contents;
mod earlier_entries;
mod legacy;
mod purge;
mod replay_file;

mod score_file;

pub use contents::{ScoreFileContents, line_of, parse_score};
pub use purge::{PurgeTotals, purge};

pub use score_file::ScoreFile;

use super::files;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::score_report::{ScoreReport, ScoreStatus};
use std::io;

pub struct ScoreFiles {
    /// A build that names no shared score file has none.
    pub shared: Option<ScoreFile>,
    /// A player with no home folder has no score file of their own.
    pub own: Option<ScoreFile>,
    pub places: usize,
}

/// The tables of each score file, with the shared file first. A file that cannot be read has empty
/// tables.
pub(crate) struct LoadedTables {
    pub(crate) files: Vec<ScoreTables>,
    /// Why the first file cannot be read, if it cannot.
    pub(crate) problem: Option<String>,
}

impl LoadedTables {
    pub(crate) fn first_readable(self) -> Option<ScoreTables> {
        self.files.into_iter().nth(self.problem.is_some().into())
    }
}

impl ScoreFiles {
    /// Saves a score if it earns a place. It gets the initials that its player used last, if there
    /// are any.
    pub fn record(&self, mut score: HighScore, log: Option<&GameLog>) -> ScoreReport {
        let read: Vec<_> =
            self.files().map(|file| (file, file.read_for(&score, self.places))).collect();
        let tables = read.iter().filter_map(|(_, it)| Some(&it.as_ref().ok()?.tables));
        let rows = tables.flat_map(ScoreTables::all_rows);
        let own_rows = rows.filter(|row| row.login == score.login);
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
        let tables = self.load().first_readable().unwrap_or(ScoreTables::new(self.places));
        ScoreReport { score, tables, status }
    }

    /// Returns the score files in the order in which they are tried, which is the shared file
    /// first.
    pub fn files(&self) -> impl Iterator<Item = &ScoreFile> {
        self.shared.iter().chain(&self.own)
    }

    pub(crate) fn load(&self) -> LoadedTables {
        let read: Vec<_> = self.files().map(|file| file.read(self.places)).collect();
        let problem = read.first().and_then(|it| it.as_ref().err()).map(files::error_message);
        let files =
            read.into_iter().map(|it| it.map_or(ScoreTables::new(self.places), |it| it.tables));
        LoadedTables { files: files.collect(), problem }
    }

    /// Returns the log of the game with this id, if the game is in a table and its log was kept.
    pub(crate) fn log_of(&self, id: GameId) -> Option<GameLog> {
        self.files().find_map(|file| file.log_of(file.read(self.places).ok()?.tables.find(id)?))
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
