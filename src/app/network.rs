//! The game's connection to other players, who are on this machine or, with `--host`, on a remote
//! host.

use crate::engine::Micros;
use crate::net::client::Client;
use crate::remote::host_link::HostLink;
use crate::remote::socket_hub::SocketHub;
use crate::store::files;
use crate::sys::clock;
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::signals::Waker;
use crate::ui::view::corner_notes::LinkState;

/// How long quitting waits for a remote host to confirm a score.
const CONFIRMATION_TIMEOUT: Micros = Micros::seconds(2);

enum Transport {
    /// The local sockets are opened only after the first frame, so that they do not delay it.
    Unopened(Waker),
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
    pub(crate) fn new(link: Option<HostLink>, waker: Waker) -> Self {
        let transport =
            link.map_or(Transport::Unopened(waker), |it| Transport::Remote(Box::new(it)));
        Self { client: Client::default(), transport }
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
            Transport::Unopened(_) | Transport::Failed(_) => {}
        }
    }

    pub(crate) fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let of_transport = match &self.transport {
            Transport::Local(local) => local.next_deadline(now),
            Transport::Remote(link) => link.next_deadline(&self.client),
            Transport::Unopened(_) | Transport::Failed(_) => None,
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
            Transport::Unopened(_) | Transport::Failed(_) => {}
        }
    }

    /// Sends the client's requests. Pass `wants_statuses` as true while the screen lists other
    /// players.
    pub(crate) fn send(&mut self, wants_statuses: bool, now: Micros) {
        if let Transport::Unopened(waker) = &self.transport {
            let opened = SocketHub::open(waker.clone()).map(|it| Transport::Local(Box::new(it)));
            self.transport =
                opened.unwrap_or_else(|error| Transport::Failed(files::error_message(&error)));
        }
        match &mut self.transport {
            // With no other game connected, the requests can wait until there is one.
            Transport::Local(local) if local.hub.peers.is_empty() => {}
            Transport::Local(local) => {
                self.client.take_requests(wants_statuses).for_each(|it| _ = local.hub.request(it));
                local.send();
            }
            Transport::Remote(link) => link.send(&mut self.client, wants_statuses, now),
            Transport::Unopened(_) | Transport::Failed(_) => {}
        }
    }

    /// Sends the last messages before the program ends, and gives a remote host a moment to confirm
    /// the scores that it was sent.
    pub(crate) fn finish(&mut self) {
        let until = clock::now() + CONFIRMATION_TIMEOUT;
        self.send(false, clock::now());
        let Self { client, transport: Transport::Remote(link) } = self else { return };
        loop {
            link.send(client, false, clock::now());
            let is_done = link.unconfirmed_scores().next().is_none();
            if is_done || link.state() != LinkState::Up || clock::now() >= until {
                return;
            }
            let mut poll_set = PollSet::default();
            link.watch(&mut poll_set);
            let ready = poll_set.wait(Some(until - clock::now())).unwrap_or_default();
            link.receive(&ready, client, clock::now());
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
