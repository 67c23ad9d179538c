//! Being in the lobby. It wakes the loop only when someone comes, goes or speaks.

use crate::app::connection;
use crate::app::moment::random;
use crate::app::notices::Notices;
use crate::config;
use crate::engine::Micros;
use crate::play::versus::{Lobby, Member};
use crate::store::files;
use crate::sys::sockets::{Caller, Listener};
use crate::sys::watchlist::Watchlist;
use std::os::unix::net::UnixStream;

pub struct LobbyService {
    pub waiting: Lobby<UnixStream>,
    /// None if this host will not let us listen.
    listener: Option<Listener>,
}

/// An opponent who has agreed to a match.
pub struct Pairing {
    pub member: Member<UnixStream>,
    pub seed: u64,
}

impl LobbyService {
    pub fn join(wanted: Option<String>, notices: &mut Notices) -> Self {
        let id = random();
        let mut waiting = Lobby::new(id, wanted);
        let listener = Listener::open(&config::lobby_name(), id).and_then(|listener| {
            listener
                .call_everyone()?
                .for_each(|Caller { stream, user }| waiting.admit(stream, user));
            Ok(listener)
        });
        if let Err(error) = &listener {
            notices.notify(format!("Other players cannot be reached: {}", files::cause(error)));
        }
        Self { waiting, listener: listener.ok() }
    }

    pub fn watch<'a>(&'a self, watchlist: &mut Watchlist<'a>) {
        if let Some(listener) = &self.listener {
            watchlist.for_reading(listener);
        }
        for member in self.waiting.members() {
            connection::watch(&member.socket, !member.channel.unsent().is_empty(), watchlist);
        }
    }

    pub fn poll(&mut self, now: Micros) -> Option<Pairing> {
        if let Some(Caller { stream, user }) = self.listener.as_ref().and_then(Listener::answer) {
            self.waiting.admit(stream, user);
        }
        for member in self.waiting.members_mut() {
            connection::receive(&member.socket, &mut member.channel, now);
        }
        let member = self.waiting.advance(now)?;
        Some(Pairing { seed: self.waiting.seed_with(&member), member })
    }

    pub fn flush(&mut self) {
        for member in self.waiting.members_mut() {
            connection::send(&member.socket, &mut member.channel);
        }
    }
}
