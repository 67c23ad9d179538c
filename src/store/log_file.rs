//! The file of an unfinished game, with the locks that this login's lease calls for.

use super::files;
use super::games::{self, Games, LoadError, read_log};
use super::lease::{Elsewhere, Lease, LeaseChange};
use super::lock::{Lockable, retry};
use crate::play::log::{GameLog, Header};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;
use std::time::Duration;

/// Long enough for another login that is only looking.
const LOCK_PATIENCE: Duration = Duration::from_millis(60);

/// Another login is playing the game, or has ended it.
#[derive(Debug)]
pub struct Taken;

#[derive(Debug)]
struct Handles {
    log: Lockable,
    marker: Lockable,
}

impl Handles {
    fn new(log: Lockable, games: &Games, name: &str) -> io::Result<Self> {
        Ok(Self { log, marker: Lockable::new(games.mark_unfinished(name)?, &games.marker(name)) })
    }
}

#[derive(Debug)]
pub struct LogFile {
    games: Games,
    name: String,
    /// None until a new game's first save succeeds.
    handles: Option<Handles>,
    lease: Lease,
    /// How much of the log is in the file.
    saved: u64,
    /// The checksum that it ends with. An undo can leave another game of the very same size.
    ending: [u8; 4],
    /// What follows that, and could not be written yet.
    unsaved: Vec<u8>,
}

impl LogFile {
    /// For a game that starts now. Nothing is on disk until the first save.
    pub fn new(games: Games, header: &Header) -> Self {
        let name = games::name_for(header);
        Self {
            games,
            name,
            handles: None,
            lease: Lease::Playing,
            saved: 0,
            ending: [0; 4],
            unsaved: Vec::new(),
        }
    }

    pub fn open(games: Games, name: String) -> io::Result<Self> {
        let log = File::options().read(true).write(true).open(games.path(&name))?;
        let handles = Some(Handles::new(Lockable::new(log, &games.path(&name)), &games, &name)?);
        Ok(Self {
            games,
            name,
            handles,
            lease: Lease::Shelved,
            saved: 0,
            ending: [0; 4],
            unsaved: Vec::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn path(&self) -> PathBuf {
        self.games.path(&self.name)
    }

    pub fn damaged_path(&self) -> PathBuf {
        self.path().with_extension("damaged")
    }

    /// Takes and gives up locks to match the lease. Only a change that locks the log can fail.
    pub fn change_lease(&mut self, change: LeaseChange) -> Result<(), Taken> {
        let lease = self.lease.after(change);
        let patience = if lease == Lease::Playing { LOCK_PATIENCE } else { Duration::ZERO };
        let is_stranded = lease == Lease::Stranded && !self.has_moved_on();
        if let Some(Handles { log, marker }) = &mut self.handles {
            if lease.locks_log() && !retry(patience, || log.try_lock()) {
                return Err(Taken);
            }
            if is_stranded || self.lease == Lease::Stranded || lease == Lease::Playing {
                drop(marker.file.set_len(is_stranded.into()));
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

    /// Ask only while it is shelved here, or this login's own lease would show.
    pub fn elsewhere(&mut self) -> Elsewhere {
        let Some(Handles { marker, .. }) = &mut self.handles else { return Elsewhere::Closed };
        let is_free = marker.try_lock();
        marker.unlock();
        match marker.file.metadata().map_or(0, |it| it.len()) {
            _ if !is_free => Elsewhere::Paused,
            0 => Elsewhere::Closed,
            _ => Elsewhere::Stranded,
        }
    }

    /// Whether the file has changed, or been deleted, since this login last read or wrote it.
    pub fn has_moved_on(&self) -> bool {
        let metadata = self.handles.as_ref().and_then(|handles| handles.log.file.metadata().ok());
        metadata.is_some_and(|now| {
            now.len() != self.saved || now.nlink() == 0 || self.read_ending() != self.ending
        })
    }

    fn read_ending(&self) -> [u8; 4] {
        let mut ending = [0; 4];
        let at = self.saved.checked_sub(ending.len() as u64);
        drop(
            self.handles
                .as_ref()
                .zip(at)
                .map(|(it, at)| it.log.file.read_exact_at(&mut ending, at)),
        );
        ending
    }

    /// Cuts the log back to this many bytes. It is for the login that is playing.
    pub fn cut_to(&mut self, length: u64) -> io::Result<()> {
        if let Some(handles) =
            self.handles.as_ref().filter(|it| length < self.saved && !it.log.was_broken())
        {
            handles.log.file.set_len(length)?;
            self.saved = length;
            self.ending = self.read_ending();
        }
        self.unsaved.truncate(length.saturating_sub(self.saved) as usize);
        Ok(())
    }

    /// Reads the game. Damage is cut off, once a copy of the file has been put aside.
    pub fn load(&mut self) -> Result<GameLog, LoadError> {
        let log = read_log(&self.path())?;
        (self.saved, self.unsaved) = (log.bytes().len() as u64, Vec::new());
        if let Some(handles) = self.handles.as_ref().filter(|_| log.damage.is_some()) {
            fs::copy(self.path(), self.damaged_path())?;
            handles.log.file.set_len(self.saved)?;
        }
        self.ending = self.read_ending();
        Ok(log)
    }

    /// Adds to the log. After a failure the file is whole, and the next call catches up.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unsaved.extend(bytes);
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let (has_moved_on, is_playing) = (self.has_moved_on(), self.lease.locks_log());
        let handles = self.handles.take().map_or_else(|| self.create(), Ok)?;
        let log = &mut self.handles.insert(handles).log;
        // What could not be saved before a pause is still saved after it, if nobody has played on.
        let written = if has_moved_on || log.was_broken() || !(is_playing || log.try_lock()) {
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

    fn create(&self) -> io::Result<Handles> {
        files::make_parents(&self.path())?;
        let log = files::private().read(true).write(true).create_new(true).open(self.path())?;
        let mut log = Lockable::new(log, &self.path());
        // The log is locked before the marker shows it to other logins.
        log.try_lock();
        let handles = Handles::new(log, &self.games, &self.name);
        let mut handles = handles.inspect_err(|_| drop(fs::remove_file(self.path())))?;
        if self.lease.locks_marker() {
            handles.marker.try_lock_shared();
        }
        Ok(handles)
    }

    /// The game is over, and all that follows from that has been done.
    pub fn finish(&mut self) {
        self.games.unmark(&self.name);
        _ = self.change_lease(LeaseChange::Shelve);
    }

    /// Marks a finished game as unfinished again, and takes the right to play it.
    pub fn reopen(&mut self) -> Result<(), Taken> {
        self.change_lease(LeaseChange::Play)?;
        if self.has_moved_on() {
            return Err(Taken);
        }
        if let Some(handles) = &mut self.handles
            && let Ok(marker) = self.games.mark_unfinished(&self.name)
        {
            handles.marker.unlock();
            handles.marker = Lockable::new(marker, &self.games.marker(&self.name));
            handles.marker.try_lock_shared();
        }
        Ok(())
    }

    /// Takes a log that cannot be played out of the way, without destroying it.
    pub fn set_aside(&mut self) {
        drop(fs::rename(self.path(), self.damaged_path()));
        self.finish();
    }

    pub fn delete(&mut self) {
        drop(fs::remove_file(self.path()));
        self.unsaved.clear();
        self.finish();
    }
}

impl Drop for LogFile {
    fn drop(&mut self) {
        _ = self.change_lease(LeaseChange::Shelve);
    }
}
