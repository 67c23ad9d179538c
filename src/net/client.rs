//! A game's view of its host: who is there, the lobby, its watchers, and what it watches itself.
//! It works the same whether the hub is in this process or at the far end of a link.

use super::audience::Watchers;
use super::audience::{Audience, Letter, Show};
use super::frame;
use super::spectator::{Spectator, Viewing};
use super::talk::{Caption, FromPlayer, FromWatcher, Talk};
use super::talk::{Card, ListedGame};
use super::waiting_room::{Pairing, Parcel, WaitingRoom};
use super::wire::{PeerId, Reply, Request, VERSION};
use crate::engine::{Game, Micros, Preset};
use crate::play::clock::Pause;
use crate::play::result::Table;
use crate::play::session::Session;
use crate::play::versus::Lobby;
use crate::text::excerpt;
use std::collections::BTreeMap;

/// More than any honest hub has.
const MOST_PEOPLE: usize = 1024;

pub struct Person {
    pub user: String,
    pub card: Card,
    version: u8,
}

/// All that a card is made from, which can be compared for every frame without allocating.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Offer {
    pub table: Table,
    pub match_id: Option<u32>,
    pub watchers: Watchers,
    /// Its watchers stay for the next, but it is no longer listed.
    pub is_over: bool,
}

/// The game that this player is playing.
#[derive(Clone, Copy)]
pub struct OnScreen<'a> {
    pub offer: Offer,
    pub show: Show<'a>,
}

impl<'a> OnScreen<'a> {
    pub fn solo(session: &'a Session, watchers: Watchers, pause: Option<Pause>) -> Self {
        let caption = Caption { is_paused: pause.is_some(), ..Caption::default() };
        Self {
            offer: Offer {
                table: Table::of(&session.header().setup),
                match_id: None,
                watchers,
                is_over: session.engine().outcome().is_some(),
            },
            show: Show { player: session, opponent: None, caption },
        }
    }
}

#[derive(Default)]
pub struct Client {
    pub people: BTreeMap<PeerId, Person>,
    pub room: WaitingRoom,
    pub audience: Audience,
    /// Boxed, so that only those who watch pay for its two boards.
    pub spectator: Option<Box<Spectator>>,
    offer: Option<Offer>,
    card: Card,
    /// What the hub was last told.
    sent_card: Card,
    is_looking: bool,
    requests: Vec<Request>,
}

impl Client {
    pub fn hear(&mut self, reply: Reply, now: Micros) {
        match reply {
            Reply::Peer { id, user, version, card } if self.people.len() < MOST_PEOPLE => {
                let card = frame::decode(&card).unwrap_or_default();
                let person = Person { user: excerpt(&user), card, version };
                person.enter(id, &mut self.room);
                self.people.insert(id, person);
            }
            Reply::Gone(peer) => {
                self.people.remove(&peer);
                self.room.lose(peer, None);
                self.audience.forget(peer, now);
                self.hear_player(peer, FromPlayer::End);
            }
            Reply::Data { from, bytes } => {
                let (Some(person), Ok(talk)) = (self.people.get(&from), frame::decode(&bytes))
                else {
                    return;
                };
                let watchers = self.offer.map_or(Watchers::Nobody, |offer| offer.watchers);
                match talk {
                    Talk::Versus(stays, bytes) => self.room.hear(from, stays, bytes, now),
                    Talk::Leave(stays) => self.room.lose(from, Some(stays)),
                    Talk::ToPlayer(message) => {
                        self.audience.hear(from, &person.user, message, watchers, now)
                    }
                    Talk::ToWatcher(message) => self.hear_player(from, message),
                }
            }
            _ => {}
        }
    }

    fn hear_player(&mut self, from: PeerId, message: FromPlayer) {
        let Some(spectator) = self.spectator.as_mut().filter(|it| it.peer == from) else { return };
        let wants_pong = message == FromPlayer::Ping;
        spectator.hear(message);
        if wants_pong && spectator.state == Viewing::Live {
            self.tell_player(from, FromWatcher::Pong);
        }
    }

    fn tell_player(&mut self, to: PeerId, message: FromWatcher) {
        self.requests.push(Request::Send { to, bytes: frame::encode(&Talk::ToPlayer(message)) });
    }

    /// The hub is gone. The next one is told everything afresh.
    pub fn lose_link(&mut self) {
        self.room.lose_link();
        self.audience = Audience::default();
        if let Some(spectator) = &mut self.spectator {
            spectator.hear(FromPlayer::Dropped);
        }
        self.people.clear();
        self.requests.clear();
        (self.sent_card, self.is_looking) = (Card::default(), false);
    }

    /// Starts to wait for an opponent, or for one user. `id` is random.
    pub fn join_lobby(&mut self, id: u64, wanted: Option<String>, preset: Preset) {
        self.room.leave_lobby();
        self.room.lobby = Some(Lobby::new(id, wanted, preset));
        self.people.iter().for_each(|(&peer, person)| person.enter(peer, &mut self.room));
    }

    pub fn waiting_users(&self) -> impl Iterator<Item = &str> + Clone {
        self.people.values().filter(|it| it.card.lobby.is_some()).map(|it| it.user.as_str())
    }

    /// The players whose games can be watched. Of the two in a match, only the first is given.
    pub fn players(&self) -> Vec<PeerId> {
        let is_first = |&peer: &PeerId| self.partner_of(peer).is_none_or(|partner| peer < partner);
        self.people
            .iter()
            .filter(|(_, it)| it.card.game.is_some())
            .map(|(&peer, _)| peer)
            .filter(is_first)
            .collect()
    }

    fn partner_of(&self, peer: PeerId) -> Option<PeerId> {
        let match_of = |peer: &PeerId| self.people.get(peer)?.card.game.as_ref()?.match_id;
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
            self.tell_player(partner, FromWatcher::Attend);
        }
    }

    pub fn stop_watching(&mut self) {
        let Some(spectator) = self.spectator.take() else { return };
        let Spectator { peer, attended, .. } = *spectator;
        attended
            .into_iter()
            .chain([peer])
            .for_each(|player| self.tell_player(player, FromWatcher::Stop));
    }

    pub fn advance(&mut self, now: Micros) -> Option<Pairing> {
        self.audience.advance(now);
        self.room.advance(now)
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        Micros::earliest([
            self.audience.next_deadline(),
            self.room.lobby.as_ref().and_then(Lobby::next_deadline),
        ])
    }

    /// Whether this player depends on others, so that a dead link should be noticed without a key.
    pub fn is_engaged(&self) -> bool {
        self.room.lobby.is_some() || self.spectator.is_some()
    }

    /// Says what is on the screen, after every frame: a game that others might watch, or none.
    pub fn present(&mut self, game: Option<OnScreen>, now: Micros) {
        let game = game.filter(|game| game.offer.watchers != Watchers::Nobody);
        let offer = game.map(|game| game.offer);
        let before = std::mem::replace(&mut self.offer, offer);
        if before != offer {
            // Those who watched a match have no leave to watch what follows it.
            if before.map(|it| it.match_id) != offer.map(|it| it.match_id) {
                self.audience.dismiss();
            }
            self.card.game = game.filter(|it| !it.offer.is_over).map(|OnScreen { offer, show }| {
                let opponent = show
                    .player
                    .header()
                    .opponent
                    .as_ref()
                    .map(|name| format!("against {}", excerpt(name)));
                ListedGame {
                    description: opponent.unwrap_or(offer.table.to_string()),
                    match_id: offer.match_id,
                }
            });
        }
        if let Some(game) = game {
            self.audience.present(game.show, now);
        }
    }

    /// What is to go to the hub. `wants_to_look` while the screen lists other players.
    pub fn take_requests(&mut self, wants_to_look: bool) -> impl Iterator<Item = Request> {
        let wants_to_look = wants_to_look || self.is_engaged();
        let look = (std::mem::replace(&mut self.is_looking, wants_to_look) != wants_to_look)
            .then_some(Request::Look(wants_to_look));
        self.card.lobby = self.room.lobby.as_ref().map(Lobby::id);
        let card = (self.card != self.sent_card).then(|| {
            self.sent_card = self.card.clone();
            Request::Card(if self.card == Card::default() {
                Vec::new()
            } else {
                frame::encode(&self.card)
            })
        });
        let letters = self
            .audience
            .outbox
            .drain(..)
            .map(|Letter { to, message }| Parcel { to, talk: Talk::ToWatcher(message) });
        let parcels = self.room.outbox.drain(..).chain(letters);
        let sends =
            parcels.map(|Parcel { to, talk }| Request::Send { to, bytes: frame::encode(&talk) });
        look.into_iter().chain(card).chain(self.requests.drain(..)).chain(sends)
    }
}

impl Person {
    fn enter(&self, peer: PeerId, room: &mut WaitingRoom) {
        if let Some(stay) = self.card.lobby.or((self.version != VERSION).then_some(0)) {
            room.meet(peer, &self.user, stay, self.version);
        }
    }
}
