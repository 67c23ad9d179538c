//! Some rows of the standings, for a screen that shows them. They are read in the background, and a
//! remote host sends only those rows.

use super::Records;
use super::latest_query::LatestQuery;
use crate::play::standings::{ListId, StandingsPage, StandingsQuery, Window};

/// An error in the answer says why the score file cannot be read.
#[derive(Default)]
pub(crate) struct StandingsReader(LatestQuery<StandingsQuery, Result<Vec<StandingsPage>, String>>);

impl StandingsReader {
    /// Takes in any rows that have arrived, and asks for these unless that has been done.
    pub(crate) fn advance(&mut self, list: ListId, window: Window, records: &Records) {
        let (Records { leaderboard, worker, .. }, query) =
            (records, StandingsQuery::Rows { list, window });
        self.receive();
        self.0.request(query, || {
            let task = leaderboard.standings(query, worker);
            if leaderboard.is_remote() { task } else { task.wait_briefly() }
        });
        // A small local file has been read by now, so its rows are in time for the next frame.
        self.receive();
    }

    pub(crate) fn receive(&mut self) {
        self.0.receive();
    }

    /// Makes the next call to [`advance`](Self::advance) ask again for rows that it already has.
    pub(crate) fn read_again(&mut self) {
        self.0.ask_again();
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.0.is_loading()
    }

    /// Returns the last rows that arrived, which are still the old ones while others are loading.
    pub(crate) fn page(&self) -> Option<&StandingsPage> {
        self.0.answer()?.as_ref().ok()?.first()
    }

    pub(crate) fn problem(&self) -> Option<&str> {
        Some(self.0.answer()?.as_ref().err()?)
    }
}
