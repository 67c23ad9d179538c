//! A game's side of its hub: its own listing, the listings of others, the calls that it makes, and
//! those who call it to watch or to invite. It works the same whether the hub is in this process or
//! on a remote host.

mod calls;
mod directory;

pub use calls::{CallEnd, Calls};
pub use directory::{Directory, Listed};

use super::audience::{Audience, WatchPolicy};
use super::feed::Broadcast;
use super::frame;
use super::invitations::Invitations;
use super::listing::{Listing, PlayerId, PlayerListing, Waiting};
use super::peer_message::{FromCaller, Invitation};
use super::protocol::{PeerId, Reply, Request};
use crate::engine::{Game, Micros};
use crate::play::clock::PauseReason;
use crate::play::result::TableId;
use crate::play::session::Session;
use crate::play::versus::Referee;
use crate::text::excerpt;

/// The facts that a game's listing is built from, which are cheap to compare on every frame.
#[derive(Clone, Copy, PartialEq, Eq)]
struct GameSummary {
    table: TableId,
    watchers: WatchPolicy,
    /// A game that is over is no longer listed, but its watchers stay for the player's next game.
    is_over: bool,
}

/// The game that runs in this program, as it is offered to watchers.
#[derive(Clone, Copy)]
pub struct WatchableGame<'a> {
    summary: GameSummary,
    broadcast: Broadcast<'a>,
}

impl<'a> WatchableGame<'a> {
    pub fn solo(session: &'a Session, watchers: WatchPolicy, pause: Option<PauseReason>) -> Self {
        let (table, is_over) =
            (TableId::of(&session.header().setup), session.engine().outcome().is_some());
        let boards = std::slice::from_ref(session);
        Self {
            summary: GameSummary { table, watchers, is_over },
            broadcast: Broadcast { boards, is_paused: pause.is_some(), ..Broadcast::default() },
        }
    }

    pub(crate) fn of_match(
        referee: &'a Referee,
        watchers: WatchPolicy,
        pause: Option<PauseReason>,
    ) -> Self {
        let (state, mut game) =
            (referee.state(), Self::solo(&referee.boards()[0], watchers, pause));
        game.summary.is_over = state.is_over();
        (game.broadcast.state, game.broadcast.boards) = (Some(state), referee.boards());
        game
    }

    fn description(self) -> String {
        let Some(state) = self.broadcast.state else { return self.summary.table.to_string() };
        match &state.players[1..] {
            [only] => format!("against {}", only.name),
            others => format!("against {} others", others.len()),
        }
    }
}

/// How soon a dead link to a remote host must be noticed, even if no key is pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LinkUse {
    /// Nothing on the screen depends on the link.
    #[default]
    None,
    /// The player is in a room that is waiting, which should wake nothing.
    InRoom,
    /// The player is in the lobby, or is watching.
    Browsing,
    /// The player has a seat in a match, and the others would be waiting for them.
    Competing,
}

#[derive(Default)]
pub struct Client {
    pub directory: Directory,
    pub calls: Calls,
    pub audience: Audience,
    pub invitations: Invitations,
    /// This is set while the player is listed as waiting for a match.
    pub waiting: Option<Waiting>,
    pub(crate) link_use: LinkUse,
    pub(super) id: PlayerId,
    summary: Option<GameSummary>,
    description: Option<String>,
    /// The listing that was last sent to the hub.
    published: Option<PlayerListing>,
    is_subscribed: bool,
}

impl Client {
    /// `id` must be random.
    pub fn new(id: PlayerId) -> Self {
        Self { id, ..Self::default() }
    }

    pub fn receive(&mut self, reply: Reply, now: Micros) {
        match reply {
            Reply::Listing { address, user, bytes } if self.is_subscribed => {
                self.directory.insert(address, &user, &bytes)
            }
            Reply::Subscribed => self.directory = Directory::default(),
            Reply::Unlisted(address) => self.directory.remove(address),
            Reply::Scanned if self.is_subscribed => self.directory.scans += 1,
            Reply::Called { id, user, bytes } => self.answer(id, &excerpt(&user), &bytes, now),
            Reply::Data { from: from @ PeerId::Dialled(_), bytes } => {
                self.calls.receive(from, &bytes)
            }
            Reply::Data { from, bytes } => match frame::decode::<Vec<_>>(&bytes).as_deref() {
                Ok(&[.., FromCaller::Pong(ping)]) if self.audience.has(from) => {
                    self.audience.receive_pong(from, ping)
                }
                _ => self.turn_away(from, now),
            },
            Reply::Gone(peer) => {
                self.calls.end(peer, CallEnd::Closed);
                self.forget_caller(peer, now);
            }
            Reply::Results { id, file } => self.calls.end(id, CallEnd::Results(file)),
            _ => {}
        }
    }

    /// Handles the first message of a game that has called this one.
    fn answer(&mut self, peer: PeerId, user: &str, bytes: &[u8], now: Micros) {
        let policy = self.summary.map_or(WatchPolicy::Nobody, |summary| summary.watchers);
        let is_taken = match frame::decode::<Vec<_>>(bytes).as_deref() {
            Ok([FromCaller::Watch]) => return self.audience.request(peer, user, policy, now),
            Ok([FromCaller::Invite(invitation)]) if self.link_use != LinkUse::Competing => {
                invitation.settings.is_valid()
                    && self.invitations.add(
                        peer,
                        user,
                        invitation.clone(),
                        self.waiting.is_some(),
                        now,
                    )
            }
            _ => false,
        };
        if !is_taken {
            self.turn_away(peer, now);
        }
    }

    fn turn_away(&mut self, peer: PeerId, now: Micros) {
        self.calls.requests.push(Request::Close(peer));
        self.forget_caller(peer, now);
    }

    fn forget_caller(&mut self, peer: PeerId, now: Micros) {
        self.audience.forget(peer, now);
        self.invitations.forget(peer);
    }

    pub fn accept_invitation(&mut self, peer: PeerId) -> Option<Invitation> {
        self.invitations.accept(peer).inspect(|_| self.calls.requests.push(Request::Close(peer)))
    }

    pub(super) fn decline_invitations(&mut self) {
        self.calls.requests.extend(self.invitations.clear().map(Request::Close));
    }

    /// Forgets all peers after the hub is lost. Our listing and subscription are sent to the next.
    pub fn lose_link(&mut self) {
        self.calls.lose_link();
        self.invitations.clear().for_each(drop);
        (self.audience, self.directory) = Default::default();
        (self.published, self.is_subscribed) = (None, false);
    }

    pub fn advance(&mut self, now: Micros) {
        self.audience.advance(now);
        self.invitations.advance(now);
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        Micros::earliest([self.audience.next_deadline(), self.invitations.next_deadline()])
    }

    pub(crate) fn link_use(&self) -> LinkUse {
        let is_in_lobby = self.waiting.is_some() && self.link_use == LinkUse::None;
        if is_in_lobby { LinkUse::Browsing } else { self.link_use }
    }

    /// Publishes the game that is on the screen, if any, for watchers. Call this after every frame.
    pub fn present(&mut self, game: Option<WatchableGame>, now: Micros) {
        let game = game.filter(|game| game.summary.watchers != WatchPolicy::Nobody);
        let summary = game.map(|game| game.summary);
        if std::mem::replace(&mut self.summary, summary) != summary {
            self.description =
                game.filter(|it| !it.summary.is_over).map(WatchableGame::description);
            if game.is_none() {
                self.audience.dismiss();
            }
        }
        game.inspect(|game| self.audience.present(&game.broadcast, now));
    }

    /// Drains the requests for the hub. Pass `wants_listings` while the screen lists other players.
    pub fn take_requests(&mut self, wants_listings: bool) -> impl Iterator<Item = Request> {
        let subscribe = (self.is_subscribed != wants_listings).then(|| {
            (self.is_subscribed, self.directory) = (wants_listings, Directory::default());
            Request::Subscribe(wants_listings)
        });
        let published = self.published.as_ref().map_or((None, &None), |it| (it.waiting, &it.game));
        let publish = (published != (self.waiting, &self.description)).then(|| {
            let listing = PlayerListing {
                id: self.id,
                waiting: self.waiting,
                game: self.description.clone(),
            };
            self.published = Some(listing).filter(|it| it.waiting.is_some() || it.game.is_some());
            Request::Publish(self.published.clone().map(|it| Listing::Player(it).encode()))
        });
        let to_watchers = self.audience.outbox.drain(..).flat_map(|batch| batch.into_requests());
        subscribe.into_iter().chain(publish).chain(self.calls.requests.drain(..)).chain(to_watchers)
    }
}
