//! What became of a score that was sent to a table, and what its player should be told.

use super::ranking::{HighScore, ScoreTables};
use serde::{Deserialize, Serialize};

/// Each string is the cause, in words for the player. A host sends the first four variants to its
/// clients, so changing them needs a new protocol version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScoreStatus {
    /// The score is in the table, or was too low to need saving.
    Done,
    /// The score is in the table, but its log could not be written. The next run tries again.
    DoneWithoutReplay(String),
    /// The score is not ranked, and trying again would not help.
    Refused(String),
    /// The score could not be saved anywhere. The next run tries again.
    Failed(String),
    /// The shared score file could not be written, so the score waits in the player's own file.
    #[serde(skip)]
    InOwnFile(String),
    /// The score waits on this machine until a remote host has answered.
    #[serde(skip)]
    Queued,
    /// The score still waits on this machine, because the remote host could not save it.
    #[serde(skip)]
    QueuedAfterError(String),
}

#[derive(Debug)]
pub struct ScoreReport {
    pub(crate) score: HighScore,
    /// The tables that the score was sent to. They include the score if it earned a place.
    pub tables: ScoreTables,
    pub status: ScoreStatus,
}

impl ScoreStatus {
    /// Returns a message for the player, unless all went well.
    pub fn warning(&self) -> Option<String> {
        Some(match self {
            Self::Done | Self::Queued => return None,
            Self::DoneWithoutReplay(cause) => format!(
                "This score is in the table, but its replay cannot be written ({cause}), so that waits until the next start"
            ),
            Self::InOwnFile(cause) => format!(
                "The shared score file cannot be written ({cause}), so this waits in your own file until the next start"
            ),
            Self::QueuedAfterError(cause) => format!(
                "The host cannot take this score ({cause}), so it waits here until the next start"
            ),
            Self::Refused(cause) => format!("This game is not ranked: {cause}"),
            Self::Failed(cause) => format!("This score is not saved: {cause}"),
        })
    }
}

impl ScoreReport {
    /// Returns the status's warning with the table's name in front, for a game that is not on the
    /// screen.
    pub(crate) fn warning_with_table(&self) -> Option<String> {
        self.status.warning().map(|text| format!("{}: {text}", self.score.result.table))
    }
}
