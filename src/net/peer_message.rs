//! The messages between a game that calls, and the room or the game that it has called. They travel
//! in batches, which the hubs relay without decoding them.

use super::listing::PlayerId;
use super::room_state::{RoomIdentity, RoomKey, RoomName, RoomState, Token, VisitId};
use crate::engine::Micros;
use crate::play::board_stream::{BoardUpdate, Records};
use crate::play::log::GameId;
use crate::play::versus::{
    AttackState, MatchId, MatchSettings, MatchState, MemberId, Report, SeatIndex, Strength,
};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromCaller {
    Watch,
    Pong(Ping),
    /// An invitation stands for as long as the connection that carried it is open.
    Invite(Invitation),
    /// Sets up a room that the caller has just started.
    Open(RoomPlan),
    Join {
        token: Token,
        visit: VisitId,
        key: Option<RoomKey>,
    },
    Ready(bool),
    Choose(MatchSettings),
    AddBot(Strength),
    Remove(MemberId),
    Board {
        round: GameId,
        records: Records,
    },
    Report(Report),
    /// The caller has stored the result of this match, so the room need not keep it for them.
    Recorded(MatchId),
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToCaller {
    /// The player is being asked whether to allow this watcher.
    Asking,
    Admitted(Admission),
    Room(RoomState),
    /// The state of the match whose boards follow, or None if a solo game's board follows.
    Match(Option<MatchState>),
    /// Whether the player has paused a game that runs in their own program.
    Paused(bool),
    Board {
        seat: SeatIndex,
        update: BoardUpdate,
    },
    Attacks(RoundAttacks),
    Ping(Ping),
    End(EndReason),
}

/// A ping is answered by sending it back, so its sender need not remember it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ping {
    pub sent_at: Micros,
    /// The number of bytes that were sent before it.
    pub bytes_sent: u64,
}

/// Why a caller is sent nothing more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EndReason {
    Refused,
    Full,
    /// The room's opener has removed the caller.
    Removed,
    /// Another login has taken the caller's seat with the same token.
    Replaced,
    /// The caller fell too far behind.
    TooSlow,
    /// The player has stopped playing, or the room has closed.
    Closed,
    /// The caller uses this when what it receives could not come from a real game.
    Malformed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomPlan {
    pub name: Option<RoomName>,
    pub settings: MatchSettings,
    pub bots: Vec<Strength>,
}

/// What a room tells a person who has joined it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Admission {
    pub member: MemberId,
    pub room: RoomIdentity,
    pub key: RoomKey,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub from: PlayerId,
    pub room: RoomIdentity,
    pub key: RoomKey,
    pub name: Option<RoomName>,
    pub settings: MatchSettings,
    /// If the sender is gathering certain users for a first match, the seats that it will have.
    pub planned_seats: Option<u8>,
}

impl Invitation {
    /// Players who invite each other at once all go to the room whose invitation sorts first. That
    /// is the one with the most seats, so that nobody is left out, and then the oldest.
    pub(super) fn precedence(&self) -> Option<impl Ord + use<>> {
        Some((Reverse(self.planned_seats?), self.room))
    }
}

/// What the referee says about attacks on the receiver's board in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundAttacks {
    pub round: GameId,
    pub attacks: AttackState,
}
