//! One score file. It is only ever appended to, a checksummed line at a time, so no crash and no
//! other player can take away what it holds. The tables are worked out on reading.

use super::contents::{Contents, HEADING, MAX_BYTES, line_of};
use crate::play::log::GameId;
use crate::play::ranking::{HighScore, Tables};
use crate::store::files;
use crate::store::lock::retry;
use encoding_rs::{Encoding, UTF_8};
use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

const LOCK_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct ScoreFile {
    path: PathBuf,
    is_shared: bool,
    /// Opened while the program still had the group that may write it.
    kept_open: Option<File>,
}

impl ScoreFile {
    pub fn shared(path: PathBuf) -> Self {
        Self { path, is_shared: true, kept_open: None }
    }

    pub fn own(path: PathBuf) -> Self {
        Self { path, is_shared: false, kept_open: None }
    }

    /// Opens the file now, to keep the right to write it after the group is dropped.
    pub fn keep_open(&mut self) {
        self.kept_open = self.open_to_append().ok();
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A missing file is an empty one.
    pub fn read(&self, places: usize) -> io::Result<Contents> {
        let opened = self.still_open().unwrap_or_else(|| self.open(OpenOptions::new().read(true)));
        let mut contents = Contents::new(places);
        match opened {
            Ok(file) => contents.catch_up(&file).map(|()| contents),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(contents),
            Err(error) => Err(error),
        }
    }

    /// Saves a score if the tables need it, and returns them as they then stand.
    pub fn add(&self, score: &HighScore, places: usize) -> io::Result<Tables> {
        self.add_to(self.read(places)?, score)
    }

    /// As [`add`](Self::add), for a file that has just been read. Only what is new is read again.
    pub fn add_to(&self, mut contents: Contents, score: &HighScore) -> io::Result<Tables> {
        if !contents.tables.would_change(score) {
            return Ok(contents.tables);
        }
        let file = self.still_open().unwrap_or_else(|| self.open_to_append())?;
        // Over NFS an append without the lock can overwrite another player's. Anyone who can read
        // the file can hold its lock for ever, so the wait has an end.
        if !retry(LOCK_PATIENCE, || file.try_lock().is_ok()) && self.is_shared {
            return Err(io::Error::other("it cannot be locked"));
        }
        let appended = append(&file, &line_of(score));
        drop(file.unlock());
        appended?;
        file.sync_data()?;
        contents.catch_up(&file)?;
        if contents.tables.would_change(score) || !self.is_named(&file) {
            return Err(io::Error::other("the score did not read back"));
        }
        Ok(contents.tables)
    }

    /// The file that was kept open, unless the path has come to name another.
    fn still_open(&self) -> Option<io::Result<File>> {
        self.kept_open.as_ref().filter(|file| self.is_named(file)).map(File::try_clone)
    }

    /// Whether the path still leads to this file. An editor may have put another in its place.
    fn is_named(&self, file: &File) -> bool {
        let identity = |it: io::Result<fs::Metadata>| it.ok().map(|it| (it.dev(), it.ino()));
        identity(file.metadata()) == identity(fs::symlink_metadata(&self.path))
    }

    /// Takes a game's lines out of the player's own file, once it has reached the shared one.
    pub fn remove(&self, id: GameId) -> io::Result<()> {
        let file = self.open(OpenOptions::new().read(true).write(true))?;
        retry(LOCK_PATIENCE, || file.try_lock().is_ok());
        let (bytes, field) = (files::read_at_most(&file, MAX_BYTES)?, format!("\tid={id}\t"));
        let is_kept = |line: &&[u8]| !String::from_utf8_lossy(line).contains(&field);
        let kept: Vec<&[u8]> =
            bytes.split_inclusive(|&byte| byte == b'\n').filter(is_kept).collect();
        if self.is_named(&file) {
            files::replace(&self.path, &kept.concat())
        } else {
            self.remove(id)
        }
    }

    /// Creating is tried second, because in a sticky folder it fails on another user's file.
    fn open_to_append(&self) -> io::Result<File> {
        let mut options = files::private();
        options.read(true).append(true);
        match self.open(&mut options) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            opened => return opened,
        }
        if !self.is_shared {
            files::make_parents(&self.path)?;
        }
        match self.open(options.clone().create_new(true)) {
            Ok(file) if self.is_shared => {
                file.set_permissions(Permissions::from_mode(0o664)).map(|()| file)
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => self.open(&mut options),
            created => created,
        }
    }

    /// Refuses what another user could have put in the file's place: a link, a pipe, a device.
    fn open(&self, options: &mut OpenOptions) -> io::Result<File> {
        match options.custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(&self.path) {
            Ok(file) if file.metadata()?.is_file() => Ok(file),
            Ok(_) => Err(io::Error::other("not a regular file")),
            Err(_) if self.path.is_symlink() => Err(io::Error::other("a symbolic link")),
            Err(error) => Err(error),
        }
    }
}

/// One write, which first finishes the heading or ends a torn line if need be.
fn append(mut file: &File, line: &str) -> io::Result<()> {
    let (mut start, mut last) = ([0; HEADING.len() + 1], [0]);
    let length = file.read_at(&mut start, 0)?;
    file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
    if Encoding::for_bom(&start).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Err(io::Error::other("not saved as plain text"));
    }
    let before = match HEADING.as_bytes().strip_prefix(&start[..length]) {
        Some(rest_of_heading) => rest_of_heading,
        None if last == *b"\n" => b"",
        None => b"\n",
    };
    file.write_all(&[before, line.as_bytes()].concat())
}
