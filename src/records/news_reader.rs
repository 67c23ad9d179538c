//! The news for the title screen. It is read in the background, so it never delays a frame.

use super::Records;
use super::latest_query::LatestQuery;
use crate::play::standings::News;

#[derive(Default)]
pub(crate) struct NewsReader {
    /// The news is asked for by its day, so that it is read again after midnight.
    latest: LatestQuery<u32, Option<News>>,
    is_marked_as_seen: bool,
}

impl NewsReader {
    /// Returns None until the news has arrived, and if there is nobody else to have news of.
    pub(crate) fn news(&self) -> Option<&News> {
        self.latest.answer()?.as_ref()
    }

    pub(crate) fn receive(&mut self) {
        if self.latest.receive() {
            self.is_marked_as_seen = false;
        }
    }

    /// Asks for the news of `today`, unless that has been done.
    pub(crate) fn request(&mut self, today: u32, Records { leaderboard, worker, .. }: &Records) {
        self.latest.request(today, || leaderboard.news(today, worker));
    }

    /// Makes the next call to [`request`](Self::request) ask again.
    pub(crate) fn read_again(&mut self) {
        self.latest.ask_again();
    }

    /// Notes that the news is on the screen, so that it is not told again.
    pub(crate) fn mark_as_seen(&mut self, Records { leaderboard, worker, .. }: &Records) {
        if let Some(news) = self.news().filter(|_| !self.is_marked_as_seen) {
            leaderboard.mark_as_seen(news, worker);
            self.is_marked_as_seen = true;
        }
    }
}
