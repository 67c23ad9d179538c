//! This module carries the messages of the lobby, and then of the agreed match, through the hub.

use super::frame::PART_BYTES;
use super::peer_message::{LobbyIds, PeerMessage};
use super::protocol::{PeerId, Request};
use crate::engine::{Micros, Setup};
use crate::play::versus::{Channel, Lobby, Member, Message, Status};

/// The minimum time between two rings of the bell, however often other players send challenges.
const BELL_INTERVAL: Micros = Micros::seconds(3);

/// The address of another player during one visit to the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LobbyPeer {
    peer: PeerId,
    lobby_ids: LobbyIds,
}

/// An opponent who has agreed to a match, and the setup of that match.
pub struct AgreedMatch {
    pub(crate) member: Member<LobbyPeer>,
    pub(crate) setup: Setup,
}

/// The opponent's address, and the bytes from them that the match's `Channel` has yet to collect.
struct OpponentLink {
    lobby_peer: LobbyPeer,
    inbox: Vec<u8>,
    is_closed: bool,
}

#[derive(Default)]
pub struct Matchmaking {
    pub lobby: Option<Lobby<LobbyPeer>>,
    pub(crate) is_bell_due: bool,
    pub(crate) outbox: Vec<Request>,
    opponent: Option<OpponentLink>,
    challengers: usize,
    next_bell_at: Micros,
}

impl Matchmaking {
    /// Adds a player who is waiting under `lobby_id` to our lobby, unless they are already in it.
    pub(crate) fn meet(&mut self, peer: PeerId, user: &str, lobby_id: u64, version: u8) {
        let Some(lobby) = &mut self.lobby else { return };
        let lobby_peer =
            LobbyPeer { peer, lobby_ids: LobbyIds { sender: lobby.id(), receiver: lobby_id } };
        if lobby.members().iter().all(|member| member.socket != lobby_peer) {
            lobby.admit(lobby_peer, user.into());
        }
        // A game of another version cannot send us its hello, so one is made up for it. The lobby
        // then lists that player, and shows why no match is possible.
        let newest = lobby.members_mut().last_mut().filter(|it| it.socket == lobby_peer);
        if let Some(member) = newest.filter(|_| version != Message::VERSION) {
            let hello = Message::Hello { version, id: 0, is_open: true, wants_turbo: false };
            member.channel.bytes_arrived(&hello.encode(), Micros::ZERO);
        }
    }

    pub(crate) fn leave_lobby(&mut self) {
        let Some(lobby) = self.lobby.take() else { return };
        self.outbox.extend(lobby.members().iter().map(|member| member.socket.leave_message()));
    }

    pub(crate) fn leave_match(&mut self) {
        self.outbox.extend(self.opponent.take().map(|link| link.lobby_peer.leave_message()));
    }

    pub(crate) fn receive(&mut self, peer: PeerId, from: LobbyIds, bytes: Vec<u8>, now: Micros) {
        let lobby_peer = LobbyPeer::of(peer, from);
        let mut members = self.lobby.iter_mut().flat_map(Lobby::members_mut);
        match (members.find(|it| it.socket == lobby_peer), &mut self.opponent) {
            (Some(member), _) => member.channel.bytes_arrived(&bytes, now),
            (_, Some(link)) if link.lobby_peer == lobby_peer => link.inbox.extend(bytes),
            // Others get no reply during a match, so that they cannot use up our bandwidth.
            (_, Some(_)) => {}
            _ => self.outbox.push(lobby_peer.leave_message()),
        }
    }

    /// Handles a peer who has left the lobby or, if `lobby_ids` is None, has left the host.
    pub(crate) fn lose(&mut self, peer: PeerId, lobby_ids: Option<LobbyIds>) {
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

    /// Handles the loss of the connection to our hub, which cuts us off from every other player.
    pub(crate) fn lose_link(&mut self) {
        let members = self.lobby.iter_mut().flat_map(Lobby::members_mut);
        members.for_each(|member| member.channel.closed());
        self.opponent = None;
    }

    pub(crate) fn advance(&mut self, now: Micros) -> Option<AgreedMatch> {
        let lobby = self.lobby.as_mut()?;
        let member = lobby.advance(now);
        for member in lobby.members_mut() {
            self.outbox.extend(member.socket.next_message_from(&mut member.channel));
        }
        let challengers =
            lobby.members().iter().filter(|it| it.status() == Some(Status::InvitesUs)).count();
        let is_challenged = std::mem::replace(&mut self.challengers, challengers) < challengers;
        if (is_challenged || member.is_some()) && now >= self.next_bell_at {
            (self.is_bell_due, self.next_bell_at) = (true, now + BELL_INTERVAL);
        }
        let member = member?;
        let setup = lobby.setup_with(&member);
        self.leave_lobby();
        self.opponent =
            Some(OpponentLink { lobby_peer: member.socket, inbox: Vec::new(), is_closed: false });
        Some(AgreedMatch { member, setup })
    }

    /// Moves a match's bytes to and from `channel`. Returns false if the link to our hub was lost.
    pub(crate) fn exchange(&mut self, channel: &mut Channel, now: Micros) -> bool {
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
    /// Returns the address for replying to a message that arrived with the ids `from`.
    fn of(peer: PeerId, from: LobbyIds) -> Self {
        Self { peer, lobby_ids: LobbyIds { sender: from.receiver, receiver: from.sender } }
    }

    fn leave_message(self) -> Request {
        PeerMessage::Leave(self.lobby_ids).addressed_to(self.peer)
    }

    fn next_message_from(self, channel: &mut Channel) -> Option<Request> {
        let bytes = channel.unsent().chunks(PART_BYTES).next()?.to_vec();
        channel.bytes_sent(bytes.len());
        Some(PeerMessage::Versus(self.lobby_ids, bytes).addressed_to(self.peer))
    }
}
