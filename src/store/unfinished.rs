//! What the menu needs to know of each unfinished game. None is played through, and none stays open.

use super::games::{Games, read_log};
use super::lease::{Elsewhere, LeaseChange};
use super::log_file::LogFile;
use crate::engine::Setup;
use crate::play::log::Entry;
use crate::play::result::GameKind;

pub struct Unfinished {
    pub name: String,
    pub setup: Setup,
    pub kind: GameKind,
    pub elsewhere: Elsewhere,
}

#[derive(Default)]
pub struct UnfinishedList {
    /// Last played first, and those on another login's screen last.
    pub games: Vec<Unfinished>,
    /// The names of those that could not be read.
    pub unreadable: Vec<String>,
}

/// A game that is being played at this moment is left out.
pub fn list(games: &Games) -> UnfinishedList {
    let mut listing = UnfinishedList::default();
    for name in games.unfinished() {
        match inspect(games, &name) {
            Ok(game) => listing.games.extend(game),
            Err(Unreadable) => listing.unreadable.push(name),
        }
    }
    listing.games.sort_by_key(|game| game.elsewhere == Elsewhere::Paused);
    listing
}

/// The game of this kind that was played last, if no login has it open.
pub fn last_of_kind(games: &Games, kind: GameKind) -> Option<Unfinished> {
    let mut all = games.unfinished().into_iter().filter_map(|name| inspect(games, &name).ok()?);
    all.find(|game| game.kind == kind && game.elsewhere == Elsewhere::Closed)
}

struct Unreadable;

fn inspect(games: &Games, name: &str) -> Result<Option<Unfinished>, Unreadable> {
    let mut file = LogFile::open(games.clone(), name.into()).or(Err(Unreadable))?;
    let elsewhere = file.elsewhere();
    if file.change_lease(LeaseChange::Inspect).is_err() {
        return Ok(None);
    }
    let log = read_log(&file.path()).or(Err(Unreadable))?;
    let mut kind = GameKind::of(&log.header.setup);
    kind.is_practice = kind.is_practice || log.records().any(|record| record.entry == Entry::Hint);
    Ok(Some(Unfinished { name: name.into(), setup: log.header.setup, kind, elsewhere }))
}
