//! A hub together with its sockets, which connect this game to the other games on the same machine.

use super::peer_finder::{NamedSocket, PeerFinder};
use crate::config;
use crate::engine::Micros;
use crate::net::hub::Hub;
use crate::sys::clock::random;
use crate::sys::file_watch::FileWatch;
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::signals::Waker;
use crate::sys::sockets::Listener;
use crate::sys::streams;
use std::io;
use std::os::unix::net::UnixStream;

/// After `accept` fails, the listener is not polled for this long. It stays readable, so polling
/// would spin.
const PAUSE_AFTER_ERROR: Micros = Micros::seconds(5);
/// At most one connection is accepted in this time, so that a flood of connections cannot slow the
/// game.
const ACCEPT_INTERVAL: Micros = Micros::millis(5);

/// When the event loop is awake anyway, it checks this often that the socket's file still exists.
const CHECK_INTERVAL: Micros = Micros::seconds(2);

pub(crate) struct SocketHub {
    pub(crate) hub: Hub<UnixStream>,
    listener: Listener,
    listener_watch: FileWatch,
    checked_at: Micros,
    peer_finder: PeerFinder,
    /// The listener is not polled until this time.
    not_accepting_until: Option<Micros>,
    last_accept_at: Micros,
}

impl SocketHub {
    pub(crate) fn open(waker: Waker) -> io::Result<Self> {
        let id = random();
        let (listener, peer_finder) =
            (Listener::open(&config::lobby_name(), id, random())?, PeerFinder::new(waker));
        peer_finder.connect_to_everyone(id)?;
        Ok(Self {
            hub: Hub::new(id),
            listener_watch: FileWatch::of(listener.path()),
            listener,
            checked_at: Micros::ZERO,
            peer_finder,
            not_accepting_until: None,
            last_accept_at: Micros::ZERO,
        })
    }

    /// Replaces a deleted socket, and connects to the games that started while this one could not
    /// be found.
    fn replace_listener(&mut self) -> io::Result<()> {
        self.listener = Listener::open(&config::lobby_name(), self.hub.id(), random())?;
        self.listener_watch = FileWatch::of(self.listener.path());
        self.peer_finder.connect_to_everyone(self.hub.id())
    }

    pub(crate) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>, now: Micros) {
        self.listener_watch.watch(poll_set);
        if self.not_accepting_until.is_none() {
            poll_set.for_reading(&self.listener);
        }
        for peer in &self.hub.peers {
            if peer.rate_limit.allows(now) {
                poll_set.for_reading(&peer.socket);
            }
            if !peer.outbox.is_empty() {
                poll_set.for_writing(&peer.socket);
            }
        }
    }

    pub(crate) fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let throttled = self.hub.peers.iter().map(|peer| peer.rate_limit.next_deadline(now));
        Micros::earliest(
            throttled
                .chain([self.not_accepting_until, (!self.hub.replies.is_empty()).then_some(now)]),
        )
    }

    pub(crate) fn receive(&mut self, ready: &ReadySet, now: Micros) {
        for index in 0..self.hub.peers.len() {
            let mut bytes = Vec::new();
            let peer = &mut self.hub.peers[index];
            if ready.has(&peer.socket) {
                peer.is_closed |=
                    streams::receive(&peer.socket, |read| bytes.extend(read)).is_err();
                self.hub.bytes_arrived(index, &bytes, now);
            }
        }
        self.hub.remove_closed();
        self.not_accepting_until.take_if(|until| now >= *until);
        if ready.has(&self.listener) {
            self.accept(now);
        }

        for NamedSocket { socket, name } in self.peer_finder.take_named() {
            self.hub.admit(socket.stream, name, socket.dialled);
        }
        if self.listener_watch.has_changed(ready) || now >= self.checked_at + CHECK_INTERVAL {
            self.checked_at = now;
            if !self.listener.is_file_in_place() {
                // If the socket cannot be replaced now, the next check tries again.
                drop(self.replace_listener());
            }
        }
    }

    fn accept(&mut self, now: Micros) {
        let is_busy = now < std::mem::replace(&mut self.last_accept_at, now) + ACCEPT_INTERVAL;
        self.not_accepting_until = is_busy.then_some(now + ACCEPT_INTERVAL);
        match self.listener.accept() {
            Ok(Some(socket)) => self.peer_finder.add(socket),
            Ok(None) => {}
            Err(_) => self.not_accepting_until = Some(now + PAUSE_AFTER_ERROR),
        }
    }

    /// Writes to each peer. A write error is ignored, because the next read finds the socket
    /// closed.
    pub(crate) fn send(&mut self) {
        for peer in &mut self.hub.peers {
            _ = streams::send(&peer.socket, &mut peer.outbox);
        }
        self.hub.remove_closed();
    }
}
