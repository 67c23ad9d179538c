//! The tables of a distant host. A game stays in the queue here until the host has answered for it.

use crate::app::moment::unix_time_of;
use crate::app::services::host_link::Errand;
use crate::app::services::worker::{News, Promise, Task};
use crate::net::client_link::Response;
use crate::net::host::HostName;
use crate::net::protocol::{Completion, Query, TableChoice, Welcome};
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::store::files;
use crate::store::games::GamesFolder;
use crate::store::high_scores::{LoadedTables, Recorded, SavedIn, score_in};
use crate::store::score_queue::{ScoreQueue, WaitingScore};
use std::io;
use std::sync::mpsc::Sender;

/// In the queue, these initials leave the choice to the host.
const UNNAMED: &str = "";

#[derive(Clone)]
pub struct HostTables {
    name: HostName,
    /// None for a player with no home.
    queue: Option<ScoreQueue>,
    errands: Sender<Errand>,
}

impl HostTables {
    pub fn new(name: HostName, games: Option<&GamesFolder>, errands: Sender<Errand>) -> Self {
        let queue = games.map(|it| ScoreQueue::new(it.state_folder(), name.as_str().as_bytes()));
        Self { name, queue, errands }
    }

    pub fn enter(&self, score: HighScore, log: &GameLog, verdict: Promise<Recorded>) -> Recorded {
        let queued =
            self.rename(HighScore { initials: UNNAMED.into(), ..score.clone() }, log, verdict);
        let saved_in = queued.map_or_else(SavedIn::Nowhere, |()| SavedIn::Queue);
        Recorded { score, tables: ScoreTables::UNKNOWN, saved_in }
    }

    /// The score is sent even if it cannot be queued.
    pub fn rename(
        &self,
        score: HighScore,
        log: &GameLog,
        verdict: Promise<Recorded>,
    ) -> io::Result<()> {
        let queued =
            self.queue.as_ref().ok_or_else(files::no_home).and_then(|it| it.put(&score, log));
        self.send(score, log, verdict, queued.is_ok());
        queued
    }

    pub fn deliver_waiting(&self) {
        let Some(queue) = &self.queue else { return };
        for WaitingScore { score, log } in queue.ids().into_iter().filter_map(|id| queue.get(id)) {
            self.send(score, &log, Task::promised().0, true);
        }
    }

    fn send(&self, score: HighScore, log: &GameLog, verdict: Promise<Recorded>, is_queued: bool) {
        let query = Query::Enter {
            initials: Some(score.initials.clone()).filter(|it| it != UNNAMED),
            // The host dates a score no later than its arrival.
            ended_at: unix_time_of(score.when).unwrap_or(i64::MAX),
        };
        let this = self.clone();
        let then = move |response, welcome| {
            this.news_of(verdict.keep(this.conclude(score, response, welcome, is_queued))?)
        };
        drop(self.errands.send(Errand {
            query,
            log: log.bytes().into(),
            is_queued,
            then: Box::new(then),
        }));
    }

    fn conclude(
        &self,
        score: HighScore,
        response: Response,
        welcome: Welcome,
        is_queued: bool,
    ) -> Recorded {
        let entered = || tables_in(&response.body, &welcome);
        let (tables, saved_in) = match response.completion.clone() {
            Completion::Answered => (entered(), SavedIn::UsualFile),
            Completion::EnteredWithoutReplay(why) => {
                (entered(), SavedIn::WithoutReplay(io::Error::other(why)))
            }
            Completion::Refused(why) => {
                (ScoreTables::UNKNOWN, SavedIn::NotRanked(format!("{} says that {why}", self.name)))
            }
            Completion::Failed(why) if is_queued => {
                (ScoreTables::UNKNOWN, SavedIn::QueueAfter(io::Error::other(why)))
            }
            Completion::Failed(why) => {
                (ScoreTables::UNKNOWN, SavedIn::Nowhere(io::Error::other(why)))
            }
        };
        if let (Some(queue), SavedIn::UsualFile | SavedIn::NotRanked(_)) = (&self.queue, &saved_in)
        {
            queue.remove(score.result.id);
        }
        let initials =
            tables.find(score.result.id).map_or(score.initials, |row| row.initials.clone());
        Recorded { score: HighScore { initials, login: welcome.login, ..score }, tables, saved_in }
    }

    /// For a verdict that no result screen is waiting for.
    fn news_of(&self, Recorded { score, tables, saved_in, .. }: Recorded) -> Option<News> {
        let warning = saved_in.warning_about(score.result.table);
        warning.map(News::Warning).or_else(|| {
            let (place, table) = (tables.place_of(&score.result)? + 1, score.result.table);
            Some(News::Remark(format!(
                "Your {table} is No. {place} on {}, as {}",
                self.name, score.initials
            )))
        })
    }

    fn ask<T: Send + 'static>(
        &self,
        query: Query,
        read: impl FnOnce(Response, &Welcome) -> T + Send + 'static,
    ) -> Task<T> {
        let (promise, task) = Task::promised();
        let then = move |response, welcome| promise.keep(read(response, &welcome)).and(None);
        drop(self.errands.send(Errand {
            query,
            log: Vec::new(),
            is_queued: false,
            then: Box::new(then),
        }));
        task
    }

    pub fn shelf(&self, choice: TableChoice) -> Task<LoadedTables> {
        self.ask(Query::Tables(choice), |response, welcome| match response.into_body() {
            Ok(body) => LoadedTables { files: vec![tables_in(&body, welcome)], problem: None },
            Err(cause) => LoadedTables {
                files: vec![ScoreTables::new(welcome.places.into())],
                problem: Some(cause),
            },
        })
    }

    pub fn log_of(&self, id: GameId) -> Task<Option<GameLog>> {
        self.ask(Query::Replay(id.0), move |response, _| log_in(response, id))
    }
}

pub fn tables_in(body: &[u8], welcome: &Welcome) -> ScoreTables {
    let mut tables = ScoreTables::new(welcome.places.into());
    String::from_utf8_lossy(body)
        .lines()
        .filter_map(score_in)
        .for_each(|score| tables.enter(score));
    tables
}

pub fn log_in(response: Response, id: GameId) -> Option<GameLog> {
    GameLog::decode(response.into_body().ok()?)
        .and_then(GameLog::whole)
        .ok()
        .filter(|log| log.header.id == id)
}
