//! The high-score tables that this run's games go to. With `--host` they are on a remote host.

pub mod entry;
pub(crate) mod local;
pub(crate) mod remote;

use crate::net::protocol::TableChoice;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::HighScore;
use crate::play::score_report::ScoreReport;
use crate::store::high_scores::{LoadedTables, ScoreFiles};
use crate::worker::{ResultSender, Task, Worker};
use local::LocalTables;
use remote::RemoteTables;

#[derive(Clone)]
pub(crate) enum Leaderboard {
    Local(LocalTables),
    Remote(RemoteTables),
}

impl Leaderboard {
    /// Enters a score under the initials that its player used last. A remote host's answer comes
    /// later, through `host_report`. This writes files, so call it on the worker.
    pub(crate) fn enter(
        &self,
        score: HighScore,
        log: &GameLog,
        host_report: ResultSender<ScoreReport>,
    ) -> ScoreReport {
        match self {
            Self::Local(tables) => tables.enter(score, log, ScoreFiles::record),
            Self::Remote(tables) => tables.enter(score, log, host_report),
        }
    }

    /// Saves the initials that the player typed. It also tries again if the score could not be
    /// saved.
    pub(crate) fn rename(
        &self,
        score: HighScore,
        log: GameLog,
        worker: &Worker,
    ) -> Task<ScoreReport> {
        match self.clone() {
            Self::Local(tables) => {
                worker.ask(move || tables.enter(score, &log, ScoreFiles::record_as_named))
            }
            Self::Remote(tables) => {
                let (sender, host_report) = Task::channel();
                worker.ask(move || tables.queue_and_send(score, &log, sender));
                host_report
            }
        }
    }

    /// Enters the scores that earlier runs could not enter.
    pub(crate) fn deliver_waiting(&self, worker: &Worker) {
        match self.clone() {
            Self::Local(tables) => worker.run(move || tables.deliver_waiting()),
            Self::Remote(tables) => drop(worker.ask(move || tables.deliver_waiting())),
        }
    }

    /// Fetches the chosen tables. Local files are read whole, so the result may hold others too.
    pub(crate) fn load(&self, choice: TableChoice, worker: &Worker) -> Task<LoadedTables> {
        match self.clone() {
            Self::Local(tables) => worker.ask(move || tables.scores.load()),
            Self::Remote(tables) => tables.load(choice),
        }
    }

    pub(crate) fn log_of(&self, id: GameId, worker: &Worker) -> Task<Option<GameLog>> {
        match self.clone() {
            Self::Local(tables) => {
                worker.ask(move || tables.scores.log_of(id).or_else(|| tables.games?.find(id)))
            }
            Self::Remote(tables) => tables.log_of(id),
        }
    }

    pub(crate) fn is_remote(&self) -> bool {
        matches!(self, Self::Remote(_))
    }

    /// Whether other people see these tables.
    pub(crate) fn is_shared(&self) -> bool {
        !matches!(self, Self::Local(tables) if tables.scores.shared.is_none())
    }
}
