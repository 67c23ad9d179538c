//! Writes the log of an unfinished game to disk, and holds the locks that its [`Lease`] requires.

use super::files;
use super::games::{self, GamesFolder, LoadError, read_log};
use super::lease::{Lease, LeaseChange, UseByOtherLogins};
use super::lock::{FileLock, retry};
use crate::play::log::{GameLog, Header};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;
use std::time::Duration;

/// How long to wait for a log's lock. It outlasts another login that is only inspecting the log.
const LOCK_TIMEOUT: Duration = Duration::from_millis(60);

/// The error for a game that another login is playing or has changed.
#[derive(Debug)]
pub struct TakenByOtherLogin;

#[derive(Debug)]
struct OpenFiles {
    log: FileLock,
    marker: FileLock,
}

impl OpenFiles {
    fn new(log: FileLock, games: &GamesFolder, name: &str) -> io::Result<Self> {
        Ok(Self { log, marker: FileLock::new(games.mark_unfinished(name)?, &games.marker(name)) })
    }
}

#[derive(Debug)]
pub struct LogFile {
    games: GamesFolder,
    name: String,
    /// The open log and marker files. For a new game, this is `None` until the first save succeeds.
    open_files: Option<OpenFiles>,
    lease: Lease,
    /// The number of the log's bytes that are in the file.
    saved: u64,
    /// The checksum at the end of the file. The size alone can miss a change made after an undo.
    ending: [u8; 4],
    /// The bytes of the log that could not be written to the file yet.
    unsaved: Vec<u8>,
}

impl LogFile {
    /// Prepares the file of a new game. Nothing is written to disk until the first save.
    pub fn new(games: GamesFolder, header: &Header) -> Self {
        Self::with_lease(games, games::name_for(header), Lease::Playing, None)
    }

    pub fn open(games: GamesFolder, name: String) -> io::Result<Self> {
        let log = File::options().read(true).write(true).open(games.path(&name))?;
        let open_files = OpenFiles::new(FileLock::new(log, &games.path(&name)), &games, &name)?;
        Ok(Self::with_lease(games, name, Lease::NotOpen, Some(open_files)))
    }

    fn with_lease(games: GamesFolder, name: String, lease: Lease, open: Option<OpenFiles>) -> Self {
        Self { games, name, open_files: open, lease, saved: 0, ending: [0; 4], unsaved: Vec::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn path(&self) -> PathBuf {
        self.games.path(&self.name)
    }

    pub(crate) fn damaged_path(&self) -> PathBuf {
        self.path().with_extension("damaged")
    }

    /// Changes the lease, and takes or releases locks to match. Only locking the log can fail.
    pub fn change_lease(&mut self, change: LeaseChange) -> Result<(), TakenByOtherLogin> {
        let lease = self.lease.after(change);
        let timeout = if lease == Lease::Playing { LOCK_TIMEOUT } else { Duration::ZERO };
        let is_disconnected = lease == Lease::Disconnected && !self.has_changed();
        if let Some(OpenFiles { log, marker }) = &mut self.open_files {
            if lease.locks_log() && !retry(timeout, || log.try_lock()) {
                return Err(TakenByOtherLogin);
            }
            if is_disconnected || self.lease == Lease::Disconnected || lease == Lease::Playing {
                drop(marker.file.set_len(is_disconnected.into()));
            }
            if lease.locks_marker() {
                _ = marker.try_lock_shared()
            } else {
                marker.unlock()
            }
            if !lease.locks_log() {
                log.unlock();
            }
        }
        self.lease = lease;
        Ok(())
    }

    /// Returns what other logins are doing with the game. Call it only while the lease is
    /// `NotOpen`, because it releases this login's own lock on the marker.
    pub fn other_logins(&mut self) -> UseByOtherLogins {
        let Some(OpenFiles { marker, .. }) = &mut self.open_files else {
            return UseByOtherLogins::Closed;
        };
        let is_free = marker.try_lock();
        marker.unlock();
        match marker.file.metadata().map_or(0, |it| it.len()) {
            _ if !is_free => UseByOtherLogins::Paused,
            0 => UseByOtherLogins::Closed,
            _ => UseByOtherLogins::Disconnected,
        }
    }

    /// Returns whether the file was changed or deleted since this login last read or wrote it.
    pub fn has_changed(&self) -> bool {
        let metadata = self.open_files.as_ref().and_then(|it| it.log.file.metadata().ok());
        metadata.is_some_and(|now| {
            now.len() != self.saved || now.nlink() == 0 || self.read_ending() != self.ending
        })
    }

    fn read_ending(&self) -> [u8; 4] {
        let mut ending = [0; 4];
        let at = self.saved.checked_sub(ending.len() as u64);
        if let (Some(open_files), Some(at)) = (&self.open_files, at) {
            drop(open_files.log.file.read_exact_at(&mut ending, at));
        }
        ending
    }

    /// Truncates the log to `length` bytes. Only the login that is playing the game may call this.
    pub(crate) fn cut_to(&mut self, length: u64) -> io::Result<()> {
        if let Some(open_files) =
            self.open_files.as_ref().filter(|it| length < self.saved && !it.log.was_stolen())
        {
            open_files.log.file.set_len(length)?;
            self.saved = length;
            self.ending = self.read_ending();
        }
        self.unsaved.truncate(length.saturating_sub(self.saved) as usize);
        Ok(())
    }

    /// Reads the log. A damaged file is copied to `damaged_path`, and then cut before the damage.
    pub fn load(&mut self) -> Result<GameLog, LoadError> {
        let log = read_log(&self.path())?;
        (self.saved, self.unsaved) = (log.bytes().len() as u64, Vec::new());
        if let Some(open_files) = self.open_files.as_ref().filter(|_| log.damage.is_some()) {
            fs::copy(self.path(), self.damaged_path())?;
            open_files.log.file.set_len(self.saved)?;
        }
        self.ending = self.read_ending();
        Ok(log)
    }

    /// Appends bytes to the log. After a failure the file is intact, and the next call tries again.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unsaved.extend(bytes);
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let (has_changed, is_playing) = (self.has_changed(), self.lease.locks_log());
        let open_files = self.open_files.take().map_or_else(|| self.create(), Ok)?;
        let log = &mut self.open_files.insert(open_files).log;
        // Bytes left unsaved before a pause are still written, unless another login has continued.
        let written = if has_changed || log.was_stolen() || !(is_playing || log.try_lock()) {
            Err(io::Error::other("another login has this game"))
        } else {
            log.file
                .write_all_at(&self.unsaved, self.saved)
                .inspect_err(|_| drop(log.file.set_len(self.saved)))
        };
        if !is_playing {
            log.unlock();
        }
        written?;
        self.ending = self.unsaved.last_chunk().copied().unwrap_or_default();
        self.saved += self.unsaved.drain(..).len() as u64;
        Ok(())
    }

    fn create(&self) -> io::Result<OpenFiles> {
        files::make_parents(&self.path())?;
        let log =
            files::private_options().read(true).write(true).create_new(true).open(self.path())?;
        let mut log = FileLock::new(log, &self.path());
        // The log is locked first, because other logins can find the game once its marker exists.
        log.try_lock();
        let open_files = OpenFiles::new(log, &self.games, &self.name);
        let mut open_files = open_files.inspect_err(|_| drop(fs::remove_file(self.path())))?;
        if self.lease.locks_marker() {
            open_files.marker.try_lock_shared();
        }
        Ok(open_files)
    }

    /// Removes the unfinished marker and releases the locks, once an ended game is fully recorded.
    pub fn finish(&mut self) {
        self.games.unmark(&self.name);
        _ = self.change_lease(LeaseChange::Close);
    }

    /// Marks a finished game as unfinished again, and locks it so that this login can play it.
    pub(crate) fn reopen(&mut self) -> Result<(), TakenByOtherLogin> {
        self.change_lease(LeaseChange::Play)?;
        if self.has_changed() {
            return Err(TakenByOtherLogin);
        }
        if let Some(open_files) = &mut self.open_files
            && let Ok(marker) = self.games.mark_unfinished(&self.name)
        {
            open_files.marker.unlock();
            open_files.marker = FileLock::new(marker, &self.games.marker(&self.name));
            open_files.marker.try_lock_shared();
        }
        Ok(())
    }

    /// Renames an unplayable log to `damaged_path`, so that it is kept but is no longer listed.
    pub(crate) fn set_aside(&mut self) {
        drop(fs::rename(self.path(), self.damaged_path()));
        self.finish();
    }

    pub(crate) fn delete(&mut self) {
        drop(fs::remove_file(self.path()));
        self.unsaved.clear();
        self.finish();
    }
}

impl Drop for LogFile {
    fn drop(&mut self) {
        _ = self.change_lease(LeaseChange::Close);
    }
}
