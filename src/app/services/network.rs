//! Other people. They are on this machine or, with `--host`, at the far end of a link.

use super::host_link::HostLink;
use super::switchboard::Switchboard;
use super::worker::Worker;
use crate::app::moment::Moment;
use crate::engine::Micros;
use crate::net::client::Client;
use crate::store::files;
use crate::sys::poll::{PollSet, ReadySet};
use crate::ui::view::corner_notes::LinkState;

enum Carrier {
    /// Until after the first frame, which need not wait for it.
    Unopened,
    Here(Box<Switchboard>),
    /// With the cause.
    Broken(String),
    Distant(Box<HostLink>),
}

pub struct Network {
    pub client: Client,
    carrier: Carrier,
}

impl Network {
    pub fn new(link: Option<HostLink>) -> Self {
        Self {
            client: Client::default(),
            carrier: link.map_or(Carrier::Unopened, |it| Carrier::Distant(Box::new(it))),
        }
    }

    pub fn link(&self) -> Option<&HostLink> {
        if let Carrier::Distant(link) = &self.carrier { Some(link) } else { None }
    }

    /// Why nobody can be seen, if that is so.
    pub fn problem(&self) -> Option<String> {
        match &self.carrier {
            Carrier::Broken(cause) => Some(format!("Other players cannot be reached: {cause}.")),
            Carrier::Distant(link) if link.state() != LinkState::Up => {
                let why = link.trouble.as_ref().map(|text| format!(": {text}")).unwrap_or_default();
                Some(format!("There is no link to {}{why}.", link.to.host))
            }
            _ => None,
        }
    }

    pub fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>, now: Micros) {
        match &self.carrier {
            Carrier::Here(switchboard) => switchboard.watch(poll_set, now),
            Carrier::Distant(link) => link.watch(poll_set),
            Carrier::Unopened | Carrier::Broken(_) => {}
        }
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let of_carrier = match &self.carrier {
            Carrier::Here(switchboard) => switchboard.next_deadline(now),
            Carrier::Distant(link) => link.next_deadline(self.client.depends_on_others()),
            Carrier::Unopened | Carrier::Broken(_) => None,
        };
        Micros::earliest([of_carrier, self.client.next_deadline()])
    }

    pub fn receive(&mut self, ready: &ReadySet, worker: &Worker, moment: Moment) {
        match &mut self.carrier {
            Carrier::Here(switchboard) => {
                switchboard.receive(ready, moment.now);
                switchboard
                    .hub
                    .replies
                    .drain(..)
                    .for_each(|reply| self.client.hear(reply, moment.now));
            }
            Carrier::Distant(link) => link.receive(ready, &mut self.client, worker, moment),
            Carrier::Unopened | Carrier::Broken(_) => {}
        }
    }

    /// `wants_statuses` while the screen lists other players.
    pub fn send(&mut self, wants_statuses: bool, now: Micros) {
        if matches!(self.carrier, Carrier::Unopened) {
            self.carrier = Switchboard::open().map_or_else(
                |it| Carrier::Broken(files::cause(&it)),
                |it| Carrier::Here(Box::new(it)),
            );
        }
        let client = &mut self.client;
        match &mut self.carrier {
            Carrier::Here(switchboard) => {
                client
                    .take_requests(wants_statuses)
                    .for_each(|request| _ = switchboard.hub.request(request));
                switchboard.send();
            }
            Carrier::Distant(link) => {
                link.send(move || { client }.take_requests(wants_statuses), now)
            }
            Carrier::Unopened | Carrier::Broken(_) => {}
        }
    }
}
