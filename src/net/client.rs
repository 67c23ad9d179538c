//! A game's view of its host: who is there, the lobby, its watchers, and what it watches itself.
//! It works the same whether the hub is in this process or at the far end of a link.

use super::audience::WatchPolicy;
use super::audience::{Audience, LiveBoards, WatcherMessage};
use super::frame;
use super::matchmaking::{AgreedMatch, Matchmaking, OutgoingMessage};
use super::peer_message::{FromPlayer, FromWatcher, PeerMessage, WatchInfo};
use super::peer_message::{ListedGame, PlayerStatus};
use super::protocol::{PeerId, Reply, Request, VERSION};
use super::spectator::{Spectator, WatchState};
use crate::engine::{Game, Micros, Preset};
use crate::play::clock::PauseReason;
use crate::play::result::TableId;
use crate::play::session::Session;
use crate::play::versus::Lobby;
use crate::text::excerpt;
use std::collections::BTreeMap;

/// More than any honest hub has.
const MOST_PEOPLE: usize = 1024;

pub struct Person {
    pub user: String,
    pub status: PlayerStatus,
    version: u8,
}

/// All that a card is made from, which can be compared for every frame without allocating.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GameSummary {
    pub table: TableId,
    pub match_id: Option<u32>,
    pub watchers: WatchPolicy,
    /// Its watchers stay for the next, but it is no longer listed.
    pub is_over: bool,
}

/// The game that this player is playing.
#[derive(Clone, Copy)]
pub struct WatchableGame<'a> {
    pub summary: GameSummary,
    pub boards: LiveBoards<'a>,
}

impl<'a> WatchableGame<'a> {
    pub fn solo(session: &'a Session, watchers: WatchPolicy, pause: Option<PauseReason>) -> Self {
        let info = WatchInfo { is_paused: pause.is_some(), ..WatchInfo::default() };
        Self {
            summary: GameSummary {
                table: TableId::of(&session.header().setup),
                match_id: None,
                watchers,
                is_over: session.engine().outcome().is_some(),
            },
            boards: LiveBoards { player: session, opponent: None, info },
        }
    }
}

#[derive(Default)]
pub struct Client {
    pub people: BTreeMap<PeerId, Person>,
    pub matchmaking: Matchmaking,
    pub audience: Audience,
    /// Boxed, so that only those who watch pay for its two boards.
    pub spectator: Option<Box<Spectator>>,
    summary: Option<GameSummary>,
    status: PlayerStatus,
    /// What the hub was last told.
    sent_status: PlayerStatus,
    is_subscribed: bool,
    requests: Vec<Request>,
}

impl Client {
    pub fn hear(&mut self, reply: Reply, now: Micros) {
        match reply {
            Reply::Peer { id, user, version, status } if self.people.len() < MOST_PEOPLE => {
                let status = frame::decode(&status).unwrap_or_default();
                let person = Person { user: excerpt(&user), status, version };
                person.enter(id, &mut self.matchmaking);
                self.people.insert(id, person);
            }
            Reply::Gone(peer) => {
                self.people.remove(&peer);
                self.matchmaking.lose(peer, None);
                self.audience.forget(peer, now);
                self.hear_player(peer, FromPlayer::End);
            }
            Reply::Data { from, bytes } => {
                let (Some(person), Ok(message)) = (self.people.get(&from), frame::decode(&bytes))
                else {
                    return;
                };
                let watchers = self.summary.map_or(WatchPolicy::Nobody, |summary| summary.watchers);
                match message {
                    PeerMessage::Versus(lobby_ids, bytes) => {
                        self.matchmaking.hear(from, lobby_ids, bytes, now)
                    }
                    PeerMessage::Leave(lobby_ids) => self.matchmaking.lose(from, Some(lobby_ids)),
                    PeerMessage::ToPlayer(message) => {
                        self.audience.hear(from, &person.user, message, watchers, now)
                    }
                    PeerMessage::ToWatcher(message) => self.hear_player(from, message),
                }
            }
            _ => {}
        }
    }

    fn hear_player(&mut self, from: PeerId, message: FromPlayer) {
        let Some(spectator) = self.spectator.as_mut().filter(|it| it.peer == from) else { return };
        let wants_pong = message == FromPlayer::Ping;
        spectator.hear(message);
        if wants_pong && spectator.state == WatchState::Live {
            self.tell_player(from, FromWatcher::Pong);
        }
    }

    fn tell_player(&mut self, to: PeerId, message: FromWatcher) {
        self.requests
            .push(Request::Send { to, bytes: frame::encode(&PeerMessage::ToPlayer(message)) });
    }

    /// The hub is gone. The next one is told everything afresh.
    pub fn lose_link(&mut self) {
        self.matchmaking.lose_link();
        self.audience = Audience::default();
        if let Some(spectator) = &mut self.spectator {
            spectator.hear(FromPlayer::Dropped);
        }
        self.people.clear();
        self.requests.clear();
        (self.sent_status, self.is_subscribed) = (PlayerStatus::default(), false);
    }

    /// Starts to wait for an opponent, or for one user. `id` is random.
    pub fn join_lobby(&mut self, id: u64, wanted: Option<String>, preset: Preset) {
        self.matchmaking.leave_lobby();
        self.matchmaking.lobby = Some(Lobby::new(id, wanted, preset));
        self.people.iter().for_each(|(&peer, person)| person.enter(peer, &mut self.matchmaking));
    }

    pub fn waiting_users(&self) -> impl Iterator<Item = &str> + Clone {
        self.people.values().filter(|it| it.status.lobby.is_some()).map(|it| it.user.as_str())
    }

    /// The players whose games can be watched. Of the two in a match, only the first is given.
    pub fn players(&self) -> Vec<PeerId> {
        let is_first = |&peer: &PeerId| self.partner_of(peer).is_none_or(|partner| peer < partner);
        self.people
            .iter()
            .filter(|(_, it)| it.status.game.is_some())
            .map(|(&peer, _)| peer)
            .filter(is_first)
            .collect()
    }

    fn partner_of(&self, peer: PeerId) -> Option<PeerId> {
        let match_of = |peer: &PeerId| self.people.get(peer)?.status.game.as_ref()?.match_id;
        let id = match_of(&peer)?;
        self.people.keys().copied().find(|other| *other != peer && match_of(other) == Some(id))
    }

    pub fn watch(&mut self, peer: PeerId) {
        self.stop_watching();
        let Some(user) = self.people.get(&peer).map(|person| person.user.clone()) else { return };
        let partner = self.partner_of(peer);
        self.spectator = Some(Box::new(Spectator::new(peer, user, partner)));
        self.tell_player(peer, FromWatcher::Watch);
        if let Some(partner) = partner {
            self.tell_player(partner, FromWatcher::WatchViaOpponent);
        }
    }

    pub fn stop_watching(&mut self) {
        let Some(spectator) = self.spectator.take() else { return };
        let Spectator { peer, other_player, .. } = *spectator;
        other_player
            .into_iter()
            .chain([peer])
            .for_each(|player| self.tell_player(player, FromWatcher::Stop));
    }

    pub fn advance(&mut self, now: Micros) -> Option<AgreedMatch> {
        self.audience.advance(now);
        self.matchmaking.advance(now)
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        Micros::earliest([
            self.audience.next_deadline(),
            self.matchmaking.lobby.as_ref().and_then(Lobby::next_deadline),
        ])
    }

    /// Whether this player depends on others, so that a dead link should be noticed without a key.
    pub fn depends_on_others(&self) -> bool {
        self.matchmaking.lobby.is_some() || self.spectator.is_some()
    }

    /// Says what is on the screen, after every frame: a game that others might watch, or none.
    pub fn present(&mut self, game: Option<WatchableGame>, now: Micros) {
        let game = game.filter(|game| game.summary.watchers != WatchPolicy::Nobody);
        let summary = game.map(|game| game.summary);
        let before = std::mem::replace(&mut self.summary, summary);
        if before != summary {
            // Those who watched a match have no leave to watch what follows it.
            if before.map(|it| it.match_id) != summary.map(|it| it.match_id) {
                self.audience.dismiss();
            }
            self.status.game =
                game.filter(|it| !it.summary.is_over).map(|WatchableGame { summary, boards }| {
                    let opponent = boards
                        .player
                        .header()
                        .opponent
                        .as_ref()
                        .map(|name| format!("against {}", excerpt(name)));
                    ListedGame {
                        description: opponent.unwrap_or(summary.table.to_string()),
                        match_id: summary.match_id,
                    }
                });
        }
        if let Some(game) = game {
            self.audience.present(game.boards, now);
        }
    }

    /// What is to go to the hub. `wants_statuses` while the screen lists other players.
    pub fn take_requests(&mut self, wants_statuses: bool) -> impl Iterator<Item = Request> {
        let wants_statuses = wants_statuses || self.depends_on_others();
        let look = (std::mem::replace(&mut self.is_subscribed, wants_statuses) != wants_statuses)
            .then_some(Request::Subscribe(wants_statuses));
        self.status.lobby = self.matchmaking.lobby.as_ref().map(Lobby::id);
        let status = (self.status != self.sent_status).then(|| {
            self.sent_status = self.status.clone();
            Request::Status(if self.status == PlayerStatus::default() {
                Vec::new()
            } else {
                frame::encode(&self.status)
            })
        });
        let to_watchers = self.audience.outbox.drain(..).map(|WatcherMessage { to, message }| {
            OutgoingMessage { to, message: PeerMessage::ToWatcher(message) }
        });
        let messages = self.matchmaking.outbox.drain(..).chain(to_watchers);
        let sends = messages.map(|OutgoingMessage { to, message }| Request::Send {
            to,
            bytes: frame::encode(&message),
        });
        look.into_iter().chain(status).chain(self.requests.drain(..)).chain(sends)
    }
}

impl Person {
    fn enter(&self, peer: PeerId, matchmaking: &mut Matchmaking) {
        if let Some(lobby_id) = self.status.lobby.or((self.version != VERSION).then_some(0)) {
            matchmaking.meet(peer, &self.user, lobby_id, self.version);
        }
    }
}
