//! What a game or a room publishes about itself, for the menus and lobbies of the host.

use super::frame;
use super::room_state::RoomName;
use crate::play::versus::{MatchId, MatchSettings, SeatIndex};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listing {
    Player(PlayerListing),
    Room(RoomListing),
}

/// The random number that identifies one run of the game, even across a change of hub.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// Whom a player is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Waiting {
    ForAnyone,
    ForCertainUsers,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerListing {
    pub id: PlayerId,
    pub waiting: Option<Waiting>,
    /// A description of the player's game, if they are playing one that can be watched.
    pub game: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomListing {
    pub name: Option<RoomName>,
    /// When the room was opened, in microseconds since 1970.
    pub opened_at: u64,
    pub settings: MatchSettings,
    /// The names of those who have a seat.
    pub seated: Vec<String>,
    pub current_match: Option<ListedMatch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedMatch {
    pub id: MatchId,
    /// The seats that their players could take again from another login.
    pub missing: Vec<SeatIndex>,
}

impl Listing {
    pub fn encode(&self) -> Vec<u8> {
        frame::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        frame::decode(bytes).ok()
    }
}
