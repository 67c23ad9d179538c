//! The games and rooms that are listed on the host, as far as this game knows them.

use crate::net::listing::{Listing, PlayerListing, RoomListing, Waiting};
use crate::net::protocol::{Address, MAX_LISTINGS};
use crate::net::room_state::{RoomIdentity, RoomName};
use crate::play::versus::Strength;
use crate::text::excerpt;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Listed<'a, T> {
    pub address: Address,
    /// The user who runs the game or the room.
    pub user: &'a str,
    pub listing: &'a T,
}

struct Entry {
    user: String,
    /// A program of another version has a listing that cannot be read.
    listing: Option<Listing>,
}

#[derive(Default)]
pub struct Directory {
    entries: BTreeMap<Address, Entry>,
    /// The number of times that the host's listings have been read. It is 0 while they are unknown.
    pub(crate) scans: u32,
}

impl Directory {
    pub(super) fn insert(&mut self, address: Address, user: &str, bytes: &[u8]) {
        if self.entries.len() < MAX_LISTINGS || self.entries.contains_key(&address) {
            self.entries
                .insert(address, Entry { user: excerpt(user), listing: Listing::decode(bytes) });
        }
    }

    pub(super) fn remove(&mut self, address: Address) {
        self.entries.remove(&address);
    }

    pub fn players(&self) -> impl Iterator<Item = Listed<'_, PlayerListing>> + Clone {
        self.entries.iter().filter_map(|(&address, entry)| match &entry.listing {
            Some(Listing::Player(listing)) => Some(Listed { address, user: &entry.user, listing }),
            _ => None,
        })
    }

    pub fn rooms(&self) -> impl Iterator<Item = Listed<'_, RoomListing>> + Clone {
        self.entries.iter().filter_map(|(&address, entry)| match &entry.listing {
            Some(Listing::Room(listing)) => Some(Listed { address, user: &entry.user, listing }),
            _ => None,
        })
    }

    pub(crate) fn users_of_other_versions(&self) -> impl Iterator<Item = &str> {
        self.entries.values().filter(|it| it.listing.is_none()).map(|it| it.user.as_str())
    }

    pub(crate) fn rooms_named(&self, name: &RoomName) -> impl Iterator<Item = RoomIdentity> {
        let rooms = self
            .rooms()
            .filter(|it| it.listing.name.as_ref().is_some_and(|it| it.is_same_as(name)));
        rooms.map(|it| RoomIdentity { opened_at: it.listing.opened_at, address: it.address })
    }

    /// Returns the people who would play a newcomer: those in the lobby, and in rooms between matches.
    pub(crate) fn waiting_users(&self) -> impl Iterator<Item = &str> + Clone {
        let players = self.players().filter(|it| it.listing.waiting.is_some());
        let rooms = self.rooms().filter(|it| it.listing.current_match.is_none());
        let in_rooms = rooms.flat_map(|it| &it.listing.seated).map(String::as_str);
        players.map(|it| it.user).chain(in_rooms.filter(|name| !Strength::is_name_of_bot(name)))
    }

    /// Returns how many solo games and matches can be watched.
    pub(crate) fn games_in_progress(&self) -> usize {
        self.players().filter(|it| it.listing.game.is_some()).count()
            + self.rooms().filter(|it| it.listing.current_match.is_some()).count()
    }
}

impl PlayerListing {
    /// Returns a few words that say what the player is doing.
    pub(crate) fn activity(&self) -> String {
        match (self.waiting, &self.game) {
            (Some(Waiting::ForAnyone), _) => "is waiting".into(),
            (Some(Waiting::ForCertainUsers), _) => "waits for someone else".into(),
            (None, game) => format!("plays {}", excerpt(game.as_deref().unwrap_or("alone"))),
        }
    }
}
