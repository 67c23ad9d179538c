//! What the event loop polls whichever scene is in front.

pub mod lobby;
pub mod worker;

use super::notices::Notices;
use super::route::{Next, Route};
use crate::engine::Micros;
use crate::sys::watchlist::Watchlist;
use lobby::LobbyService;
use worker::{News, Worker};

pub struct Services {
    pub worker: Worker,
    /// While the player waits for an opponent.
    pub lobby: Option<LobbyService>,
}

impl Services {
    pub fn watch<'a>(&'a self, watchlist: &mut Watchlist<'a>) {
        watchlist.for_reading(&self.worker);
        if let Some(lobby) = &self.lobby {
            lobby.watch(watchlist);
        }
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        self.lobby.as_ref()?.waiting.next_deadline()
    }

    /// Takes in what has come. A service can send the player to another scene.
    pub fn poll(&mut self, notices: &mut Notices, now: Micros) -> Next {
        for news in self.worker.news() {
            match news {
                News::Notice(text) => notices.notify(text),
                News::Remark(text) => notices.remark(text, now),
                News::Warning(text) => notices.warn(text, now),
            }
        }
        let Some(pairing) = self.lobby.as_mut().and_then(|lobby| lobby.poll(now)) else {
            return Next::Stay;
        };
        Next::Instead(Route::PlayerMatch(Box::new(pairing)))
    }

    /// Sends what is waiting to go, which is done after the frame.
    pub fn flush(&mut self) {
        if let Some(lobby) = &mut self.lobby {
            lobby.flush();
        }
    }
}
