//! What became of a score, and what its player should be told of that.

use crate::play::result::TableId;
use crate::store::files;
use std::io;

#[derive(Debug)]
pub enum SavedIn {
    /// In the first file tried, or too low to need saving.
    UsualFile,
    /// In the first file tried, but writing its log gave this error, so that is to be tried again.
    WithoutReplay(io::Error),
    /// In the player's own file, because the shared one failed like this.
    OwnFile(io::Error),
    /// In the queue for a distant host, which has yet to take it.
    Queue,
    /// Still in the queue for a distant host, because the host gave this error.
    QueueAfter(io::Error),
    /// In no table, for this reason. Trying again would not help.
    NotRanked(String),
    Nowhere(io::Error),
}

impl SavedIn {
    /// What the player should know, if a score did not go where it should.
    pub fn warning(&self) -> Option<String> {
        Some(match self {
            Self::UsualFile | Self::Queue => return None,
            Self::WithoutReplay(error) => format!(
                "This score is in the table, but its replay cannot be written ({}), so that waits until the next start",
                files::cause(error),
            ),
            Self::OwnFile(error) => format!(
                "The shared score file cannot be written ({}), so this waits in your own file until the next start",
                files::cause(error),
            ),
            Self::QueueAfter(error) => format!(
                "The host cannot take this score ({error}), so it waits here until the next start"
            ),
            Self::NotRanked(why) => format!("This game is not ranked: {why}"),
            Self::Nowhere(error) => format!("This score is not saved: {}", files::cause(error)),
        })
    }

    /// As [`warning`](Self::warning), but it names the table, for a score that is not on the screen.
    pub fn warning_about(&self, table: TableId) -> Option<String> {
        self.warning().map(|text| format!("{table}: {text}"))
    }
}
