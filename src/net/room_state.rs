//! What a room tells everyone in it about itself.

use super::protocol::Address;
use crate::play::versus::{MAX_SEATS, MatchSettings, MemberId, Strength};
use crate::text::one_column;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A room holds this many people and bots. Those beyond the first eight wait for a seat.
pub(super) const MAX_MEMBERS: usize = 2 * MAX_SEATS;

/// The name of a room that anyone may join. Names that differ only in letter case are the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomName(String);

impl RoomName {
    pub(crate) const MAX_CHARS: usize = 20;

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }
}

impl TryFrom<String> for RoomName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_valid = (1..=Self::MAX_CHARS).contains(&name.chars().count())
            && name.chars().all(|ch| one_column(ch) == ch);
        if is_valid { Ok(Self(name)) } else { Err("not a room's name") }
    }
}

impl fmt::Display for RoomName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The secret that lets an invited player into a room that has no name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomKey(pub u64);

/// The secret with which a player gets their place in a room back after losing the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub u64);

/// Tells apart the runs of the game that use one token. The run that joined last has the seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VisitId(pub u64);

/// When two rooms are opened for one purpose at once, everyone moves to the one that sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoomIdentity {
    /// When the room was opened, in microseconds since 1970 by the host's clock.
    pub opened_at: u64,
    pub address: Address,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    pub bot: Option<Strength>,
    pub is_ready: bool,
    /// The matches that this member has won in this room.
    pub wins: u32,
}

/// The people who watch without waiting for a seat. Only the first few are named.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Watchers {
    pub names: Vec<String>,
    pub count: usize,
}

impl Watchers {
    pub(crate) fn of<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        const MAX_NAMES: usize = 3;
        Self {
            count: names.clone().count(),
            names: names.take(MAX_NAMES).map(Into::into).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
    /// A room with no name is for those who are invited.
    pub name: Option<RoomName>,
    pub settings: MatchSettings,
    /// The members, in the order in which they came.
    pub members: Vec<Member>,
    pub watchers: Watchers,
}

impl RoomState {
    /// Returns the person who chooses the rules, which is whoever has been here the longest.
    pub fn opener(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.bot.is_none())
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Returns the members who have a seat in the next match.
    pub fn seated(&self) -> &[Member] {
        &self.members[..self.members.len().min(MAX_SEATS)]
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.settings.is_valid() && self.members.len() <= MAX_MEMBERS
    }
}
