//! The high-score tables that this run's games go to. With `--host` they are on a remote host.

pub mod entry;
pub(crate) mod local;
pub(crate) mod remote;

use crate::net::protocol::{Query, TableChoice};
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::HighScore;
use crate::play::score_report::ScoreReport;
use crate::play::standings::{News, NewsQuery, StandingsPage, StandingsQuery};
use crate::store::high_scores::{LoadedTables, ScoreFiles};
use crate::store::news_seen::NewsSeen;
use crate::sys::users::own_person;
use crate::worker::{PlayerNotice, ResultSender, Task, Worker};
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

    /// Fetches the chosen tables. From a local file, every table that is not a daily one comes too.
    pub(crate) fn load(&self, choice: TableChoice, worker: &Worker) -> Task<LoadedTables> {
        match self.clone() {
            Self::Local(tables) => worker.ask(move || tables.scores.load(choice.first_day())),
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

    /// An error is the reason, in words for the player, why the score file cannot be read.
    pub(crate) fn standings(
        &self,
        query: StandingsQuery,
        worker: &Worker,
    ) -> Task<Result<Vec<StandingsPage>, String>> {
        match self.clone() {
            Self::Local(tables) => worker
                .ask(move || tables.scores.with_first(|file| file.standings(query, &own_person()))),
            Self::Remote(tables) => {
                tables.ask(Query::Standings(query), |response, _| response.decode())
            }
        }
    }

    fn news_seen(&self) -> Option<NewsSeen> {
        match self {
            Self::Local(tables) => tables.news_seen(),
            Self::Remote(tables) => tables.news_seen.clone(),
        }
    }

    /// Fetches what has happened since the last call to [`mark_as_seen`](Self::mark_as_seen).
    pub(crate) fn news(&self, today: u32, worker: &Worker) -> Task<Option<News>> {
        let seen = self.news_seen();
        let query = move || NewsQuery { today, lines_seen: seen.map_or(0, |it| it.lines()) };
        match self.clone() {
            Self::Local(tables) => worker.ask_on_own_thread(move || {
                tables.scores.with_first(|file| file.news(query(), &own_person())).ok()?
            }),
            Self::Remote(tables) => {
                let (sender, task) = Task::channel();
                worker.ask(move || tables.ask_for_news(query(), sender));
                task
            }
        }
    }

    /// If this cannot be saved, the player only gets the same news again.
    pub(crate) fn mark_as_seen(&self, news: &News, worker: &Worker) {
        let (seen, lines) = (self.news_seen(), news.lines);
        worker.run(move || seen?.save(lines).ok().and(None));
    }

    /// Takes the player out of the standings and the ladder, or puts them back.
    pub(crate) fn set_unlisted(&self, is_unlisted: bool, worker: &Worker) {
        let warning = |cause| {
            PlayerNotice::Warning(format!(
                "The score file cannot take your choice of unlisted ({cause}), so that waits until the next start"
            ))
        };
        match self.clone() {
            Self::Local(tables) => worker.run(move || {
                local::set_unlisted(&tables.scores, &own_person(), is_unlisted).err().map(warning)
            }),
            Self::Remote(tables) => tables.set_unlisted(is_unlisted, warning),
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
