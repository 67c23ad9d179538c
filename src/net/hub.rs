//! A hub's connections to other hubs on its host. It relays messages without decoding them, and
//! limits what callers can send. The caller does the I/O.

use super::frame::{self, Malformed, PART_BYTES};
use super::hub_greeting;
use super::protocol::{PeerId, Reply};
use super::rate_limit::RateLimit;
use crate::engine::Micros;
use crate::person::GuestName;
use std::collections::BTreeMap;

const MAX_CALLERS: usize = 600;
/// The limit on connections from one user, so that no user can take up all of them.
pub const MAX_CALLERS_PER_USER: usize = 200;
/// The limit on the connections that a hub makes for its game.
const MAX_DIALLED: usize = 64;
const MAX_DATA_BYTES: usize = PART_BYTES * 3 / 2;
/// A peer is disconnected when more than this many bytes are waiting to be sent to it.
const MAX_UNSENT_BYTES: usize = 256 << 10;
/// Each message and each connection counts as this many bytes more, for the work that it causes.
const BYTES_PER_MESSAGE: u64 = 8;
const BYTES_PER_CONNECTION: u64 = 64;
/// A caller that has sent no message after this long is disconnected.
const FIRST_MESSAGE_TIMEOUT: Micros = Micros::seconds(10);
/// A room reads 8 kB a second from each caller, and a game 2 kB a second from each user.
const COST_PER_BYTE_TO_ROOM: Micros = Micros(125);
const COST_PER_BYTE_TO_GAME: Micros = Micros(500);

/// What a hub serves, which decides how much its callers may send.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HubKind {
    /// A game is called only to be watched or invited, and may be at the end of a slow link. All the
    /// connections of one user together may send it 2 kB a second.
    Game,
    /// Each of a room's callers may send it 8 kB a second. Nothing of that is passed on unchecked.
    Room,
}

/// A connection to another hub. `S` is the socket type, which this module never uses.
pub struct Peer<S> {
    pub socket: S,
    pub outbox: Vec<u8>,
    pub is_closed: bool,
    id: PeerId,
    /// The login that called, or None if this hub made the connection.
    caller: Option<String>,
    rate_limit: RateLimit,
    inbox: Vec<u8>,
    /// The person who called. It is known once the caller's greeting has arrived.
    person: Option<String>,
    /// This is set until a caller's first message, before which the hub's owner knows nothing of it.
    first_message_due_at: Option<Micros>,
}

pub struct Hub<S> {
    pub peers: Vec<Peer<S>>,
    /// The replies that are waiting to be passed to the game or the room that this hub serves.
    pub replies: Vec<Reply>,
    pub(crate) greeting: Vec<u8>,
    kind: HubKind,
    user_limits: BTreeMap<String, RateLimit>,
    last_number: u32,
}

impl<S> Hub<S> {
    /// `guest` is the guest of this login whom the hub serves, if it serves one.
    pub fn new(kind: HubKind, guest: Option<&GuestName>) -> Self {
        Self {
            peers: Vec::new(),
            replies: Vec::new(),
            greeting: hub_greeting::encode(guest),
            kind,
            user_limits: BTreeMap::new(),
            last_number: 0,
        }
    }

    /// Adds a connection that another hub has made, unless that user has made too many.
    pub fn accept(&mut self, socket: S, user: String, now: Micros) {
        let of_user = self.peers.iter().filter(|it| it.caller.as_ref() == Some(&user)).count();
        let is_over_limit = self.user_limits.get(&user).is_some_and(|it| !it.allows(now));
        if self.peers.len() < MAX_CALLERS && of_user < MAX_CALLERS_PER_USER && !is_over_limit {
            self.last_number = self.last_number.wrapping_add(1);
            self.peers.push(Peer {
                caller: Some(user),
                first_message_due_at: Some(now + FIRST_MESSAGE_TIMEOUT),
                ..Peer::new(socket, PeerId::Accepted(self.last_number))
            });
            self.charge(self.peers.len() - 1, BYTES_PER_CONNECTION, now);
        }
    }

    pub(crate) fn has_peer(&self, id: PeerId) -> bool {
        self.peers.iter().any(|it| it.id == id)
    }

    pub(crate) fn may_dial(&self) -> bool {
        self.peers.iter().filter(|it| it.caller.is_none()).count() < MAX_DIALLED
    }

    /// Adds a connection that this hub has made. With no socket, the attempt has failed.
    pub fn add_dialled(&mut self, id: PeerId, socket: Option<S>) {
        match socket {
            Some(socket) => {
                self.peers.push(Peer { outbox: self.greeting.clone(), ..Peer::new(socket, id) })
            }
            None => self.replies.push(Reply::Gone(id)),
        }
    }

    fn charge(&mut self, index: usize, bytes: u64, now: Micros) {
        let peer = &mut self.peers[index];
        match (&peer.caller, self.kind) {
            (None, _) => peer.rate_limit.charge(RateLimit::COST_PER_BYTE * bytes, now),
            (Some(_), HubKind::Room) => peer.rate_limit.charge(COST_PER_BYTE_TO_ROOM * bytes, now),
            (Some(user), HubKind::Game) => self
                .user_limits
                .entry(user.clone())
                .or_default()
                .charge(COST_PER_BYTE_TO_GAME * bytes, now),
        }
    }

    /// Returns the time until which a peer must not be read from, if it is over its limit.
    pub fn throttled_until(&self, peer: &Peer<S>, now: Micros) -> Option<Micros> {
        let of_user = peer.caller.as_ref().and_then(|user| self.user_limits.get(user));
        of_user.unwrap_or(&peer.rate_limit).next_deadline(now)
    }

    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        let of_peer = |peer: &Peer<S>| [self.throttled_until(peer, now), peer.first_message_due_at];
        Micros::earliest(self.peers.iter().flat_map(of_peer))
    }

    pub fn bytes_arrived(&mut self, index: usize, bytes: &[u8], now: Micros) {
        let (peer, replies_before) = (&mut self.peers[index], self.replies.len());
        peer.inbox.extend(bytes);
        peer.is_closed |= peer.read_messages(&mut self.replies).is_err();
        let messages = (self.replies.len() - replies_before) as u64;
        self.charge(index, bytes.len() as u64 + messages * BYTES_PER_MESSAGE, now);
    }

    /// Queues a message for a peer. Fails if it is too large.
    pub fn send(&mut self, to: PeerId, bytes: &[u8]) -> Result<(), Malformed> {
        if bytes.len() > MAX_DATA_BYTES {
            return Err(Malformed);
        }
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.id == to && !peer.is_closed) {
            frame::write(&bytes, &mut peer.outbox);
            peer.is_closed = peer.outbox.len() > MAX_UNSENT_BYTES;
        }
        Ok(())
    }

    /// Removes a peer at its owner's wish. The caller may still write what is left in its outbox.
    pub fn close(&mut self, id: PeerId) -> Option<Peer<S>> {
        Some(self.peers.remove(self.peers.iter().position(|peer| peer.id == id)?))
    }

    /// Disconnects the callers that have not said yet what they want.
    pub(crate) fn drop_silent_callers(&mut self) {
        self.peers.retain(|peer| peer.first_message_due_at.is_none());
    }

    pub fn remove_closed(&mut self, now: Micros) {
        let is_late = |peer: &Peer<S>| peer.first_message_due_at.is_some_and(|at| now >= at);
        let closed = self.peers.extract_if(.., |peer| peer.is_closed || is_late(peer));
        let known = closed.filter(|peer| peer.first_message_due_at.is_none());
        self.replies.extend(known.map(|peer| Reply::Gone(peer.id)));
    }
}

impl<S> Peer<S> {
    fn new(socket: S, id: PeerId) -> Self {
        Self {
            socket,
            outbox: Vec::new(),
            is_closed: false,
            id,
            caller: None,
            rate_limit: RateLimit::default(),
            inbox: Vec::new(),
            person: None,
            first_message_due_at: None,
        }
    }

    fn read_messages(&mut self, replies: &mut Vec<Reply>) -> Result<(), Malformed> {
        if let (Some(login), None) = (&self.caller, &self.person) {
            let Some(person) = hub_greeting::take(&mut self.inbox, login)? else { return Ok(()) };
            self.person = Some(person);
        }
        while let Some(bytes) = frame::read::<Vec<u8>>(&mut self.inbox)? {
            replies.push(
                match self.first_message_due_at.take().and_then(|_| self.person.clone()) {
                    _ if bytes.len() > MAX_DATA_BYTES => return Err(Malformed),
                    Some(user) => Reply::Called { id: self.id, user, bytes },
                    None => Reply::Data { from: self.id, bytes },
                },
            );
        }
        Ok(())
    }
}
