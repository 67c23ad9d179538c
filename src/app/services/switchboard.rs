//! A hub and its sockets: this program's connections to the others on the machine that it runs on.

use crate::app::moment::random;
use crate::config;
use crate::engine::Micros;
use crate::net::hub::Hub;
use crate::sys::sockets::{Caller, Listener};
use crate::sys::streams;
use crate::sys::watchlist::{Readable, Watchlist};
use std::io;
use std::os::unix::net::UnixStream;

/// A caller who cannot be answered keeps the listener readable, so it is left alone for this long.
const REST: Micros = Micros::seconds(5);
/// Callers are answered no faster than one in this time, so that calling cannot keep a game busy.
const BETWEEN_CALLS: Micros = Micros::millis(5);

pub struct Switchboard {
    pub hub: Hub<UnixStream>,
    listener: Listener,
    /// Until then no caller is answered, if any more come.
    deaf_until: Option<Micros>,
    last_call_at: Micros,
}

impl Switchboard {
    pub fn open() -> io::Result<Self> {
        let id = random();
        let (listener, mut hub) = (Listener::open(&config::lobby_name(), id)?, Hub::new(id));
        for Caller { stream, user, dialled } in listener.call_everyone()? {
            hub.admit(stream, user, dialled);
        }
        Ok(Self { hub, listener, deaf_until: None, last_call_at: Micros::ZERO })
    }

    pub fn watch<'a>(&'a self, watchlist: &mut Watchlist<'a>, now: Micros) {
        if self.deaf_until.is_none() {
            watchlist.for_reading(&self.listener);
        }
        for peer in &self.hub.peers {
            if peer.budget.spent_until(now).is_none() {
                watchlist.for_reading(&peer.socket);
            }
            if !peer.outbox.is_empty() {
                watchlist.for_writing(&peer.socket);
            }
        }
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let throttled = self.hub.peers.iter().map(|peer| peer.budget.spent_until(now));
        Micros::earliest(
            throttled.chain([self.deaf_until, (!self.hub.replies.is_empty()).then_some(now)]),
        )
    }

    pub fn receive(&mut self, readable: &Readable, now: Micros) {
        for index in 0..self.hub.peers.len() {
            let mut bytes = Vec::new();
            let peer = &mut self.hub.peers[index];
            if readable.has(&peer.socket) {
                peer.is_closed |=
                    streams::receive(&peer.socket, |read| bytes.extend(read)).is_err();
                self.hub.bytes_arrived(index, &bytes, now);
            }
        }
        self.hub.remove_closed();
        self.deaf_until.take_if(|until| now >= *until);
        if readable.has(&self.listener) {
            self.answer(now);
        }
    }

    fn answer(&mut self, now: Micros) {
        let is_busy = now < std::mem::replace(&mut self.last_call_at, now) + BETWEEN_CALLS;
        self.deaf_until = is_busy.then_some(now + BETWEEN_CALLS);
        match self.listener.answer() {
            Ok(Some(Caller { stream, user, dialled })) => self.hub.admit(stream, user, dialled),
            Ok(None) => {}
            Err(_) => self.deaf_until = Some(now + REST),
        }
    }

    /// A socket that cannot be written to shows as closed when it is next read.
    pub fn send(&mut self) {
        for peer in &mut self.hub.peers {
            _ = streams::send(&peer.socket, &mut peer.outbox);
        }
        self.hub.remove_closed();
    }
}
