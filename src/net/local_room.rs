//! A room inside the game's own process, for playing bots or another person at the same keyboard.

use super::peer_message::{FromCaller, RoomPlan};
use super::protocol::{Address, PeerId};
use super::room::{Batch, Room};
use super::room_client::{LogNaming, RoomClient};
use super::room_state::{RoomIdentity, Token, VisitId};
use crate::engine::Micros;

pub struct LocalRoom {
    pub room: Room,
    /// There is one client for each person at the keyboard.
    pub clients: Vec<RoomClient>,
    names: &'static [&'static str],
}

impl LocalRoom {
    /// Opens a room for the people with these names. The plan's settings must be valid.
    pub fn new(
        plan: RoomPlan,
        names: &'static [&'static str],
        naming: LogNaming,
        seed: u64,
    ) -> Self {
        let identity = RoomIdentity { opened_at: 0, address: Address::default() };
        let room = Room::open(plan, names[0], Token(0), identity, seed);
        let room = room.expect("the game offers only valid settings");
        let join = |number| {
            let mut client = RoomClient::new(naming);
            client.outbox.push(FromCaller::Join {
                token: Token(number),
                visit: VisitId(0),
                key: Some(room.key()),
            });
            client
        };
        Self { clients: (0..names.len() as u64).map(join).collect(), room, names }
    }

    /// Lets the room's time run on from `now` until every client has been told all there is.
    pub fn finish(&mut self, now: Micros) {
        self.exchange(now);
        while let Some(due) = self
            .room
            .next_deadline()
            .filter(|_| self.clients.iter().any(RoomClient::has_unfinished_board))
        {
            self.exchange(due.max(now));
        }
    }

    /// Passes messages both ways until none are due.
    pub fn exchange(&mut self, now: Micros) {
        loop {
            for ((client, name), number) in self.clients.iter_mut().zip(self.names).zip(0..) {
                for message in client.take_messages() {
                    self.room.receive(PeerId::Accepted(number), name, message, now);
                }
            }
            self.room.advance(now);
            if self.room.outbox.is_empty() {
                return;
            }
            for Batch { to, messages } in self.room.outbox.drain(..) {
                let (PeerId::Accepted(number) | PeerId::Dialled(number)) = to;
                self.clients[number as usize].receive(messages, now);
            }
        }
    }
}
