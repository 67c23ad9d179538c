//! The host's high scores, and the player's own file for when those cannot be written.

mod append_only;
mod contents;
mod earlier_entries;
mod legacy;
mod purge;
mod replay_file;

mod score_file;

pub use contents::{ScoreFileContents, line_of, score_in};
pub use purge::{PurgeTotals, purge};

pub use score_file::ScoreFile;

use super::files;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::score_report::{ScoreReport, ScoreStatus};
use std::io;

pub struct ScoreFiles {
    /// None in a build that names no shared file.
    pub shared: Option<ScoreFile>,
    /// None for a player with no home.
    pub own: Option<ScoreFile>,
    pub places: usize,
}

/// The tables of each file, the shared one first. One that cannot be read has none.
pub struct LoadedTables {
    pub files: Vec<ScoreTables>,
    /// Why the first cannot be read.
    pub problem: Option<String>,
}

impl LoadedTables {
    pub fn first_readable(self) -> Option<ScoreTables> {
        self.files.into_iter().nth(self.problem.is_some().into())
    }
}

impl ScoreFiles {
    /// Saves a score if it earns a place, under the initials that its player last used, if any.
    pub fn record(&self, mut score: HighScore, log: Option<&GameLog>) -> ScoreReport {
        let read: Vec<_> =
            self.files().map(|file| (file, file.read_for(&score, self.places))).collect();
        let tables = read.iter().filter_map(|(_, it)| Some(&it.as_ref().ok()?.tables));
        let rows = tables.flat_map(ScoreTables::all_rows);
        let last = rows
            .filter(|row| row.login == score.login)
            .max_by_key(|row| (row.is_same_game(&score), row.when));
        score.initials = last.map_or(score.initials, |row| row.initials.clone());
        self.add_to_first(read, score, log)
    }

    /// As [`record`](Self::record), with the initials as given. It can change those of a saved score.
    pub fn record_as_named(&self, score: HighScore, log: Option<&GameLog>) -> ScoreReport {
        let read = self.files().map(|file| (file, file.read_for(&score, self.places)));
        self.add_to_first(read, score.clone(), log)
    }

    /// For a score that went into no file. It comes with the tables as they stand.
    pub fn report_unsaved(&self, score: HighScore, status: ScoreStatus) -> ScoreReport {
        let tables = self.load().first_readable().unwrap_or(ScoreTables::new(self.places));
        ScoreReport { score, tables, status }
    }

    /// The shared file first.
    pub fn files(&self) -> impl Iterator<Item = &ScoreFile> {
        self.shared.iter().chain(&self.own)
    }

    pub fn load(&self) -> LoadedTables {
        let read: Vec<_> = self.files().map(|file| file.read(self.places)).collect();
        let problem = read.first().and_then(|it| it.as_ref().err()).map(files::cause);
        let files =
            read.into_iter().map(|it| it.map_or(ScoreTables::new(self.places), |it| it.tables));
        LoadedTables { files: files.collect(), problem }
    }

    /// The log of the record with this id, if it has a place and its log was kept.
    pub fn log_of(&self, id: GameId) -> Option<GameLog> {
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
                    return ScoreReport {
                        status: first_error.map_or(report.status, ScoreStatus::InOwnFile),
                        ..report
                    };
                }
                Err(error) => _ = first_error.get_or_insert(files::cause(&error)),
            }
        }
        self.report_unsaved(
            score,
            ScoreStatus::Failed(first_error.unwrap_or_else(|| files::no_home().to_string())),
        )
    }
}
