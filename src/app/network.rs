//! The game's connection to other players, who are on this machine or, with `--host`, on a remote
//! host.

use crate::engine::Micros;
use crate::net::client::Client;
use crate::net::hub::HubKind;
use crate::net::listing::PlayerId;
use crate::remote::host_link::HostLink;
use crate::remote::socket_hub::SocketHub;
use crate::store::files;
use crate::sys::clock;
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::signals::Waker;
use crate::ui::view::corner_notes::LinkState;
use std::path::PathBuf;

/// How long quitting waits for a remote host to confirm a score.
const CONFIRMATION_TIMEOUT: Micros = Micros::seconds(2);

enum Transport {
    /// The local sockets are opened only after the first frame, so that they do not delay it.
    Unopened {
        waker: Waker,
        score_file: Option<PathBuf>,
    },
    Local(Box<SocketHub>),
    /// The local sockets could not be opened, for this cause.
    Failed(String),
    Remote(Box<HostLink>),
}

pub(crate) struct Network {
    pub(crate) client: Client,
    transport: Transport,
}

impl Network {
    /// `score_file` is the shared file on this machine, for the rooms that the game opens here.
    pub(crate) fn new(link: Option<HostLink>, waker: Waker, score_file: Option<PathBuf>) -> Self {
        let transport = link.map_or(Transport::Unopened { waker, score_file }, |it| {
            Transport::Remote(Box::new(it))
        });
        Self { client: Client::new(PlayerId(clock::random())), transport }
    }

    pub(super) fn link(&self) -> Option<&HostLink> {
        if let Transport::Remote(link) = &self.transport { Some(link) } else { None }
    }

    /// If other players cannot be reached, this returns a sentence that tells the player why.
    pub(crate) fn problem(&self) -> Option<String> {
        match &self.transport {
            Transport::Failed(cause) => Some(format!("Other players cannot be reached: {cause}.")),
            Transport::Remote(link) if link.state() != LinkState::Up => {
                let why = link.last_error.as_ref().map(|text| format!(": {text}"));
                Some(format!("There is no link to {}{}.", link.to.host, why.unwrap_or_default()))
            }
            _ => None,
        }
    }

    pub(crate) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>, now: Micros) {
        match &self.transport {
            Transport::Local(local) => local.watch(poll_set, now),
            Transport::Remote(link) => link.watch(poll_set),
            Transport::Unopened { .. } | Transport::Failed(_) => {}
        }
    }

    pub(crate) fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let of_transport = match &self.transport {
            Transport::Local(local) => local.next_deadline(now),
            Transport::Remote(link) => link.next_deadline(),
            Transport::Unopened { .. } | Transport::Failed(_) => None,
        };
        Micros::earliest([of_transport, self.client.next_deadline()])
    }

    pub(crate) fn receive(&mut self, ready: &ReadySet, now: Micros) {
        match &mut self.transport {
            Transport::Local(local) => {
                local.receive(ready, now);
                local.hub.replies.drain(..).for_each(|reply| self.client.receive(reply, now));
            }
            Transport::Remote(link) => link.receive(ready, &mut self.client, now),
            Transport::Unopened { .. } | Transport::Failed(_) => {}
        }
    }

    /// Sends the client's requests. Pass `wants_listings` as true while the screen lists other
    /// players.
    pub(crate) fn send(&mut self, wants_listings: bool, now: Micros) {
        if let Transport::Unopened { waker, score_file } = &self.transport {
            let opened = SocketHub::open(HubKind::Game, waker.clone(), score_file.clone());
            let opened = opened.map(|it| Transport::Local(Box::new(it)));
            self.transport =
                opened.unwrap_or_else(|error| Transport::Failed(files::error_message(&error)));
        }
        match &mut self.transport {
            Transport::Local(local) => {
                self.client.take_requests(wants_listings).for_each(|it| _ = local.request(it, now));
                local.send(now);
            }
            Transport::Remote(link) => link.send(&mut self.client, wants_listings, now),
            Transport::Unopened { .. } | Transport::Failed(_) => {
                self.client.take_requests(wants_listings).for_each(drop)
            }
        }
    }

    /// Sends the client's requests, and waits until something arrives or the time is `until`. This is
    /// for the moments at which the event loop is not running.
    pub(crate) fn exchange(&mut self, until: Micros) {
        self.send(false, clock::now());
        let (now, mut poll_set) = (clock::now(), PollSet::default());
        self.watch(&mut poll_set, now);
        let ready = poll_set.wait(Some(until - now)).unwrap_or_default();
        self.receive(&ready, clock::now());
    }

    /// Sends the last messages before the program ends, and gives a remote host a moment to confirm
    /// the scores that it was sent.
    pub(crate) fn finish(&mut self) {
        let until = clock::now() + CONFIRMATION_TIMEOUT;
        self.send(false, clock::now());
        let is_confirming = |link: &HostLink| {
            link.state() == LinkState::Up && link.unconfirmed_scores().next().is_some()
        };
        while self.link().is_some_and(is_confirming) && clock::now() < until {
            self.exchange(until);
        }
    }

    /// Returns what to tell a player who quits while scores are still queued for a remote host.
    pub(crate) fn queued_scores_message(&self) -> Option<String> {
        let link = self.link().filter(|link| link.unconfirmed_scores().any(|it| it.is_queued))?;
        let are_all_queued = link.unconfirmed_scores().all(|it| it.is_queued);
        let (which, host) =
            (if are_all_queued { "your score" } else { "another score of yours" }, &link.to.host);
        Some(format!("{which} is kept here, and goes to {host} the next time that you play there"))
    }
}
