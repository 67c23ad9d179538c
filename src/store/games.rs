//! The folders that hold the player's game logs.
//!
//! ```text
//! games/NAME.ttr        a log
//! games/NAME.opponent   for a round of a match, the log of the first other board
//! games/NAME.opponent2  the log of the second other board, and so on
//! unfinished/NAME.ttr   an empty marker, so that start-up need not look through every game
//! ```

use super::files;
use crate::play::log::{self, GameId, GameLog, Header, LogError};
use crate::play::versus::MAX_SEATS;
use std::fmt;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use time::OffsetDateTime;

const EXTENSION: &str = ".ttr";

#[derive(Debug)]
pub enum LoadError {
    Unreadable(io::Error),
    Log(LogError),
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl From<LogError> for LoadError {
    fn from(error: LogError) -> Self {
        Self::Log(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(error) => f.write_str(&files::error_message(error)),
            Self::Log(error) => error.fmt(f),
        }
    }
}

pub(crate) fn read_log(path: &Path) -> Result<GameLog, LoadError> {
    Ok(GameLog::decode(files::read_at_most(&File::open(path)?, log::MAX_BYTES)?)?)
}

#[derive(Clone, Debug)]
pub struct GamesFolder {
    state_folder: PathBuf,
}

impl GamesFolder {
    pub fn new(state_folder: PathBuf) -> Self {
        Self { state_folder }
    }

    pub(crate) fn state_folder(&self) -> &Path {
        &self.state_folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.state_folder.join("games").join(name)
    }

    pub(super) fn marker(&self, name: &str) -> PathBuf {
        self.state_folder.join("unfinished").join(name)
    }

    /// Returns the file name of every game log.
    pub fn names(&self) -> Vec<String> {
        logs_in(&self.path("")).collect()
    }

    /// Returns the log of the game with this id, unless it has been deleted or is unreadable.
    pub(crate) fn find(&self, id: GameId) -> Option<GameLog> {
        self.logs_with(id).next().map(|(_, log)| log)
    }

    fn logs_with(&self, id: GameId) -> impl Iterator<Item = (String, GameLog)> {
        let ending = name_ending(id);
        let names = self.names().into_iter().filter(move |name| name.ends_with(&ending));
        let logs = names.filter_map(|name| read_log(&self.path(&name)).ok().map(|log| (name, log)));
        logs.filter(move |(_, log)| log.header.id == id)
    }

    /// Deletes the game with this id, whether or not it is finished.
    pub(crate) fn delete(&self, id: GameId) {
        for (name, _) in self.logs_with(id) {
            delete_log(self.path(&name));
            self.unmark(&name);
        }
    }

    /// Returns the file names of the games that are marked as unfinished, in no particular order.
    pub(crate) fn marked(&self) -> impl Iterator<Item = String> + use<> {
        logs_in(&self.marker(""))
    }

    /// Returns the file names of the games that are marked as unfinished, last played first.
    pub(crate) fn unfinished(&self) -> Vec<String> {
        let mut names: Vec<String> = self.marked().collect();
        let played = |name: &String| self.path(name).metadata().and_then(|it| it.modified()).ok();
        names.sort_by_cached_key(|name| std::cmp::Reverse((played(name), name.clone())));
        names
    }

    pub(crate) fn mark_unfinished(&self, name: &str) -> io::Result<File> {
        let path = self.marker(name);
        files::make_parents(&path)?;
        files::private_options().read(true).append(true).create(true).open(path)
    }

    pub(crate) fn unmark(&self, name: &str) {
        drop(fs::remove_file(self.marker(name)));
    }
}

/// Returns the file name for a game's log: its start time in UTC, and the last 8 digits of its id.
pub(crate) fn name_for(header: &Header) -> String {
    let start =
        OffsetDateTime::from_unix_timestamp(header.started).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    let (hour, minute, second) = start.to_hms();
    format!("{}-{hour:02}{minute:02}{second:02}{}", start.date(), name_ending(header.id))
}

fn name_ending(id: GameId) -> String {
    format!("-{:08x}{EXTENSION}", id.0 as u32)
}

/// Returns the path of the log of another board in the same round. `index` counts from 0.
pub(crate) fn opponent_log(log: &Path, index: usize) -> PathBuf {
    log.with_extension(if index == 0 {
        "opponent".into()
    } else {
        format!("opponent{}", index + 1)
    })
}

/// Deletes a log, and the logs of the other boards if it is a round of a match.
pub(crate) fn delete_log(log: PathBuf) {
    let others: Vec<PathBuf> = (0..MAX_SEATS - 1).map(|index| opponent_log(&log, index)).collect();
    others.into_iter().chain([log]).for_each(|path| drop(fs::remove_file(path)));
}

fn logs_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.filter_map(|name| name.into_string().ok()).filter(|it| it.ends_with(EXTENSION))
}
