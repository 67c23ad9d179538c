//! One score file. It is only ever appended to, a checksummed line at a time, so no crash and no
//! other player can take away what it holds. The tables are worked out on reading.

use super::append_only::{AppendOnlyFile, Writers};
use super::contents::{Contents, HEADING, MAX_BYTES, line_of};
use super::replay_file::{self, ReplayFile};
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::{HighScore, Tables};
use crate::store::files;
use crate::store::lock::retry;
use encoding_rs::{Encoding, UTF_8};
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

const LOCK_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct ScoreFile {
    file: AppendOnlyFile,
    replays: ReplayFile,
}

impl ScoreFile {
    pub fn shared(path: PathBuf) -> Self {
        Self::new(path, Writers::Everyone)
    }

    pub fn own(path: PathBuf) -> Self {
        Self::new(path, Writers::OnePlayer)
    }

    fn new(path: PathBuf, writers: Writers) -> Self {
        let mut beside = path.clone();
        beside.as_mut_os_string().push(replay_file::SUFFIX);
        Self {
            file: AppendOnlyFile::new(path, writers),
            replays: ReplayFile(AppendOnlyFile::new(beside, writers)),
        }
    }

    /// Opens both files now, to keep the right to write them after the group is dropped.
    pub fn keep_open(&mut self) {
        self.file.keep_open();
        self.replays.0.keep_open();
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn log_of(&self, record: &HighScore) -> Option<GameLog> {
        self.replays.get(record)
    }

    /// A missing file is an empty one.
    pub fn read(&self, places: usize) -> io::Result<Contents> {
        let mut contents = Contents::new(places);
        match self.file.reader() {
            Ok(file) => contents.catch_up(&file).map(|()| contents),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(contents),
            Err(error) => Err(error),
        }
    }

    /// Saves a score and its log if the tables need them, and returns them as they then stand.
    pub fn add(&self, score: &HighScore, log: &[u8], places: usize) -> io::Result<Tables> {
        self.add_to(self.read(places)?, score, log)
    }

    /// As [`add`](Self::add), for a file that has just been read. Only what is new is read again.
    pub fn add_to(
        &self,
        mut contents: Contents,
        score: &HighScore,
        log: &[u8],
    ) -> io::Result<Tables> {
        if !contents.tables.would_change(score) {
            return Ok(contents.tables);
        }
        let file = self.file.appender()?;
        // Over NFS an append without the lock can overwrite another player's. Anyone who can read
        // the file can hold its lock for ever, so the wait has an end.
        if !retry(LOCK_PATIENCE, || file.try_lock().is_ok())
            && self.file.writers == Writers::Everyone
        {
            return Err(io::Error::other("it cannot be locked"));
        }
        let replay = contents
            .tables
            .find(score.result.id)
            .map_or_else(|| self.replays.add(log), |row| row.replay);
        let appended = append(&file, &line_of(&HighScore { replay, ..score.clone() }));
        drop(file.unlock());
        appended?;
        file.sync_data()?;
        self.replays.sync();
        contents.catch_up(&file)?;
        if contents.tables.would_change(score) || !self.file.is_named(&file) {
            return Err(io::Error::other("the score did not read back"));
        }
        Ok(contents.tables)
    }

    /// Takes a game's lines out of the player's own file, once it has reached the shared one.
    pub fn remove(&self, id: GameId) -> io::Result<()> {
        let file = self.file.open(OpenOptions::new().read(true).write(true))?;
        retry(LOCK_PATIENCE, || file.try_lock().is_ok());
        let (bytes, field) = (files::read_at_most(&file, MAX_BYTES)?, format!("\tid={id}\t"));
        let is_kept = |line: &&[u8]| !String::from_utf8_lossy(line).contains(&field);
        let kept: Vec<&[u8]> =
            bytes.split_inclusive(|&byte| byte == b'\n').filter(is_kept).collect();
        if self.file.is_named(&file) {
            files::replace(self.path(), &kept.concat())
        } else {
            self.remove(id)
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
