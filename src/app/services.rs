//! What the event loop polls whichever scene is in front.

mod callers;
pub mod host_link;
pub mod jukebox;
pub mod network;
mod outlet;
pub mod sound_thread;
pub mod switchboard;
pub mod worker;

use super::moment::Moment;
use super::notices::Notices;
use super::route::{Next, Route};
use crate::engine::Micros;
use crate::sys::poll::{PollSet, ReadySet};
use crate::ui::view::corner_notes::LinkState;
use jukebox::Jukebox;
use network::Network;
use worker::{News, Worker};

/// How long leaving waits for a distant host to confirm a score.
const LAST_CALL: Micros = Micros::seconds(2);

pub struct Services {
    pub worker: Worker,
    pub network: Network,
    pub jukebox: Jukebox,
}

impl Services {
    pub fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>, now: Micros) {
        poll_set.for_reading(&self.worker);
        self.jukebox.watch(poll_set);
        self.network.watch(poll_set, now);
    }

    pub fn receive(&mut self, ready: &ReadySet, moment: Moment) {
        if ready.has(&self.worker) {
            self.worker.acknowledge();
        }
        self.jukebox.receive(ready);
        self.network.receive(ready, &self.worker, moment);
    }

    /// Acts on what has come. A service can send the player to another scene.
    pub fn poll(&mut self, notices: &mut Notices, now: Micros) -> Next {
        for news in self.worker.news() {
            match news {
                News::Notice(text) => notices.notify(text),
                News::Remark(text) => notices.remark(text, now),
                News::Warning(text) => notices.warn(text, now),
            }
        }
        if let Some(complaint) = self.jukebox.take_complaint() {
            notices.warn(complaint.into(), now);
        }
        let pairing = self.network.client.advance(now);
        pairing.map_or(Next::Stay, |it| Next::Instead(Route::PlayerMatch(Box::new(it))))
    }

    /// Lets every file be written, and gives the scores on their way a moment to arrive.
    pub fn finish(&mut self, notices: &mut Notices, clock: impl Fn() -> Moment) {
        self.worker.finish();
        let until = clock().now + LAST_CALL;
        loop {
            self.network.send(false, clock().now);
            let is_sending = self.network.link().is_some_and(|it| {
                it.scores_under_way().next().is_some() && it.state() == LinkState::Up
            });
            if !is_sending || clock().now >= until {
                break;
            }
            let mut poll_set = PollSet::default();
            self.watch(&mut poll_set, clock().now);
            self.receive(&poll_set.wait(Some(until - clock().now)).unwrap_or_default(), clock());
        }
        self.worker.finish();
        self.poll(notices, clock().now);
        if let Some(link) =
            self.network.link().filter(|link| link.scores_under_way().any(|it| it.is_queued))
        {
            let host = &link.to.host;
            let which = if link.scores_under_way().all(|it| it.is_queued) {
                "your score"
            } else {
                "another score of yours"
            };
            notices.exit_messages.push(format!(
                "{which} is kept here, and goes to {host} the next time that you play there"
            ));
        }
    }
}
