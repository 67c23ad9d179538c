//! Some rows of the standings, for a screen that shows them. They are read in the background, and a
//! remote host sends only those rows.

use super::Records;
use crate::play::standings::{ListId, StandingsPage, StandingsQuery, Window};
use crate::worker::Task;

#[derive(Default)]
pub(crate) struct StandingsReader {
    /// The last answer. An error says why the score file cannot be read.
    answer: Option<Result<Vec<StandingsPage>, String>>,
    loading: Option<Task<Result<Vec<StandingsPage>, String>>>,
    requested: Option<StandingsQuery>,
}

impl StandingsReader {
    /// Takes in any rows that have arrived, and asks for these unless that has been done.
    pub(crate) fn advance(&mut self, list: ListId, window: Window, records: &Records) {
        let (Records { leaderboard, worker, .. }, query) =
            (records, StandingsQuery::Rows { list, window });
        self.receive();
        if self.loading.is_none() && self.requested.replace(query) != Some(query) {
            let task = leaderboard.standings(query, worker);
            self.loading = Some(if leaderboard.is_remote() { task } else { task.wait_briefly() });
            self.receive();
        }
    }

    pub(crate) fn receive(&mut self) {
        self.answer = Task::take_if_done(&mut self.loading).or(self.answer.take());
    }

    /// Makes the next call to [`advance`](Self::advance) ask again for rows that it already has.
    pub(crate) fn read_again(&mut self) {
        self.requested = None;
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Returns the last rows that arrived, which are still the old ones while others are loading.
    pub(crate) fn page(&self) -> Option<&StandingsPage> {
        self.answer.as_ref()?.as_ref().ok()?.first()
    }

    pub(crate) fn problem(&self) -> Option<&str> {
        Some(self.answer.as_ref()?.as_ref().err()?)
    }
}
