//! The host's high scores, and the player's own file for when those cannot be written.

mod contents;
mod legacy;
mod score_file;

pub use contents::{Contents, from_fields, line_of};
pub use score_file::ScoreFile;

use super::files;
use crate::play::ranking::{HighScore, Tables};
use std::io;

pub struct HighScores {
    /// None in a build that names no shared file.
    pub shared: Option<ScoreFile>,
    /// None for a player with no home.
    pub own: Option<ScoreFile>,
    pub places: usize,
}

/// Where a score went.
#[derive(Debug)]
pub enum SavedIn {
    /// In the first file tried, or too low to need saving.
    UsualFile,
    /// In the player's own file, because the shared one failed like this.
    OwnFile(io::Error),
    Nowhere(io::Error),
}

#[derive(Debug)]
pub struct Recorded {
    pub score: HighScore,
    /// Whether its initials are those of an earlier score of its player.
    pub are_initials_own: bool,
    /// The tables of the file that it went to, with the score in them if it has a place.
    pub tables: Tables,
    pub saved_in: SavedIn,
}

impl HighScores {
    /// Saves a score if it earns a place, under the initials that its player last used, if any.
    pub fn record(&self, mut score: HighScore) -> Recorded {
        let read: Vec<_> = self.files().map(|file| (file, file.read(self.places))).collect();
        let tables = read.iter().filter_map(|(_, it)| Some(&it.as_ref().ok()?.tables));
        let rows = tables.flat_map(Tables::all_rows);
        let last = rows.filter(|row| row.login == score.login).max_by_key(|row| &row.when);
        let are_initials_own = last.is_some();
        score.initials = last.map_or(score.initials, |row| row.initials.clone());
        Recorded { are_initials_own, ..self.add_to_first(read, score) }
    }

    /// As [`record`](Self::record), with the initials as given. It can change those of a saved score.
    pub fn record_as_named(&self, score: HighScore) -> Recorded {
        self.add_to_first(self.files().map(|file| (file, file.read(self.places))), score)
    }

    /// The shared file first.
    pub fn files(&self) -> impl Iterator<Item = &ScoreFile> {
        self.shared.iter().chain(&self.own)
    }

    /// The tables of the first file that can be read.
    pub fn tables(&self) -> Tables {
        let readable = self.files().find_map(|file| file.read(self.places).ok());
        readable.map_or(Tables::new(self.places), |contents| contents.tables)
    }

    fn add_to_first<'a>(
        &self,
        read: impl IntoIterator<Item = (&'a ScoreFile, io::Result<Contents>)>,
        score: HighScore,
    ) -> Recorded {
        let mut first_error = None;
        for (file, contents) in read {
            match contents.and_then(|contents| file.add_to(contents, &score)) {
                Ok(tables) => {
                    let saved_in = first_error.map_or(SavedIn::UsualFile, SavedIn::OwnFile);
                    return Recorded { score, are_initials_own: false, tables, saved_in };
                }
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        let saved_in = SavedIn::Nowhere(first_error.unwrap_or_else(files::no_home));
        Recorded { score, are_initials_own: false, tables: self.tables(), saved_in }
    }
}
