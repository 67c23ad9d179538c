//! Remembers how much of a score file the player has had the news of.

use super::games::GamesFolder;
use super::{checksummed_line, files};
use std::io;
use std::path::PathBuf;

#[derive(Clone)]
pub(crate) struct NewsSeen(PathBuf);

impl NewsSeen {
    /// `source` is the path of the score file, or the name of the host that has it.
    pub(crate) fn new(games: &GamesFolder, source: &[u8]) -> Self {
        Self(games.state_folder().join("news").join(files::short_name(source)))
    }

    /// Returns how many lines the score file had, or 0 if the player has never had its news.
    pub(crate) fn lines(&self) -> u64 {
        checksummed_line::read_file(&self.0, |mut fields| fields.parsed("lines")).pop().unwrap_or(0)
    }

    pub(crate) fn save(&self, lines: u64) -> io::Result<()> {
        if self.lines() == lines {
            return Ok(());
        }
        files::replace(&self.0, checksummed_line::encode(&format!("lines={lines}")).as_bytes())
    }
}
