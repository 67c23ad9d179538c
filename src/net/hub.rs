//! A hub connects one game to all the other games on its host, and relays statuses and messages. It
//! trusts nothing about a peer but the user that the system reports. The caller does the I/O.

use super::frame::{self, Malformed, PART_BYTES};
use super::protocol::{PeerId, Reply, Request, VERSION};
use super::rate_limit::RateLimit;
use crate::engine::Micros;
use serde::{Deserialize, Serialize};

const MAX_PEERS: usize = 600;
/// The limit on connections from one user, so that no user can take up all of them.
pub(crate) const MAX_PEERS_PER_USER: usize = 200;
const MAX_STATUS_BYTES: usize = 256;
const MAX_DATA_BYTES: usize = PART_BYTES + 256;
/// A peer is disconnected when more than this many bytes are waiting to be sent to it.
const MAX_UNSENT_BYTES: usize = 256 << 10;
const COST_PER_MESSAGE: Micros = Micros(200);
const COST_PER_STATUS: Micros = Micros::millis(50);
/// In every protocol version, a connection begins with a hello: a version byte and a hub id.
const HELLO_BYTES: usize = 1 + size_of::<u64>();

#[derive(Serialize, Deserialize)]
enum HubMessage {
    Status(Vec<u8>),
    Data(Vec<u8>),
}

/// A connection to another game's hub. `S` is the socket type, which this module never uses.
pub struct Peer<S> {
    pub socket: S,
    pub outbox: Vec<u8>,
    pub(crate) rate_limit: RateLimit,
    pub is_closed: bool,
    id: PeerId,
    user: String,
    /// The id of the hub that we connected to, or None if the peer connected to us.
    dialled: Option<u64>,
    /// The hub id in the peer's hello, or None until that has arrived.
    hub_id: Option<u64>,
    /// The protocol version in the peer's hello, or None until that has arrived.
    version: Option<u8>,
    inbox: Vec<u8>,
    status: Vec<u8>,
    /// The peer's status as it was last reported to our client, or None if it never was.
    reported: Option<Vec<u8>>,
}

pub struct Hub<S> {
    pub peers: Vec<Peer<S>>,
    /// The replies that are waiting to be passed to the one game that this hub serves.
    pub replies: Vec<Reply>,
    id: u64,
    status: Vec<u8>,
    is_subscribed: bool,
    last_peer_id: u32,
}

impl<S> Hub<S> {
    pub fn new(id: u64) -> Self {
        Self {
            peers: Vec::new(),
            replies: Vec::new(),
            id,
            status: Vec::new(),
            is_subscribed: false,
            last_peer_id: 0,
        }
    }

    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    /// Adds a connection, unless there are too many or that hub is already connected. `dialled` is
    /// the other hub's id if we opened the connection, in which case we send our hello first.
    pub fn admit(&mut self, socket: S, user: String, dialled: Option<u64>) {
        let of_user = || self.peers.iter().filter(|peer| peer.user == user);
        let is_known = dialled.is_some() && of_user().any(|it| it.dialled.or(it.hub_id) == dialled);
        if is_known || self.peers.len() >= MAX_PEERS || of_user().count() >= MAX_PEERS_PER_USER {
            return;
        }
        self.last_peer_id = self.last_peer_id.wrapping_add(1);
        self.peers.push(Peer {
            socket,
            outbox: if dialled.is_some() { self.hello() } else { Vec::new() },
            rate_limit: RateLimit::default(),
            is_closed: false,
            id: PeerId(self.last_peer_id),
            user,
            dialled,
            hub_id: None,
            version: None,
            inbox: Vec::new(),
            status: Vec::new(),
            reported: None,
        });
    }

    fn hello(&self) -> Vec<u8> {
        [&[VERSION][..], &self.id.to_le_bytes()].concat()
    }

    pub fn bytes_arrived(&mut self, index: usize, bytes: &[u8], now: Micros) {
        let peer = &mut self.peers[index];
        peer.rate_limit.charge(RateLimit::COST_PER_BYTE * bytes.len() as u64, now);
        peer.inbox.extend(bytes);
        if peer.version.is_none() {
            self.read_hello(index);
        }
        let peer = &mut self.peers[index];
        match peer.version {
            Some(VERSION) => peer.is_closed |= peer.read_messages(&mut self.replies, now).is_err(),
            Some(_) => peer.inbox.clear(),
            None => {}
        }
        if self.is_subscribed {
            peer.report_if_notable(&mut self.replies);
        }
    }

    fn read_hello(&mut self, index: usize) {
        let hello = self.peers[index].inbox.first_chunk::<HELLO_BYTES>();
        let Some(&[version, ref id @ ..]) = hello else { return };
        let (id, user) = (u64::from_le_bytes(*id), &self.peers[index].user);
        // When two hubs dial each other at once, only the connection from the higher id is kept.
        let is_crossed = self.peers[index].dialled.is_none()
            && self.peers.iter().any(|it| it.dialled == Some(id) && it.user == *user);
        let (hello, peer) = (self.hello(), &mut self.peers[index]);
        if is_crossed && self.id > id {
            peer.is_closed = true;
            return;
        }
        peer.inbox.drain(..HELLO_BYTES);
        (peer.version, peer.hub_id) = (Some(version), Some(id));
        if peer.dialled.is_none() {
            peer.outbox = hello;
        }
        if !self.status.is_empty() {
            peer.send(&HubMessage::Status(self.status.clone()));
        }
    }

    /// Carries out a request from the client. Fails if it is too large or is not meant for a hub.
    pub fn request(&mut self, request: Request) -> Result<(), Malformed> {
        match request {
            Request::Status(status) if status.len() <= MAX_STATUS_BYTES => {
                let message = HubMessage::Status(status.clone());
                self.peers.iter_mut().for_each(|peer| peer.send(&message));
                self.status = status;
            }
            Request::Subscribe(false) => self.is_subscribed = false,
            Request::Subscribe(true) => {
                self.is_subscribed = true;
                self.peers.iter_mut().for_each(|peer| peer.report_if_notable(&mut self.replies));
            }
            Request::Send { to, bytes } if bytes.len() <= MAX_DATA_BYTES => {
                if let Some(peer) = self.peers.iter_mut().find(|peer| peer.id == to) {
                    peer.send(&HubMessage::Data(bytes));
                }
            }
            _ => return Err(Malformed),
        }
        Ok(())
    }

    pub(crate) fn has_status(&self) -> bool {
        !self.status.is_empty()
    }

    pub fn remove_closed(&mut self) {
        let closed = self.peers.extract_if(.., |peer| peer.is_closed);
        let known = closed.filter(|peer| peer.reported.is_some());
        self.replies.extend(known.map(|peer| Reply::Gone(peer.id)));
    }
}

impl<S> Peer<S> {
    fn send(&mut self, message: &HubMessage) {
        if self.version == Some(VERSION) && !self.is_closed {
            frame::write(message, &mut self.outbox);
            self.is_closed = self.outbox.len() > MAX_UNSENT_BYTES;
        }
    }

    fn read_messages(&mut self, replies: &mut Vec<Reply>, now: Micros) -> Result<(), Malformed> {
        while let Some(message) = frame::read(&mut self.inbox)? {
            match message {
                HubMessage::Status(status) if status.len() <= MAX_STATUS_BYTES => {
                    self.rate_limit.charge(COST_PER_STATUS, now);
                    self.status = status;
                }
                HubMessage::Data(bytes) if bytes.len() <= MAX_DATA_BYTES => {
                    self.rate_limit.charge(COST_PER_MESSAGE, now);
                    self.report(replies);
                    replies.push(Reply::Data { from: self.id, bytes });
                }
                _ => return Err(Malformed),
            }
        }
        Ok(())
    }

    /// Reports a changed status, but skips a peer of our own version that has never had a status.
    fn report_if_notable(&mut self, replies: &mut Vec<Reply>) {
        if self.reported.is_some() || !self.status.is_empty() || self.version != Some(VERSION) {
            self.report(replies);
        }
    }

    /// Sends this peer's status to our client, unless the client already has it.
    fn report(&mut self, replies: &mut Vec<Reply>) {
        if let Some(version) = self.version.filter(|_| self.reported.as_ref() != Some(&self.status))
        {
            let (user, status) = (self.user.clone(), self.status.clone());
            replies.push(Reply::Peer { id: self.id, user, version, status });
            self.reported = Some(self.status.clone());
        }
    }
}
