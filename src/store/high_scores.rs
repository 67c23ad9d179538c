//! The host's high scores, and the player's own file for when those cannot be written.

mod legacy;
mod score_file;

pub use score_file::{Contents, ScoreFile};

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
pub enum Whereabouts {
    /// In the first file tried, or too low to need saving.
    AsUsual,
    /// In the player's own file, because the shared one failed like this.
    OwnFile(io::Error),
    Nowhere(io::Error),
}

#[derive(Debug)]
pub struct Recorded {
    /// The tables of the file that it went to, with the score in them if it has a place.
    pub tables: Tables,
    pub whereabouts: Whereabouts,
}

impl HighScores {
    /// Saves a score if it earns a place.
    pub fn record(&self, score: &HighScore) -> Recorded {
        let add_to = |file: &Option<ScoreFile>| Some(file.as_ref()?.add(score, self.places));
        let (tables, whereabouts) = match add_to(&self.shared) {
            Some(Ok(tables)) => (tables, Whereabouts::AsUsual),
            Some(Err(error)) => match add_to(&self.own) {
                Some(Ok(tables)) => (tables, Whereabouts::OwnFile(error)),
                _ => self.unsaved(error),
            },
            None => match add_to(&self.own) {
                Some(Ok(tables)) => (tables, Whereabouts::AsUsual),
                Some(Err(error)) => self.unsaved(error),
                None => self.unsaved(files::no_home()),
            },
        };
        Recorded { tables, whereabouts }
    }

    /// Changes the initials of a score in the file that it went to, or tries again if it went nowhere.
    pub fn rename(&self, score: &HighScore, recorded: &mut Recorded) {
        let file = match recorded.whereabouts {
            Whereabouts::AsUsual => self.files().next(),
            Whereabouts::OwnFile(_) => self.own.as_ref(),
            Whereabouts::Nowhere(_) => {
                *recorded = self.record(score);
                return;
            }
        };
        if let Some(Ok(tables)) = file.map(|file| file.add(score, self.places)) {
            recorded.tables = tables;
        }
    }

    /// The initials that this user last put in a table.
    pub fn initials_of(&self, login: &str) -> Option<String> {
        let latest_in = |Contents { tables, .. }| {
            let rows = tables.tables().flat_map(|table| tables.rows(table));
            rows.filter(|row| row.login == login).max_by_key(|row| &row.when).cloned()
        };
        let latest =
            self.files().filter_map(|file| file.read(self.places).ok()).filter_map(latest_in);
        latest.max_by(|a, b| a.when.cmp(&b.when)).map(|row| row.initials)
    }

    /// The shared file first.
    pub fn files(&self) -> impl Iterator<Item = &ScoreFile> {
        self.shared.iter().chain(&self.own)
    }

    fn unsaved(&self, error: io::Error) -> (Tables, Whereabouts) {
        let readable = self.files().find_map(|file| file.read(self.places).ok());
        let tables = readable.map_or(Tables::new(self.places), |contents| contents.tables);
        (tables, Whereabouts::Nowhere(error))
    }
}
