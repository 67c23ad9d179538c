//! Lists unfinished games for the menu, without playing their logs or keeping their files open.

use super::games::{GamesFolder, LoadError, read_log};
use super::lease::{LeaseChange, UseByOtherLogins};
use super::log_file::LogFile;
use crate::engine::Setup;
use crate::play::log::LogEntry;
use crate::play::result::GameCategory;

pub(crate) struct UnfinishedGame {
    pub(crate) name: String,
    pub(crate) setup: Setup,
    pub(crate) kind: GameCategory,
    pub(crate) other_logins: UseByOtherLogins,
}

#[derive(Default)]
pub(crate) struct UnfinishedList {
    /// The games, most recently played first, except that those paused in another login come last.
    pub(crate) games: Vec<UnfinishedGame>,
    /// The file names of the logs that could not be read.
    pub(crate) unreadable: Vec<String>,
}

/// Lists the unfinished games, except any that a login is playing at this moment.
pub(crate) fn list(games: &GamesFolder) -> UnfinishedList {
    let mut listing = UnfinishedList::default();
    for name in games.unfinished() {
        match inspect(games, &name) {
            Ok(game) => listing.games.extend(game),
            Err(_) => listing.unreadable.push(name),
        }
    }
    listing.games.sort_by_key(|game| game.other_logins == UseByOtherLogins::Paused);
    listing
}

/// Returns the most recently played unfinished game of this kind that no login has open.
pub(crate) fn last_of_kind(games: &GamesFolder, kind: GameCategory) -> Option<UnfinishedGame> {
    let mut all = games.unfinished().into_iter().filter_map(|name| inspect(games, &name).ok()?);
    all.find(|game| game.kind == kind && game.other_logins == UseByOtherLogins::Closed)
}

fn inspect(games: &GamesFolder, name: &str) -> Result<Option<UnfinishedGame>, LoadError> {
    let mut file = LogFile::open(games.clone(), name.into())?;
    let other_logins = file.other_logins();
    if file.change_lease(LeaseChange::Inspect).is_err() {
        return Ok(None);
    }
    let log = read_log(&file.path())?;
    let mut kind = GameCategory::of(&log.header.setup);
    kind.is_practice =
        kind.is_practice || log.records().any(|record| record.entry == LogEntry::Hint);
    Ok(Some(UnfinishedGame { name: name.into(), setup: log.header.setup, kind, other_logins }))
}
