//! One program's connections to all the others on its host. It passes on cards and messages, and
//! believes nothing of the others but the user that the system names. The caller carries the bytes.

use super::frame::{self, Malformed, PART_BYTES};
use super::protocol::{PeerId, Reply, Request, VERSION};
use super::rate_limit::RateLimit;
use crate::engine::Micros;
use serde::{Deserialize, Serialize};

const MOST_PEERS: usize = 600;
/// So that one user cannot shut the others out.
pub const MOST_OF_ONE_USER: usize = 200;
const MOST_STATUS_BYTES: usize = 256;
const MOST_DATA_BYTES: usize = PART_BYTES + 256;
/// A peer that leaves this much unread is dropped.
const MOST_UNSENT_BYTES: usize = 256 << 10;
const COST_A_MESSAGE: Micros = Micros(200);
const COST_A_STATUS: Micros = Micros::millis(50);
/// A connection begins with a version and a hub's id, in every version.
const HELLO_BYTES: usize = 1 + size_of::<u64>();

#[derive(Serialize, Deserialize)]
enum HubMessage {
    Status(Vec<u8>),
    Data(Vec<u8>),
}

/// `S` is whatever carries the bytes.
pub struct Peer<S> {
    pub socket: S,
    pub outbox: Vec<u8>,
    pub rate_limit: RateLimit,
    pub is_closed: bool,
    id: PeerId,
    user: String,
    /// The id of their hub, if it was we who called.
    dialled: Option<u64>,
    /// The id that they gave when they said hello.
    hub_id: Option<u64>,
    /// None until they have said hello.
    version: Option<u8>,
    inbox: Vec<u8>,
    status: Vec<u8>,
    /// Their card as our client last heard of it.
    told: Option<Vec<u8>>,
}

pub struct Hub<S> {
    pub peers: Vec<Peer<S>>,
    /// For the client.
    pub replies: Vec<Reply>,
    id: u64,
    status: Vec<u8>,
    is_subscribed: bool,
    admitted: u32,
}

impl<S> Hub<S> {
    pub fn new(id: u64) -> Self {
        Self {
            peers: Vec::new(),
            replies: Vec::new(),
            id,
            status: Vec::new(),
            is_subscribed: false,
            admitted: 0,
        }
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    /// Takes a new connection, unless there are too many or it leads to a hub that is connected already.
    /// The side that called speaks first.
    pub fn admit(&mut self, socket: S, user: String, dialled: Option<u64>) {
        let of_user = || self.peers.iter().filter(|peer| peer.user == user);
        let is_known = dialled.is_some() && of_user().any(|it| it.dialled.or(it.hub_id) == dialled);
        if is_known || self.peers.len() >= MOST_PEERS || of_user().count() >= MOST_OF_ONE_USER {
            return;
        }
        self.admitted = self.admitted.wrapping_add(1);
        self.peers.push(Peer {
            socket,
            outbox: if dialled.is_some() { self.hello() } else { Vec::new() },
            rate_limit: RateLimit::default(),
            is_closed: false,
            id: PeerId(self.admitted),
            user,
            dialled,
            hub_id: None,
            version: None,
            inbox: Vec::new(),
            status: Vec::new(),
            told: None,
        });
    }

    fn hello(&self) -> Vec<u8> {
        [&[VERSION][..], &self.id.to_le_bytes()].concat()
    }

    pub fn bytes_arrived(&mut self, index: usize, bytes: &[u8], now: Micros) {
        let peer = &mut self.peers[index];
        peer.rate_limit.charge(RateLimit::COST_A_BYTE * bytes.len() as u64, now);
        peer.inbox.extend(bytes);
        if peer.version.is_none() {
            self.greet(index);
        }
        let peer = &mut self.peers[index];
        match peer.version {
            Some(VERSION) => peer.is_closed |= peer.listen(&mut self.replies, now).is_err(),
            Some(_) => peer.inbox.clear(),
            None => {}
        }
        if self.is_subscribed {
            peer.tell_if_changed(&mut self.replies);
        }
    }

    fn greet(&mut self, index: usize) {
        let Some(&[version, ref id @ ..]) = self.peers[index].inbox.first_chunk::<HELLO_BYTES>()
        else {
            return;
        };
        let (id, user) = (u64::from_le_bytes(*id), &self.peers[index].user);
        // Two who start together call each other. The call from the higher id is the one that stays.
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

    /// Does what the client asks, if it is a hub's job.
    pub fn request(&mut self, request: Request) -> Result<(), Malformed> {
        match request {
            Request::Status(status) if status.len() <= MOST_STATUS_BYTES => {
                self.peers
                    .iter_mut()
                    .for_each(|peer| peer.send(&HubMessage::Status(status.clone())));
                self.status = status;
            }
            Request::Subscribe(is_subscribed) => {
                self.is_subscribed = is_subscribed;
                self.peers
                    .iter_mut()
                    .filter(|_| is_subscribed)
                    .for_each(|peer| peer.tell_if_changed(&mut self.replies));
            }
            Request::Send { to, bytes } if bytes.len() <= MOST_DATA_BYTES => {
                if let Some(peer) = self.peers.iter_mut().find(|peer| peer.id == to) {
                    peer.send(&HubMessage::Data(bytes));
                }
            }
            _ => return Err(Malformed),
        }
        Ok(())
    }

    pub fn has_status(&self) -> bool {
        !self.status.is_empty()
    }

    pub fn remove_closed(&mut self) {
        let gone =
            self.peers.extract_if(.., |peer| peer.is_closed).filter(|peer| peer.told.is_some());
        self.replies.extend(gone.map(|peer| Reply::Gone(peer.id)));
    }
}

impl<S> Peer<S> {
    fn send(&mut self, message: &HubMessage) {
        if self.version == Some(VERSION) && !self.is_closed {
            frame::write(message, &mut self.outbox);
            self.is_closed = self.outbox.len() > MOST_UNSENT_BYTES;
        }
    }

    fn listen(&mut self, replies: &mut Vec<Reply>, now: Micros) -> Result<(), Malformed> {
        while let Some(message) = frame::read(&mut self.inbox)? {
            match message {
                HubMessage::Status(status) if status.len() <= MOST_STATUS_BYTES => {
                    self.rate_limit.charge(COST_A_STATUS, now);
                    self.status = status;
                }
                HubMessage::Data(bytes) if bytes.len() <= MOST_DATA_BYTES => {
                    self.rate_limit.charge(COST_A_MESSAGE, now);
                    self.tell(replies);
                    replies.push(Reply::Data { from: self.id, bytes });
                }
                _ => return Err(Malformed),
            }
        }
        Ok(())
    }

    /// Someone who has never had anything to show is not worth a message.
    fn tell_if_changed(&mut self, replies: &mut Vec<Reply>) {
        if self.told.is_some()
            || !self.status.is_empty()
            || self.version.is_some_and(|it| it != VERSION)
        {
            self.tell(replies);
        }
    }

    fn tell(&mut self, replies: &mut Vec<Reply>) {
        if let Some(version) = self.version.filter(|_| self.told.as_ref() != Some(&self.status)) {
            replies.push(Reply::Peer {
                id: self.id,
                user: self.user.clone(),
                version,
                status: self.status.clone(),
            });
            self.told = Some(self.status.clone());
        }
    }
}
