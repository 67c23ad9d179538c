//! A player's stay in the lobby, and the match that comes of it, over the hubs' messages.

use super::frame::PART_BYTES;
use super::peer_message::{LobbyIds, PeerMessage};
use super::protocol::PeerId;
use crate::engine::{Micros, Setup};
use crate::play::versus::{Channel, Lobby, Member, Message, Status};

/// However often they challenge, the bell rings no more often than this.
const BELL_INTERVAL: Micros = Micros::seconds(3);

/// Someone else's stay in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LobbyPeer {
    peer: PeerId,
    lobby_ids: LobbyIds,
}

/// An opponent who has agreed to a match.
pub struct AgreedMatch {
    pub member: Member<LobbyPeer>,
    pub setup: Setup,
}

/// The way to the opponent. The match itself has the channel.
struct OpponentLink {
    lobby_peer: LobbyPeer,
    inbox: Vec<u8>,
    is_closed: bool,
}

pub struct OutgoingMessage {
    pub to: PeerId,
    pub message: PeerMessage,
}

#[derive(Default)]
pub struct Matchmaking {
    pub lobby: Option<Lobby<LobbyPeer>>,
    pub is_bell_due: bool,
    pub outbox: Vec<OutgoingMessage>,
    opponent: Option<OpponentLink>,
    challengers: usize,
    quiet_until: Micros,
}

impl Matchmaking {
    /// Someone has been seen to wait, under the id `lobby_id`.
    pub fn meet(&mut self, peer: PeerId, user: &str, lobby_id: u64, version: u8) {
        let Some(lobby) = &mut self.lobby else { return };
        let lobby_peer =
            LobbyPeer { peer, lobby_ids: LobbyIds { sender: lobby.id(), receiver: lobby_id } };
        if lobby.members().iter().all(|member| member.socket != lobby_peer) {
            lobby.admit(lobby_peer, user.into());
        }
        // Another version cannot speak for itself, but it is listed so that the player knows why.
        if let Some(member) = lobby
            .members_mut()
            .last_mut()
            .filter(|it| version != Message::VERSION && it.socket == lobby_peer)
        {
            member.channel.bytes_arrived(
                &Message::Hello { version, id: 0, is_open: true, wants_turbo: false }.encode(),
                Micros::ZERO,
            );
        }
    }

    pub fn leave_lobby(&mut self) {
        let Some(lobby) = self.lobby.take() else { return };
        self.outbox.extend(lobby.members().iter().map(|member| member.socket.leave_message()));
    }

    pub fn leave_match(&mut self) {
        self.outbox.extend(self.opponent.take().map(|link| link.lobby_peer.leave_message()));
    }

    pub fn hear(&mut self, peer: PeerId, from: LobbyIds, bytes: Vec<u8>, now: Micros) {
        let lobby_peer = LobbyPeer::of(peer, from);
        let mut members = self.lobby.iter_mut().flat_map(Lobby::members_mut);
        match (members.find(|it| it.socket == lobby_peer), &mut self.opponent) {
            (Some(member), _) => member.channel.bytes_arrived(&bytes, now),
            (_, Some(link)) if link.lobby_peer == lobby_peer => link.inbox.extend(bytes),
            // During a match nothing is answered, so that nobody can use up the player's link.
            (_, Some(_)) => {}
            _ => self.outbox.push(lobby_peer.leave_message()),
        }
    }

    /// Someone has left one stay or, with None, the host.
    pub fn lose(&mut self, peer: PeerId, lobby_ids: Option<LobbyIds>) {
        let is_lost = |lobby_peer: LobbyPeer| {
            lobby_peer.peer == peer
                && lobby_ids.is_none_or(|from| lobby_peer == LobbyPeer::of(peer, from))
        };
        let members = self.lobby.iter_mut().flat_map(Lobby::members_mut);
        members.filter(|member| is_lost(member.socket)).for_each(|member| member.channel.closed());
        if let Some(link) = &mut self.opponent {
            link.is_closed |= is_lost(link.lobby_peer);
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

    pub fn advance(&mut self, now: Micros) -> Option<AgreedMatch> {
        let lobby = self.lobby.as_mut()?;
        let member = lobby.advance(now);
        for member in lobby.members_mut() {
            self.outbox.extend(member.socket.next_message_from(&mut member.channel));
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
        self.opponent =
            Some(OpponentLink { lobby_peer: member.socket, inbox: Vec::new(), is_closed: false });
        Some(AgreedMatch { member, setup })
    }

    /// Carries a match's bytes both ways. Returns false if our own link has been lost.
    pub fn exchange(&mut self, channel: &mut Channel, now: Micros) -> bool {
        let Some(link) = &mut self.opponent else { return false };
        channel.bytes_arrived(&link.inbox, now);
        link.inbox.clear();
        if link.is_closed {
            channel.closed();
        }
        self.outbox.extend(std::iter::from_fn(|| link.lobby_peer.next_message_from(channel)));
        true
    }
}

impl LobbyPeer {
    /// The seat of whoever sent a message between these stays.
    fn of(peer: PeerId, from: LobbyIds) -> Self {
        Self { peer, lobby_ids: LobbyIds { sender: from.receiver, receiver: from.sender } }
    }

    fn leave_message(self) -> OutgoingMessage {
        OutgoingMessage { to: self.peer, message: PeerMessage::Leave(self.lobby_ids) }
    }

    fn next_message_from(self, channel: &mut Channel) -> Option<OutgoingMessage> {
        let bytes = channel.unsent().chunks(PART_BYTES).next()?.to_vec();
        channel.bytes_sent(bytes.len());
        Some(OutgoingMessage { to: self.peer, message: PeerMessage::Versus(self.lobby_ids, bytes) })
    }
}
