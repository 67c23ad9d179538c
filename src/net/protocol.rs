//! The messages between a game or a room and its hub. Any change here needs a new [`VERSION`].

use super::frame;
use crate::play::hidden_tables::TableList;
use crate::play::result::TableId;
use crate::play::score_report::ScoreStatus;
use crate::play::standings::{NewsQuery, StandingsQuery};
use crate::play::versus::{EndedMatch, MatchId, MatchResult};

use serde::{Deserialize, Serialize};

pub const VERSION: u8 = 5;
/// In every protocol version, each side of an ssh connection first sends these bytes and a version
/// byte.
pub(crate) const GREETING: &[u8] = b"\0tetrominotris\0";

/// A hub reports no more listings than this.
pub(crate) const MAX_LISTINGS: usize = 600;
pub(crate) const MAX_LISTING_BYTES: usize = 1536;

/// Where a game or a room can be called. A hub turns this into the name of a socket, so a client can
/// reach only the sockets of this game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address {
    /// This part is random, so that nobody can take the socket's name first.
    pub random: u64,
    /// The id of the user who runs it. Files at this address that belong to others are ignored.
    pub user: u32,
    /// The process id tells whether the socket's owner has died.
    pub process: u32,
}

/// One of a hub's connections. The game numbers those that it dials, and the hub numbers those that
/// it accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PeerId {
    Dialled(u32),
    Accepted(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Publishes an encoded `Listing`, or withdraws it. A game that has none cannot be called.
    Publish(Option<Vec<u8>>),
    /// Turns on or off the reports of the other listings on the host.
    Subscribe(bool),
    Connect {
        id: PeerId,
        to: Address,
    },
    /// Starts the process of a new room, and connects to it.
    StartRoom(PeerId),
    /// Asks whether a room is open, and for the entry of one match in its results file, which can
    /// outlive the room.
    ReadResults {
        id: PeerId,
        room: Address,
        wanted: Option<MatchId>,
    },
    Send {
        to: PeerId,
        bytes: Vec<u8>,
    },
    Close(PeerId),
    /// One part of the game log that belongs to the next query.
    Part(Vec<u8>),
    Ask(Query),
    Ping,
    Pong,
}

impl Request {
    /// Returns the answer on a machine where no hub could be opened, for a request that needs one.
    pub(crate) fn reply_without_hub(&self) -> Option<Reply> {
        match *self {
            Self::Connect { id, .. } | Self::StartRoom(id) => Some(Reply::Gone(id)),
            Self::Subscribe(true) => Some(Reply::Scanned),
            // Nothing is known about the room, so its match must not be taken for void.
            Self::ReadResults { id, .. } => Some(Reply::Results {
                id,
                file: ResultsFile { is_room_open: true, bytes: Vec::new() },
            }),
            _ => None,
        }
    }
}

/// A question for the host about its high scores. The host answers queries in order, each with any
/// number of `Reply::Part` messages and one `Reply::Done`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// Asks for the rows of the chosen tables, which come as [`TableRows`].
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
    /// Asks for a list of `StandingsPage`.
    Standings(StandingsQuery),
    /// Asks for the `News`, which is None if there is nobody else to have news of.
    News(NewsQuery),
    /// Takes the player out of the standings and the ladder, or puts them back.
    SetUnlisted(bool),
}

/// Which tables a client asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableChoice {
    Only(TableId),
    /// The rows of this table, and the ids of all that are not hidden for their board size.
    WithList(TableId),
    All,
}

impl TableChoice {
    /// Returns the day of the oldest daily table whose rows are needed.
    pub(crate) fn first_day(self) -> u32 {
        match self {
            Self::Only(table) | Self::WithList(table) => table.last_day(),
            Self::All => 0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRows {
    /// The rows, as lines of a score file.
    pub lines: String,
    /// This is None unless the client has asked for it.
    pub list: Option<TableList>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Welcome(Welcome),
    /// A subscription has begun, so every listing will be reported anew.
    Subscribed,
    /// A listing has appeared or changed. `user` is the person whose hub published it.
    Listing {
        address: Address,
        user: String,
        bytes: Vec<u8>,
    },
    Unlisted(Address),
    /// All the changes that one reading of the listings found have been reported.
    Scanned,
    /// The first message from a hub that has called this one.
    Called {
        id: PeerId,
        user: String,
        bytes: Vec<u8>,
    },
    Results {
        id: PeerId,
        file: ResultsFile,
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
    /// The name that the player has on the host.
    pub person: String,
    pub unix_time: i64,
    /// The number of places in each of the host's high-score tables.
    pub places: u8,
}

/// The results that a room has kept for the seats that missed them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultsFile {
    pub is_room_open: bool,
    pub bytes: Vec<u8>,
}

impl ResultsFile {
    /// This holds the results of several hundred matches of eight.
    pub(crate) const MAX_BYTES: usize = 512 << 10;

    /// Cuts the file down to the entry of one match, so that it fits in a message.
    pub fn only(self, wanted: Option<MatchId>) -> Self {
        let entry = wanted.and_then(|id| self.end_of(id)).map(|it| frame::encode(&vec![it]));
        Self { bytes: entry.filter(|it| it.len() <= frame::PART_BYTES).unwrap_or_default(), ..self }
    }

    /// Returns how a match ended, unless it may still be under way. A room that has closed without
    /// leaving a result has told nobody of one, so the match is then void.
    pub fn end_of(&self, id: MatchId) -> Option<EndedMatch> {
        let matches: Vec<EndedMatch> = frame::decode(&self.bytes).unwrap_or_default();
        let is_wanted =
            |it: &EndedMatch| it.id == id && it.result.as_ref().is_none_or(MatchResult::is_valid);
        matches
            .into_iter()
            .find(is_wanted)
            .or((!self.is_room_open).then_some(EndedMatch { id, result: None }))
    }
}
