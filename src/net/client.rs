//! A client tracks the other players on a host, the lobby, our watchers, and the game that we
//! watch. It works the same whether its hub is in this process or on a remote host.

use super::audience::{Audience, LiveBoards, WatchPolicy, WatcherMessage};
use super::frame;
use super::matchmaking::{AgreedMatch, Matchmaking};
use super::peer_message::{
    FromPlayer, FromWatcher, ListedGame, PeerMessage, PlayerStatus, WatchInfo,
};
use super::protocol::{PeerId, Reply, Request, VERSION};
use super::spectator::{Spectator, WatchState};
use crate::engine::{Game, Micros, Preset};
use crate::play::clock::PauseReason;
use crate::play::result::TableId;
use crate::play::session::Session;
use crate::play::versus::Lobby;
use crate::text::excerpt;
use std::collections::BTreeMap;

/// This limit exceeds the number of peers that a real hub allows, so it only stops a faulty one.
const MAX_PEOPLE: usize = 1024;

pub struct Person {
    pub(crate) user: String,
    pub(crate) status: PlayerStatus,
    version: u8,
}

/// The facts that a `ListedGame` is built from, which are cheap to compare on every frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ListingInputs {
    table: TableId,
    pub(crate) match_id: Option<u32>,
    watchers: WatchPolicy,
    /// A game that is over is no longer listed, but its watchers stay for the player's next game.
    pub(crate) is_over: bool,
}

/// The local player's current game, as it is offered to watchers.
#[derive(Clone, Copy)]
pub struct WatchableGame<'a> {
    pub(crate) summary: ListingInputs,
    pub(crate) boards: LiveBoards<'a>,
}

impl<'a> WatchableGame<'a> {
    pub fn solo(session: &'a Session, watchers: WatchPolicy, pause: Option<PauseReason>) -> Self {
        let info = WatchInfo { is_paused: pause.is_some(), ..WatchInfo::default() };
        Self {
            summary: ListingInputs {
                table: TableId::of(&session.header().setup),
                match_id: None,
                watchers,
                is_over: session.engine().outcome().is_some(),
            },
            boards: LiveBoards { player: session, opponent: None, info },
        }
    }

    fn listing(self) -> ListedGame {
        let description = match &self.boards.player.header().opponent {
            Some(name) => format!("against {}", excerpt(name)),
            None => self.summary.table.to_string(),
        };
        ListedGame { description, match_id: self.summary.match_id }
    }
}

#[derive(Default)]
pub struct Client {
    pub people: BTreeMap<PeerId, Person>,
    pub matchmaking: Matchmaking,
    pub audience: Audience,
    /// The spectator is boxed so that its two boards take up memory only while a game is watched.
    pub spectator: Option<Box<Spectator>>,
    summary: Option<ListingInputs>,
    status: PlayerStatus,
    /// The status that was last sent to the hub.
    sent_status: PlayerStatus,
    is_subscribed: bool,
    requests: Vec<Request>,
}

impl Client {
    pub fn receive(&mut self, reply: Reply, now: Micros) {
        match reply {
            Reply::Peer { id, user, version, status } if self.people.len() < MAX_PEOPLE => {
                let status = frame::decode(&status).unwrap_or_default();
                let person = Person { user: excerpt(&user), status, version };
                person.add_to_lobby(id, &mut self.matchmaking);
                self.people.insert(id, person);
            }
            Reply::Gone(peer) => {
                self.people.remove(&peer);
                self.matchmaking.lose(peer, None);
                self.audience.forget(peer, now);
                self.receive_from_player(peer, FromPlayer::End);
            }
            Reply::Data { from, bytes } => self.receive_from_peer(from, &bytes, now),
            _ => {}
        }
    }

    fn receive_from_peer(&mut self, from: PeerId, bytes: &[u8], now: Micros) {
        let Some(Person { user, .. }) = self.people.get(&from) else { return };
        let Ok(message) = frame::decode(bytes) else { return };
        let policy = self.summary.map_or(WatchPolicy::Nobody, |summary| summary.watchers);
        match message {
            PeerMessage::Versus(ids, bytes) => self.matchmaking.receive(from, ids, bytes, now),
            PeerMessage::Leave(ids) => self.matchmaking.lose(from, Some(ids)),
            PeerMessage::ToPlayer(message) => {
                self.audience.receive(from, user, message, policy, now)
            }
            PeerMessage::ToWatcher(message) => self.receive_from_player(from, message),
        }
    }

    fn receive_from_player(&mut self, from: PeerId, message: FromPlayer) {
        let Some(spectator) = self.spectator.as_mut().filter(|it| it.peer == from) else { return };
        let wants_pong = message == FromPlayer::Ping;
        spectator.receive(message);
        if wants_pong && spectator.state == WatchState::Live {
            self.tell_player(from, FromWatcher::Pong);
        }
    }

    fn tell_player(&mut self, to: PeerId, message: FromWatcher) {
        self.requests.push(PeerMessage::ToPlayer(message).addressed_to(to));
    }

    /// Forgets all peers after the hub is lost. Our status and subscription are resent to the next.
    pub(crate) fn lose_link(&mut self) {
        self.matchmaking.lose_link();
        self.audience = Audience::default();
        if let Some(spectator) = &mut self.spectator {
            spectator.receive(FromPlayer::Dropped);
        }
        self.people.clear();
        self.requests.clear();
        (self.sent_status, self.is_subscribed) = (PlayerStatus::default(), false);
    }

    /// Starts waiting for any opponent, or only for the user `wanted`. `id` must be random.
    pub fn join_lobby(&mut self, id: u64, wanted: Option<String>, preset: Preset) {
        self.matchmaking.leave_lobby();
        self.matchmaking.lobby = Some(Lobby::new(id, wanted, preset));
        self.people
            .iter()
            .for_each(|(&peer, person)| person.add_to_lobby(peer, &mut self.matchmaking));
    }

    pub(crate) fn waiting_users(&self) -> impl Iterator<Item = &str> + Clone {
        self.people.values().filter(|it| it.status.lobby.is_some()).map(|it| it.user.as_str())
    }

    /// Returns the players whose games can be watched. Only one player of each match is listed.
    pub fn players(&self) -> Vec<PeerId> {
        let is_first =
            |&peer: &PeerId| self.opponent_of(peer).is_none_or(|opponent| peer < opponent);
        let playing = self.people.iter().filter(|(_, person)| person.status.game.is_some());
        playing.map(|(&peer, _)| peer).filter(is_first).collect()
    }

    fn opponent_of(&self, peer: PeerId) -> Option<PeerId> {
        let match_of = |peer: &PeerId| self.people.get(peer)?.status.game.as_ref()?.match_id;
        let id = match_of(&peer)?;
        self.people.keys().copied().find(|other| *other != peer && match_of(other) == Some(id))
    }

    pub fn watch(&mut self, peer: PeerId) {
        self.stop_watching();
        let Some(user) = self.people.get(&peer).map(|person| person.user.clone()) else { return };
        let opponent = self.opponent_of(peer);
        self.spectator = Some(Box::new(Spectator::new(peer, user, opponent)));
        self.tell_player(peer, FromWatcher::Watch);
        if let Some(opponent) = opponent {
            self.tell_player(opponent, FromWatcher::WatchViaOpponent);
        }
    }

    pub(crate) fn stop_watching(&mut self) {
        let Some(spectator) = self.spectator.take() else { return };
        if let Some(other_player) = spectator.other_player {
            self.tell_player(other_player, FromWatcher::Stop);
        }
        self.tell_player(spectator.peer, FromWatcher::Stop);
    }

    pub fn advance(&mut self, now: Micros) -> Option<AgreedMatch> {
        self.audience.advance(now);
        self.matchmaking.advance(now)
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        let lobby = self.matchmaking.lobby.as_ref().and_then(Lobby::next_deadline);
        Micros::earliest([self.audience.next_deadline(), lobby])
    }

    /// Returns true in the lobby or while watching, when a dead link must be noticed without a key.
    pub(crate) fn depends_on_others(&self) -> bool {
        self.matchmaking.lobby.is_some() || self.spectator.is_some()
    }

    /// Publishes the game that is on the screen, if any, for watchers. Call this after every frame.
    pub fn present(&mut self, game: Option<WatchableGame>, now: Micros) {
        let game = game.filter(|game| game.summary.watchers != WatchPolicy::Nobody);
        let summary = game.map(|game| game.summary);
        let before = std::mem::replace(&mut self.summary, summary);
        if before != summary {
            // Permission to watch a match does not extend to whatever the player does next.
            if before.map(|it| it.match_id) != summary.map(|it| it.match_id) {
                self.audience.dismiss();
            }
            self.status.game = game.filter(|it| !it.summary.is_over).map(WatchableGame::listing);
        }
        if let Some(game) = game {
            self.audience.present(game.boards, now);
        }
    }

    /// Drains the requests for the hub. Pass `wants_statuses` while the screen lists other players.
    pub fn take_requests(&mut self, wants_statuses: bool) -> impl Iterator<Item = Request> {
        let wants_statuses = wants_statuses || self.depends_on_others();
        let changed = std::mem::replace(&mut self.is_subscribed, wants_statuses) != wants_statuses;
        let subscribe = changed.then_some(Request::Subscribe(wants_statuses));
        self.status.lobby = self.matchmaking.lobby.as_ref().map(Lobby::id);
        let status = (self.status != self.sent_status).then(|| {
            self.sent_status = self.status.clone();
            let is_empty = self.status == PlayerStatus::default();
            Request::Status(if is_empty { Vec::new() } else { frame::encode(&self.status) })
        });
        let to_watchers =
            self.audience.outbox.drain(..).map(|WatcherMessage { to, message }| {
                PeerMessage::ToWatcher(message).addressed_to(to)
            });
        let messages = self.requests.drain(..).chain(self.matchmaking.outbox.drain(..));
        subscribe.into_iter().chain(status).chain(messages).chain(to_watchers)
    }
}

impl Person {
    fn add_to_lobby(&self, peer: PeerId, matchmaking: &mut Matchmaking) {
        if let Some(lobby_id) = self.status.lobby.or((self.version != VERSION).then_some(0)) {
            matchmaking.meet(peer, &self.user, lobby_id, self.version);
        }
    }
}
