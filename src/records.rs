//! What happens to a game besides being played: saving it, finding it again, and entering it in the
//! high-score tables and the history.

mod latest_query;
pub mod leaderboard;
pub(crate) mod log_writer;
pub(crate) mod lookup;
pub(crate) mod match_end;
pub(crate) mod match_recorder;
pub(crate) mod news_reader;
pub(crate) mod open_game;
pub(crate) mod saved_games;
pub(crate) mod standings_reader;
pub(crate) mod top_scores;

use crate::engine::Mode;
use crate::play::ranking::{ScoreTables, personal_bests};
use crate::play::result::GameResult;
use crate::play::score_report::{ScoreReport, ScoreStatus};
use crate::play::session::Session;
use crate::store::games::GamesFolder;
use crate::store::history;
use crate::sys::clock::unix_time;
use crate::worker::{PlayerNotice, Task, Worker};
use leaderboard::{Leaderboard, entry};

/// The places where games and scores are kept. It is cheap to clone, so a job can take it to the
/// worker.
#[derive(Clone)]
pub(crate) struct Records {
    /// A player with no home folder has nowhere to keep games.
    pub(crate) games: Option<GamesFolder>,
    pub(crate) leaderboard: Leaderboard,
    pub(crate) worker: Worker,
}

/// What came of entering a finished game in the tables and the history.
#[derive(Default)]
pub(crate) struct RecordingOutcome {
    /// A game that cannot be ranked has no report.
    pub(crate) report: Option<ScoreReport>,
    /// A report that will replace the first, once a remote host has answered or new initials are
    /// saved.
    pub(crate) next_report: Option<Task<ScoreReport>>,
    pub(crate) is_personal_best: bool,
}

impl Records {
    /// Enters a finished game in the tables and, if its log has a file, in the history. `ended_at`
    /// is in seconds since 1970. This reads and writes files, so call it on the worker.
    fn enter(&self, session: &Session, file: Option<String>, ended_at: i64) -> RecordingOutcome {
        let (result, mut finished) = (session.result(), RecordingOutcome::default());
        match entry::checked_score(session.log(), ended_at, unix_time()) {
            Ok(None) => {}
            // The score is saved before the dialog asks for initials, so that nothing there can
            // lose it.
            Ok(Some(score)) => {
                let (sender, host_report) = Task::channel();
                finished.report = Some(self.leaderboard.enter(score, session.log(), sender));
                finished.next_report = self.leaderboard.is_remote().then_some(host_report);
            }
            Err(error) => {
                let score = entry::row_for(result.clone(), session.log(), ended_at, unix_time());
                let status = ScoreStatus::Refused(format!("it is {error}"));
                finished.report = Some(ScoreReport { score, tables: ScoreTables::UNKNOWN, status });
            }
        }
        if let (Some(file), Some(games)) = (file, &self.games) {
            let game = history::add(games, session, file);
            let list = history::list(games);
            finished.is_personal_best = personal_bests(&list).get(&result.table) == Some(&&game);
            history::prune(games, &list);
        }
        finished
    }
}

impl RecordingOutcome {
    /// Whether the next run must enter this game again, because something could not be written.
    fn needs_another_try(&self) -> bool {
        let status = self.report.as_ref().map(|report| &report.status);
        matches!(status, Some(ScoreStatus::Failed(_) | ScoreStatus::DoneWithoutReplay(_)))
    }

    /// Returns what to tell the player about a game that had no result screen.
    fn into_notice(self) -> Option<PlayerNotice> {
        let ScoreReport { score, tables, status } = self.report?;
        status.warning().map(PlayerNotice::Warning).or_else(|| {
            let (place, initials) = (tables.place_of(&score.result)? + 1, score.initials);
            Some(PlayerNotice::Timed(format!(
                "Your last game is No. {place} in its table, as {initials}"
            )))
        })
    }
}

/// A solo game is saved once a piece has locked. A round of a match is saved even if none has.
fn is_worth_saving(result: &GameResult) -> bool {
    result.pieces() > 0 || (result.table.mode == Mode::Versus && !result.is_practice)
}
