//! A room's side of its hub. It decodes what callers send, and turns the room's answers and its
//! listing into requests, as `Client` does for a game.

use super::frame;
use super::listing::Listing;
use super::peer_message::{EndReason, FromCaller, ToCaller};
use super::protocol::{PeerId, Reply, Request};
use super::room::{Batch, Room};
use super::room_state::RoomIdentity;
use crate::engine::Micros;
use std::collections::BTreeMap;

/// Names are cut to this many characters, which bounds the size of every message.
const MAX_NAME_CHARS: usize = 64;
/// The player who starts a room is its hub's first caller.
pub const OPENER: PeerId = PeerId::Accepted(1);

pub struct RoomEndpoint {
    /// It is None until the opener has said what room this is.
    pub room: Option<Room>,
    identity: RoomIdentity,
    seed: u64,
    users: BTreeMap<PeerId, String>,
    listing: Option<Listing>,
    requests: Vec<Request>,
}

impl RoomEndpoint {
    /// `seed` must be random.
    pub fn new(identity: RoomIdentity, seed: u64) -> Self {
        Self {
            room: None,
            identity,
            seed,
            users: BTreeMap::new(),
            listing: None,
            requests: Vec::new(),
        }
    }

    pub fn receive(&mut self, reply: Reply, now: Micros) {
        match reply {
            Reply::Called { id, user, bytes } => {
                self.users.insert(id, user.chars().take(MAX_NAME_CHARS).collect());
                self.receive_batch(id, &bytes, now);
            }
            Reply::Data { from, bytes } => self.receive_batch(from, &bytes, now),
            Reply::Gone(peer) => self.disconnect(peer, now),
            _ => {}
        }
    }

    fn receive_batch(&mut self, peer: PeerId, bytes: &[u8], now: Micros) {
        let (Some(user), Ok(mut batch)) = (self.users.get(&peer), frame::decode::<Vec<_>>(bytes))
        else {
            return self.turn_away(peer, now);
        };
        if let (None, OPENER, [FromCaller::Open(plan), FromCaller::Join { token, .. }]) =
            (&self.room, peer, &batch[..])
        {
            self.room = Room::open(plan.clone(), user, *token, self.identity, self.seed);
            batch.remove(0);
        }
        match &mut self.room {
            Some(room) => {
                batch.into_iter().for_each(|message| room.receive(peer, user, message, now))
            }
            None => self.turn_away(peer, now),
        }
    }

    fn turn_away(&mut self, peer: PeerId, now: Micros) {
        self.requests.push(Request::Close(peer));
        self.disconnect(peer, now);
    }

    fn disconnect(&mut self, peer: PeerId, now: Micros) {
        self.users.remove(&peer);
        self.room.iter_mut().for_each(|room| room.disconnect(peer, now));
    }

    /// Runs the room. Returns the new contents of its results file if they have changed, which must
    /// be stored before any of [`take_requests`](Self::take_requests) is carried out.
    pub fn advance(&mut self, now: Micros) -> Option<Vec<u8>> {
        let room = self.room.as_mut()?;
        room.advance(now);
        let listing = room.listing();
        if self.listing != listing {
            self.listing = listing;
            self.requests.push(Request::Publish(self.listing.as_ref().map(Listing::encode)));
        }
        // Only watchers are told that the room has closed. A seat must go on to look for its result.
        let farewell = |to| Batch { to, messages: vec![ToCaller::End(EndReason::Closed)] };
        let farewells: Vec<Batch> =
            room.watchers().filter(|_| room.is_empty()).map(farewell).collect();
        self.requests.extend(room.outbox.drain(..).chain(farewells).flat_map(Batch::into_requests));
        room.take_results()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        for request in &self.requests {
            if let Request::Close(peer) = request {
                self.users.remove(peer);
            }
        }
        std::mem::take(&mut self.requests)
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        self.room.as_ref()?.next_deadline()
    }
}
