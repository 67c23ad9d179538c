//! The player's game logs.
//!
//! ```text
//! games/NAME.ttr        a log, locked while it is being played
//! unfinished/NAME.ttr   an empty marker, so that start-up need not look through every game;
//!                       locked while the game is on someone's screen
//! ```

use super::files;
use crate::play::log::{self, GameLog, Header, LogError};
use std::fmt;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::Duration;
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
            Self::Unreadable(error) => f.write_str(&files::cause(error)),
            Self::Log(error) => error.fmt(f),
        }
    }
}

pub fn read_log(path: &Path) -> Result<GameLog, LoadError> {
    Ok(GameLog::decode(files::read_at_most(&File::open(path)?, log::MAX_BYTES)?)?)
}

#[derive(Clone, Debug)]
pub struct Games {
    state_folder: PathBuf,
}

impl Games {
    pub fn new(state_folder: PathBuf) -> Self {
        Self { state_folder }
    }

    pub fn state_folder(&self) -> &Path {
        &self.state_folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.state_folder.join("games").join(name)
    }

    fn marker(&self, name: &str) -> PathBuf {
        self.state_folder.join("unfinished").join(name)
    }

    /// The name of every log.
    pub fn names(&self) -> Vec<String> {
        logs_in(&self.path(""))
    }

    /// The games that are marked as unfinished, last played first.
    pub fn unfinished(&self) -> Vec<String> {
        let mut names = logs_in(&self.marker(""));
        let played = |name: &String| self.path(name).metadata().and_then(|it| it.modified()).ok();
        names.sort_by_cached_key(|name| std::cmp::Reverse((played(name), name.clone())));
        names
    }

    pub fn mark_unfinished(&self, name: &str) -> io::Result<File> {
        let path = self.marker(name);
        files::make_parents(&path)?;
        files::private().read(true).append(true).create(true).open(path)
    }

    pub fn unmark(&self, name: &str) {
        drop(fs::remove_file(self.marker(name)));
    }

    /// A new, empty log, already claimed.
    pub fn create(&self, header: &Header) -> io::Result<LogFile> {
        let start =
            OffsetDateTime::from_unix_timestamp(header.started).map_err(io::Error::other)?;
        let (hour, minute, second) = start.to_hms();
        let (date, id) = (start.date(), header.id.0 as u32);
        let name = format!("{date}-{hour:02}{minute:02}{second:02}-{id:08x}{EXTENSION}");
        files::make_parents(&self.path(&name))?;
        let file =
            files::private().read(true).write(true).create_new(true).open(self.path(&name))?;
        // Before the marker shows it to other logins.
        files::lock_within(&file, Duration::ZERO);
        let log = self.log_file(file, name)?;
        log.claim();
        Ok(log)
    }

    /// An unfinished game's log, not yet claimed.
    pub fn open(&self, name: &str) -> io::Result<LogFile> {
        self.log_file(File::options().read(true).write(true).open(self.path(name))?, name.into())
    }

    fn log_file(&self, file: File, name: String) -> io::Result<LogFile> {
        let marker = self.mark_unfinished(&name)?;
        Ok(LogFile { games: self.clone(), name, file, marker, saved: 0 })
    }
}

fn logs_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.filter_map(|name| name.into_string().ok()).filter(|it| it.ends_with(EXTENSION)).collect()
}

/// The file of an unfinished game. Only the login that has claimed it may write to it.
#[derive(Debug)]
pub struct LogFile {
    games: Games,
    name: String,
    file: File,
    marker: File,
    /// How much of the log is in the file.
    saved: usize,
}

impl LogFile {
    /// Long enough for another login that is only looking.
    const LOCK_PATIENCE: Duration = Duration::from_millis(60);

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn path(&self) -> PathBuf {
        self.games.path(&self.name)
    }

    /// Whether another login has the game open, if only paused.
    pub fn is_open_elsewhere(&self) -> bool {
        let is_free = files::lock_within(&self.marker, Duration::ZERO);
        drop(self.marker.unlock());
        !is_free
    }

    /// Takes the right to play the game, unless another login has it.
    pub fn claim(&self) -> bool {
        self.claim_within(Self::LOCK_PATIENCE)
    }

    pub fn claim_at_once(&self) -> bool {
        self.claim_within(Duration::ZERO)
    }

    fn claim_within(&self, patience: Duration) -> bool {
        let is_ours = files::lock_within(&self.file, patience);
        if is_ours {
            drop(self.marker.try_lock_shared());
        }
        is_ours
    }

    /// Lets another login take the game over if its player asks to.
    pub fn release(&self) {
        drop(self.file.unlock());
    }

    /// Lets another login find the game as if this one had ended.
    pub fn abandon(&self) {
        self.release();
        drop(self.marker.unlock());
    }

    /// Whether another login has played on, or deleted the game, since we last had it.
    pub fn has_moved_on(&self) -> bool {
        self.file.metadata().is_ok_and(|now| now.len() != self.saved as u64 || now.nlink() == 0)
    }

    pub fn is_empty(&self) -> bool {
        self.file.metadata().is_ok_and(|now| now.len() == 0)
    }

    /// Reads the game. Damage is cut off, once a copy of the file has been put aside.
    pub fn load(&mut self) -> Result<GameLog, LoadError> {
        let log = read_log(&self.path())?;
        self.saved = log.writer.bytes().len();
        if log.damage.is_some() {
            fs::copy(self.path(), self.damaged_path())?;
            self.file.set_len(self.saved as u64)?;
        }
        Ok(log)
    }

    /// Takes a log that cannot be played out of the way, without destroying it.
    pub fn set_aside(self) {
        drop(fs::rename(self.path(), self.damaged_path()));
        self.finish();
    }

    pub fn damaged_path(&self) -> PathBuf {
        self.path().with_extension("damaged")
    }

    /// Writes what is new in the log. After a failure the file is whole, and can catch up later.
    pub fn save(&mut self, log: &[u8]) -> io::Result<()> {
        let offset = self.saved as u64;
        let written = self.file.write_all_at(&log[self.saved..], offset);
        written.inspect_err(|_| drop(self.file.set_len(offset)))?;
        self.saved = log.len();
        Ok(())
    }

    /// The game is over, and all that follows from that has been done.
    pub fn finish(self) {
        self.games.unmark(&self.name);
    }

    pub fn delete(self) {
        drop(fs::remove_file(self.path()));
        self.finish();
    }
}
