//! The tables that this run's games go to: this machine's, or with `--host` a distant one's.

pub mod entry;
pub mod here;
pub mod on_host;

use super::moment::Moment;
use super::services::worker::{Task, Worker};
use crate::net::protocol::TableChoice;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::HighScore;
use crate::play::result::TableId;
use crate::store::high_scores::{LoadedTables, Recorded};
use here::LocalTables;
use on_host::HostTables;

/// It is cheap to clone, so that a job can take one to the worker.
#[derive(Clone)]
pub enum Rankings {
    Here(LocalTables),
    OnHost(HostTables),
}

/// A score that has been handed in.
pub struct Submission {
    pub recorded: Recorded,
    /// What a distant host makes of it.
    pub verdict: Option<Task<Recorded>>,
}

impl Rankings {
    /// It writes files, so it is for the worker.
    pub fn enter(&self, score: HighScore, log: &GameLog, moment: Moment) -> Submission {
        match self {
            Self::Here(tables) => {
                Submission { recorded: tables.enter(score, log, moment.unix_time), verdict: None }
            }
            Self::OnHost(tables) => {
                let (promise, verdict) = Task::promised();
                Submission { recorded: tables.enter(score, log, promise), verdict: Some(verdict) }
            }
        }
    }

    pub fn rename(
        &self,
        score: HighScore,
        log: GameLog,
        moment: Moment,
        worker: &Worker,
    ) -> Task<Recorded> {
        match self.clone() {
            Self::Here(tables) => worker.ask(move || tables.rename(score, &log, moment.unix_time)),
            Self::OnHost(tables) => {
                let (promise, verdict) = Task::promised();
                worker.ask(move || tables.rename(score, &log, promise));
                verdict
            }
        }
    }

    /// Hands in the scores that earlier runs could not.
    pub fn deliver_waiting(&self, moment: Moment, worker: &Worker) {
        match self.clone() {
            Self::OnHost(tables) => drop(worker.ask(move || tables.deliver_waiting())),
            Self::Here(tables) => worker.run(move || tables.deliver_waiting(moment.unix_time)),
        }
    }

    /// Fetches this table. Local files are read whole, so call it on the worker, and expect other tables
    /// too.
    pub fn read_table(&self, table: TableId) -> Task<LoadedTables> {
        match self {
            Self::Here(tables) => Task::done(tables.scores.shelf()),
            Self::OnHost(tables) => tables.shelf(TableChoice::Only(table.to_string())),
        }
    }

    /// Fetches the chosen tables. Local files are read whole, so the result may hold others too.
    pub fn shelf(&self, choice: TableChoice, worker: &Worker) -> Task<LoadedTables> {
        match self.clone() {
            Self::Here(tables) => worker.ask(move || tables.scores.shelf()),
            Self::OnHost(tables) => tables.shelf(choice),
        }
    }

    pub fn log_of(&self, id: GameId, worker: &Worker) -> Task<Option<GameLog>> {
        match self.clone() {
            Self::Here(tables) => {
                worker.ask(move || tables.scores.log_of(id).or_else(|| tables.games?.find(id)))
            }
            Self::OnHost(tables) => tables.log_of(id),
        }
    }

    /// Whether other people see these tables.
    pub fn are_shared(&self) -> bool {
        !matches!(self, Self::Here(tables) if tables.scores.shared.is_none())
    }
}
