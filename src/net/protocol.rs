//! The messages between a game and its hub. Any change here needs a new [`VERSION`].

use crate::play::score_report::ScoreStatus;
use crate::play::versus::Message;
use serde::{Deserialize, Serialize};

pub const VERSION: u8 = Message::VERSION;
/// In every protocol version, each side of an ssh connection first sends these bytes and a version
/// byte.
pub(crate) const GREETING: &[u8] = b"\0tetrominotris\0";

/// The number by which one hub identifies another game on the same host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PeerId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Publishes this player's encoded `PlayerStatus` to the other players. It is empty if there is
    /// nothing to tell.
    Status(Vec<u8>),
    /// Turns on or off the reports of changes in other players' statuses.
    Subscribe(bool),
    Send {
        to: PeerId,
        bytes: Vec<u8>,
    },
    /// One part of the game log that belongs to the next query.
    Part(Vec<u8>),
    Ask(Query),
    Ping,
    Pong,
}

/// A question for the host about its high scores. The host answers queries in order, each with any
/// number of `Reply::Part` messages and one `Reply::Done`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// Asks for the rows of the chosen tables, which come as lines of a score file.
    Tables(TableChoice),
    /// Asks for the log of the high score with this game id.
    Replay(u64),
    /// Enters the uploaded game in its table, and asks for that table. If no initials are given,
    /// the host uses the player's last ones.
    Enter {
        initials: Option<String>,
        /// When the game ended, in seconds since 1970 by the host's clock.
        ended_at: i64,
    },
}

/// Which tables a client asks for. Each string is a table's name, as its heading shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableChoice {
    Only(String),
    /// The named table, and every other table that is not hidden for having an unusual board size.
    ListedAnd(String),
    All,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Welcome(Welcome),
    /// Another player has appeared, or their status has changed. This comes before any data from
    /// them.
    Peer {
        id: PeerId,
        user: String,
        version: u8,
        status: Vec<u8>,
    },
    Gone(PeerId),
    Data {
        from: PeerId,
        bytes: Vec<u8>,
    },
    Part(Vec<u8>),
    /// Ends the answer to a query. A query that enters no score gets `Done`, `Refused` or `Failed`.
    Done(ScoreStatus),
    Ping,
    /// Answers a ping. The host also sends one for each uploaded part, to show that a long upload
    /// is moving.
    Pong,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub login: String,
    pub unix_time: i64,
    /// The number of places in each of the host's high-score tables.
    pub places: u8,
}
