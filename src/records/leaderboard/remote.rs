//! The tables of a remote host. A score stays in a queue on this machine until the host has
//! answered.

use crate::net::client_link::Response;
use crate::net::host::HostName;
use crate::net::protocol::{Query, TableChoice, TableRows, Welcome};
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::score_report::{ScoreReport, ScoreStatus};
use crate::play::standings::{News, NewsQuery};
use crate::store::files;
use crate::store::games::GamesFolder;
use crate::store::high_scores::{LoadedTables, parse_score};
use crate::store::news_seen::NewsSeen;
use crate::store::score_queue::{ScoreQueue, WaitingScore};
use crate::sys::clock::unix_time_of;
use crate::worker::{PlayerNotice, ResultSender, Task};
use std::io;
use std::sync::mpsc::Sender;

/// A score is sent with empty initials to ask the host to fill in the player's last initials there.
const NO_INITIALS: &str = "";

/// A query that is on its way to the host, with the code that will handle the answer on the worker.
pub(crate) struct PendingQuery {
    pub(crate) query: Query,
    /// The game log that goes with the query, if any does.
    pub(crate) log: Vec<u8>,
    /// Whether the query's score is also in the queue, from which a later run can send it again.
    pub(crate) is_queued: bool,
    pub(crate) on_response: Box<dyn FnOnce(Response, Welcome) -> Option<PlayerNotice> + Send>,
}

#[derive(Clone)]
pub(crate) struct RemoteTables {
    name: HostName,
    /// A player with no home folder has no queue.
    queue: Option<ScoreQueue>,
    pub(crate) news_seen: Option<NewsSeen>,
    queries: Sender<PendingQuery>,
}

impl RemoteTables {
    pub(crate) fn new(
        name: HostName,
        games: Option<&GamesFolder>,
        queries: Sender<PendingQuery>,
    ) -> Self {
        let queue = games.map(|games| ScoreQueue::new(games, name.as_str().as_bytes()));
        let news_seen = games.map(|games| NewsSeen::new(games, name.as_str().as_bytes()));
        Self { name, queue, news_seen, queries }
    }

    pub(crate) fn enter(
        &self,
        score: HighScore,
        log: &GameLog,
        host_report: ResultSender<ScoreReport>,
    ) -> ScoreReport {
        let unnamed = HighScore { initials: NO_INITIALS.into(), ..score.clone() };
        let status = match self.queue_and_send(unnamed, log, host_report) {
            Ok(()) => ScoreStatus::Queued,
            Err(error) => ScoreStatus::Failed(files::error_message(&error)),
        };
        ScoreReport { score, tables: ScoreTables::UNKNOWN, status }
    }

    /// Returns an error if the score could not be queued. The score is sent to the host even then.
    pub(crate) fn queue_and_send(
        &self,
        score: HighScore,
        log: &GameLog,
        host_report: ResultSender<ScoreReport>,
    ) -> io::Result<()> {
        let queue = self.queue.as_ref().ok_or_else(files::no_home);
        let queued = queue.and_then(|queue| queue.put(&score, log));
        self.send(score, log, host_report, queued.is_ok());
        queued
    }

    pub(crate) fn deliver_waiting(&self) {
        for WaitingScore { score, log } in self.queue.iter().flat_map(ScoreQueue::all) {
            self.send(score, &log, Task::channel().0, true);
        }
    }

    fn send(
        &self,
        score: HighScore,
        log: &GameLog,
        host_report: ResultSender<ScoreReport>,
        is_queued: bool,
    ) {
        let query = Query::Enter {
            initials: Some(score.initials.clone()).filter(|it| it != NO_INITIALS),
            // The host replaces a time in the future with the time at which the score arrived.
            ended_at: unix_time_of(score.when).unwrap_or(i64::MAX),
        };
        let this = self.clone();
        let on_response = Box::new(move |response, welcome| {
            let report = this.report_from(score, response, welcome, is_queued);
            host_report.deliver(report).and_then(|unwanted| this.notice_of(unwanted))
        });
        drop(self.queries.send(PendingQuery {
            query,
            log: log.bytes().into(),
            is_queued,
            on_response,
        }));
    }

    /// Reads the host's answer about a score, and takes the score out of the queue if that is
    /// final.
    fn report_from(
        &self,
        score: HighScore,
        response: Response,
        welcome: Welcome,
        is_queued: bool,
    ) -> ScoreReport {
        let status = match response.status.clone() {
            ScoreStatus::Refused(why) => {
                ScoreStatus::Refused(format!("{} says that {why}", self.name))
            }
            ScoreStatus::Failed(why) if is_queued => ScoreStatus::QueuedAfterError(why),
            status => status,
        };
        if let (Some(queue), ScoreStatus::Done | ScoreStatus::Refused(_)) = (&self.queue, &status) {
            queue.remove(score.result.id);
        }
        let tables =
            response.decode().map_or(ScoreTables::UNKNOWN, |rows| tables_in(&rows, &welcome));
        let initials =
            tables.find(score.result.id).map_or(score.initials, |it| it.initials.clone());
        ScoreReport {
            score: HighScore { initials, person: welcome.person, ..score },
            tables,
            status,
        }
    }

    /// Returns what to tell the player about a score whose result screen is no longer open.
    fn notice_of(&self, report: ScoreReport) -> Option<PlayerNotice> {
        report.warning_with_table().map(PlayerNotice::Warning).or_else(|| {
            let (HighScore { result, initials, .. }, host) = (report.score, &self.name);
            let (place, table) = (report.tables.place_of(&result)? + 1, result.table);
            Some(PlayerNotice::Timed(format!(
                "Your {table} is No. {place} on {host}, as {initials}"
            )))
        })
    }

    /// Sends a query that has no log and no score.
    fn send_query(
        &self,
        query: Query,
        on_response: impl FnOnce(Response, Welcome) -> Option<PlayerNotice> + Send + 'static,
    ) {
        let on_response = Box::new(on_response);
        drop(self.queries.send(PendingQuery { query, log: vec![], is_queued: false, on_response }));
    }

    pub(crate) fn ask<T: Send + 'static>(
        &self,
        query: Query,
        read: impl FnOnce(Response, Welcome) -> T + Send + 'static,
    ) -> Task<T> {
        let (sender, task) = Task::channel();
        self.send_query(query, |response, welcome| {
            sender.deliver(read(response, welcome)).and(None)
        });
        task
    }

    pub(crate) fn load(&self, choice: TableChoice) -> Task<LoadedTables> {
        self.ask(Query::Tables(choice), |response, welcome| {
            let rows = response.decode::<TableRows>();
            let problem = rows.as_ref().err().cloned();
            let rows = rows.unwrap_or_default();
            let first = tables_in(&rows, &welcome);
            LoadedTables { first, list: rows.list.unwrap_or_default(), problem, second: None }
        })
    }

    pub(crate) fn ask_for_news(&self, query: NewsQuery, news: ResultSender<Option<News>>) {
        self.send_query(Query::News(query), |response, _| {
            news.deliver(response.decode().unwrap_or_default()).and(None)
        });
    }

    pub(crate) fn set_unlisted(&self, is_unlisted: bool, on_error: fn(String) -> PlayerNotice) {
        self.send_query(Query::SetUnlisted(is_unlisted), move |response, _| {
            response.into_body().err().map(on_error)
        });
    }

    pub(crate) fn log_of(&self, id: GameId) -> Task<Option<GameLog>> {
        self.ask(Query::Replay(id.0), move |response, _| log_in(response, id))
    }
}

pub(crate) fn tables_in(rows: &TableRows, welcome: &Welcome) -> ScoreTables {
    let mut tables = ScoreTables::new(welcome.places.into());
    rows.lines.lines().filter_map(parse_score).for_each(|score| tables.enter(score));
    tables
}

/// Reads the log in a host's answer, if it is undamaged and is of the game that was asked for.
pub(crate) fn log_in(response: Response, id: GameId) -> Option<GameLog> {
    let log = GameLog::decode_undamaged(response.into_body().ok()?);
    log.ok().filter(|log| log.header.id == id)
}
