//! The messages that two players' games exchange. The hubs relay them without decoding them.

use super::frame;
use super::protocol::{PeerId, Request};
use serde::{Deserialize, Serialize};

/// The random ids that both players got on joining the lobby. A player gets a new id on each visit,
/// so a message for an earlier visit is not mistaken for a current one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyIds {
    pub sender: u64,
    pub receiver: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PeerMessage {
    /// Bytes of the versus protocol, which is used first in the lobby and then in the match.
    Versus(LobbyIds, Vec<u8>),
    Leave(LobbyIds),
    ToPlayer(FromWatcher),
    ToWatcher(FromPlayer),
}

impl PeerMessage {
    pub(crate) fn addressed_to(&self, peer: PeerId) -> Request {
        Request::Send { to: peer, bytes: frame::encode(self) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromWatcher {
    Watch,
    /// The sender watches through the opponent, so it is listed as a watcher but is sent no boards.
    WatchViaOpponent,
    Stop,
    Pong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Player,
    Opponent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromPlayer {
    /// The player is being asked whether to allow this watcher.
    Asking,
    Refused,
    /// One part of the beginning of a new game's log, which holds the game's setup.
    Setup {
        side: Side,
        bytes: Vec<u8>,
        is_last: bool,
    },
    Records {
        side: Side,
        bytes: Vec<u8>,
        is_up_to_date: bool,
    },
    Info(WatchInfo),
    Ping,
    /// The player has stopped playing.
    End,
    /// The watcher was disconnected because it fell too far behind.
    Dropped,
}

/// The details that a watcher sees beside the boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WatchInfo {
    pub(crate) is_paused: bool,
    /// The number of rounds that each player of a match has won, indexed by [`Side`].
    pub(crate) rounds_won: [u32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerStatus {
    /// The player's lobby id while they wait for an opponent, and otherwise None.
    pub lobby: Option<u64>,
    pub game: Option<ListedGame>,
}

/// A game that others can ask to watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedGame {
    pub(crate) description: String,
    /// An id that both players of a match publish, or None for a solo game.
    pub(crate) match_id: Option<u32>,
}
