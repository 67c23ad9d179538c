//! The seats that the player has taken in matches whose end they have yet to record. Each is a small
//! file, so that a later run of the game can take the seat again or ask for the result.

use super::games::GamesFolder;
use super::{checksummed_line, files};
use crate::net::protocol::Address;
use crate::net::room_state::Token;
use crate::net::room_visit::HeldSeat;
use crate::play::fields::{self, Fields};
use crate::play::log::GameId;
use crate::play::versus::{MatchId, SeatIndex, Ticket};
use std::fs;
use std::io;
use std::path::PathBuf;

/// Only this many files are read, which is far more than a player can have in earnest.
const MAX_SEATS_READ: usize = 64;

struct StoredSeat {
    /// The name of the host and the lobby where the room is.
    place: String,
    seat: HeldSeat,
}

fn folder(games: &GamesFolder) -> PathBuf {
    games.state_folder().join("seats")
}

fn path(games: &GamesFolder, ticket: Ticket) -> PathBuf {
    folder(games).join(format!("{:016x}-{}", ticket.match_id.0, ticket.seat.0))
}

pub fn add(
    games: &GamesFolder,
    place: &str,
    HeldSeat { room, token, ticket }: HeldSeat,
) -> io::Result<()> {
    let line = format!(
        "place={}\troom={}\tuser={}\tprocess={}\ttoken={}\tmatch={}\tseat={}\tlog={}",
        fields::sanitize(place),
        room.random,
        room.user,
        room.process,
        token.0,
        ticket.match_id.0,
        ticket.seat.0,
        ticket.first_log
    );
    files::replace(&path(games, ticket), checksummed_line::encode(&line).as_bytes())
}

fn parse(mut fields: Fields) -> Option<StoredSeat> {
    let place = fields.parsed("place")?;
    let room = Address {
        random: fields.parsed("room")?,
        user: fields.parsed("user")?,
        process: fields.parsed("process")?,
    };
    let token = Token(fields.parsed("token")?);
    let (match_id, seat) = (MatchId(fields.parsed("match")?), SeatIndex(fields.parsed("seat")?));
    let ticket = Ticket { match_id, seat, first_log: fields.parsed("log")? };
    Some(StoredSeat { place, seat: HeldSeat { room, token, ticket } })
}

fn read_all(games: &GamesFolder) -> impl Iterator<Item = StoredSeat> {
    let entries = fs::read_dir(folder(games)).into_iter().flatten().flatten().take(MAX_SEATS_READ);
    entries.flat_map(|entry| checksummed_line::read_file(&entry.path(), parse))
}

pub fn list(games: &GamesFolder, place: &str) -> Vec<HeldSeat> {
    read_all(games).filter(|it| it.place == fields::sanitize(place)).map(|it| it.seat).collect()
}

pub(crate) fn has(games: &GamesFolder, ticket: Ticket) -> bool {
    path(games, ticket).exists()
}

pub(crate) fn remove(games: &GamesFolder, ticket: Ticket) {
    drop(fs::remove_file(path(games, ticket)));
}

/// Whether a log is of a round that may still be under way, and so must not be ended yet.
pub(crate) fn has_round(games: &GamesFolder, log: GameId) -> bool {
    read_all(games).any(|it| it.seat.ticket.round_of(log).is_some())
}
