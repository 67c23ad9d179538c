//! What two players' games say to each other. The hubs carry it without reading it.

use serde::{Deserialize, Serialize};

/// Two stays in the lobby. They keep messages for an earlier stay from reaching a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyIds {
    pub sender: u64,
    pub receiver: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PeerMessage {
    /// Bytes of the versus protocol, for the lobby and then for the match.
    Versus(LobbyIds, Vec<u8>),
    Leave(LobbyIds),
    ToPlayer(FromWatcher),
    ToWatcher(FromPlayer),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromWatcher {
    Watch,
    /// The sender watches this match through its other player, and need only be named.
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
    /// The player is being asked.
    Asking,
    Refused,
    /// Part of the start of a new game's log.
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
    /// The watcher did not keep up.
    Dropped,
}

/// What a watcher is shown beside the boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WatchInfo {
    pub is_paused: bool,
    /// Of a match, by [`Side`].
    pub rounds_won: [u32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerStatus {
    /// While they wait for an opponent: the id of that stay in the lobby.
    pub lobby: Option<u64>,
    pub game: Option<ListedGame>,
}

/// A game that others can ask to watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedGame {
    pub description: String,
    /// The same on the cards of both players of a match.
    pub match_id: Option<u32>,
}
