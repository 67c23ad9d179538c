//! The news for the title screen. It is read in the background, so it never delays a frame.

use super::Records;
use crate::play::standings::News;
use crate::worker::Task;

#[derive(Default)]
pub(crate) struct NewsReader {
    /// This is None until the news has arrived, and if there is nobody else to have news of.
    pub(crate) news: Option<News>,
    loading: Option<Task<Option<News>>>,
    /// The day for which the news was last asked for.
    requested: Option<u32>,
    is_marked_as_seen: bool,
}

impl NewsReader {
    pub(crate) fn receive(&mut self) {
        if let Some(news) = Task::take_if_done(&mut self.loading) {
            (self.news, self.is_marked_as_seen) = (news, false);
        }
    }

    /// Asks for the news of `today`, unless that has been done.
    pub(crate) fn request(&mut self, today: u32, Records { leaderboard, worker, .. }: &Records) {
        if self.loading.is_none() && self.requested.replace(today) != Some(today) {
            self.loading = Some(leaderboard.news(today, worker));
        }
    }

    /// Makes the next call to [`request`](Self::request) ask again.
    pub(crate) fn read_again(&mut self) {
        self.requested = None;
    }

    /// Notes that the news is on the screen, so that it is not told again.
    pub(crate) fn mark_as_seen(&mut self, Records { leaderboard, worker, .. }: &Records) {
        if let Some(news) = self.news.as_ref().filter(|_| !self.is_marked_as_seen) {
            leaderboard.mark_as_seen(news, worker);
            self.is_marked_as_seen = true;
        }
    }
}
