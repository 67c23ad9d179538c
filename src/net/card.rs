//! What a player shows to everyone else on the host.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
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
