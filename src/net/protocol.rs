//! What a game and its hub say to each other. Any change here needs a new [`VERSION`].

use crate::play::score_report::ScoreStatus;
use crate::play::versus::Message;
use serde::{Deserialize, Serialize};

pub const VERSION: u8 = Message::VERSION;
/// Over ssh each side begins with this and a byte for its version, in every version.
pub const GREETING: &[u8] = b"\0tetrominotris\0";

/// Another program on the host, as one hub numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PeerId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// What others should know of this player. It is empty when there is nothing.
    Status(Vec<u8>),
    /// Whether to be told of changes to the cards of others.
    Subscribe(bool),
    Send {
        to: PeerId,
        bytes: Vec<u8>,
    },
    /// Some of the log that the next query is about.
    Part(Vec<u8>),
    Ask(Query),
    Ping,
    Pong,
}

/// Each gets some parts and a completion, in the order in which they were asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// Asks for the rows of the chosen tables, which come as lines of a score file.
    Tables(TableChoice),
    /// The log of the record with this id.
    Replay(u64),
    /// Enters a game, and answers with its table. With no initials, the host picks them.
    Enter {
        initials: Option<String>,
        /// In seconds since 1970, by the host's clock.
        ended_at: i64,
    },
}

/// Which tables a client asks for. Each string is a table's name, as its heading shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableChoice {
    Only(String),
    /// The named table, and all others that are not left out of lists for their board size.
    ListedAnd(String),
    All,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Welcome(Welcome),
    /// Someone is here, or their card has changed. It comes before any of their data.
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
    /// It also follows each part that the client sends, to show that a long upload is moving.
    Pong,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub login: String,
    pub unix_time: i64,
    /// In each table.
    pub places: u8,
}
