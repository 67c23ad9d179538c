//! A player's stay in the lobby, and the match that comes of it, over the hubs' messages.

use super::frame::PART_BYTES;
use super::talk::{Between, Talk};
use super::wire::PeerId;
use crate::engine::{Micros, Setup};
use crate::play::versus::{Channel, Lobby, Member, Message, Status};

/// However often they challenge, the bell rings no more often than this.
const BELL_INTERVAL: Micros = Micros::seconds(3);

/// Someone else's stay in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    peer: PeerId,
    stays: Between,
}

/// An opponent who has agreed to a match.
pub struct Pairing {
    pub member: Member<Seat>,
    pub setup: Setup,
}

/// The way to the opponent. The match itself has the channel.
struct Conduit {
    seat: Seat,
    inbox: Vec<u8>,
    is_closed: bool,
}

pub struct Parcel {
    pub to: PeerId,
    pub talk: Talk,
}

#[derive(Default)]
pub struct WaitingRoom {
    pub lobby: Option<Lobby<Seat>>,
    pub is_bell_due: bool,
    pub outbox: Vec<Parcel>,
    opponent: Option<Conduit>,
    challengers: usize,
    quiet_until: Micros,
}

impl WaitingRoom {
    /// Someone has been seen to wait, under the id `stay`.
    pub fn meet(&mut self, peer: PeerId, user: &str, stay: u64, version: u8) {
        let Some(lobby) = &mut self.lobby else { return };
        let seat = Seat { peer, stays: Between { sender: lobby.id(), receiver: stay } };
        if lobby.members().iter().all(|member| member.socket != seat) {
            lobby.admit(seat, user.into());
        }
        // Another version cannot speak for itself, but it is listed so that the player knows why.
        if let Some(member) = lobby
            .members_mut()
            .last_mut()
            .filter(|it| version != Message::VERSION && it.socket == seat)
        {
            member.channel.bytes_arrived(
                &Message::Hello { version, id: 0, is_open: true, wants_turbo: false }.encode(),
                Micros::ZERO,
            );
        }
    }

    pub fn leave_lobby(&mut self) {
        let Some(lobby) = self.lobby.take() else { return };
        self.outbox.extend(lobby.members().iter().map(|member| member.socket.farewell()));
    }

    pub fn leave_match(&mut self) {
        self.outbox.extend(self.opponent.take().map(|conduit| conduit.seat.farewell()));
    }

    pub fn hear(&mut self, peer: PeerId, from: Between, bytes: Vec<u8>, now: Micros) {
        let seat = Seat::of(peer, from);
        let mut members = self.lobby.iter_mut().flat_map(Lobby::members_mut);
        match (members.find(|it| it.socket == seat), &mut self.opponent) {
            (Some(member), _) => member.channel.bytes_arrived(&bytes, now),
            (_, Some(conduit)) if conduit.seat == seat => conduit.inbox.extend(bytes),
            // During a match nothing is answered, so that nobody can use up the player's link.
            (_, Some(_)) => {}
            _ => self.outbox.push(seat.farewell()),
        }
    }

    /// Someone has left one stay or, with None, the host.
    pub fn lose(&mut self, peer: PeerId, stays: Option<Between>) {
        let is_lost =
            |seat: Seat| seat.peer == peer && stays.is_none_or(|from| seat == Seat::of(peer, from));
        let members = self.lobby.iter_mut().flat_map(Lobby::members_mut);
        members.filter(|member| is_lost(member.socket)).for_each(|member| member.channel.closed());
        if let Some(conduit) = &mut self.opponent {
            conduit.is_closed |= is_lost(conduit.seat);
        }
    }

    /// Our own link has gone, and everyone with it.
    pub fn lose_link(&mut self) {
        self.lobby
            .iter_mut()
            .flat_map(Lobby::members_mut)
            .for_each(|member| member.channel.closed());
        self.opponent = None;
    }

    pub fn advance(&mut self, now: Micros) -> Option<Pairing> {
        let lobby = self.lobby.as_mut()?;
        let member = lobby.advance(now);
        for member in lobby.members_mut() {
            self.outbox.extend(member.socket.parcel_from(&mut member.channel));
        }
        let challengers =
            lobby.members().iter().filter(|it| it.status() == Some(Status::InvitesUs)).count();
        let is_challenged = std::mem::replace(&mut self.challengers, challengers) < challengers;
        if (is_challenged || member.is_some()) && now >= self.quiet_until {
            (self.is_bell_due, self.quiet_until) = (true, now + BELL_INTERVAL);
        }
        let member = member?;
        let setup = lobby.setup_with(&member);
        self.leave_lobby();
        self.opponent = Some(Conduit { seat: member.socket, inbox: Vec::new(), is_closed: false });
        Some(Pairing { member, setup })
    }

    /// Carries a match's bytes both ways. Returns false if our own link has been lost.
    pub fn exchange(&mut self, channel: &mut Channel, now: Micros) -> bool {
        let Some(conduit) = &mut self.opponent else { return false };
        channel.bytes_arrived(&conduit.inbox, now);
        conduit.inbox.clear();
        if conduit.is_closed {
            channel.closed();
        }
        self.outbox.extend(std::iter::from_fn(|| conduit.seat.parcel_from(channel)));
        true
    }
}

impl Seat {
    /// The seat of whoever sent a message between these stays.
    fn of(peer: PeerId, from: Between) -> Self {
        Self { peer, stays: Between { sender: from.receiver, receiver: from.sender } }
    }

    fn farewell(self) -> Parcel {
        Parcel { to: self.peer, talk: Talk::Leave(self.stays) }
    }

    fn parcel_from(self, channel: &mut Channel) -> Option<Parcel> {
        let bytes = channel.unsent().chunks(PART_BYTES).next()?.to_vec();
        channel.bytes_sent(bytes.len());
        Some(Parcel { to: self.peer, talk: Talk::Versus(self.stays, bytes) })
    }
}
