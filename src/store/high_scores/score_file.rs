//! One score file. Scores are only appended to it, as lines with checksums, so neither a crash nor
//! another player can destroy earlier scores. The tables are computed from all the lines on
//! reading.

use super::append_only::{AppendOnlyFile, WritableBy};
use super::contents::ScoreFileContents;
use super::earlier_entries::EarlierEntries;
use super::lines::line_of;
use super::reader::{HEADING, Reader};
use super::replay_file::{self, MAX_LOG_BYTES, ReplayFile, ReservedSpace};
use super::share::Share;
use crate::play::log::{GameId, GameLog};
use crate::play::placements::is_copy;
use crate::play::ranking::HighScore;
use crate::play::score_report::{ScoreReport, ScoreStatus};
use crate::play::session::shortest_log;
use crate::store::files;
use crate::store::lock::retry;
use encoding_rs::{Encoding, UTF_8};
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct ScoreFile {
    pub(super) file: AppendOnlyFile,
    pub(super) replays: ReplayFile,
}

impl ScoreFile {
    pub fn shared(path: PathBuf) -> Self {
        Self::new(path, WritableBy::Everyone)
    }

    pub fn own(path: PathBuf) -> Self {
        Self::new(path, WritableBy::OnePlayer)
    }

    fn new(path: PathBuf, writable_by: WritableBy) -> Self {
        let mut beside = path.clone();
        beside.as_mut_os_string().push(replay_file::SUFFIX);
        Self {
            file: AppendOnlyFile::new(path, writable_by),
            replays: ReplayFile(AppendOnlyFile::new(beside, writable_by)),
        }
    }

    /// Opens the score file and its replay file now, so that they stay writable after the setgid
    /// group is dropped.
    pub fn keep_open(&mut self) {
        self.file.keep_open();
        self.replays.0.keep_open();
    }

    pub(crate) fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn log_of(&self, record: &HighScore) -> Option<GameLog> {
        self.replays.get(record)
    }

    /// Reads the tables. A file that does not exist counts as empty.
    pub fn read(&self, places: usize) -> io::Result<ScoreFileContents> {
        self.read_since(0, places)
    }

    /// Works like [`read`](Self::read), but keeps no rows of the daily sprints before `first_day`.
    pub(super) fn read_since(
        &self,
        first_day: u32,
        places: usize,
    ) -> io::Result<ScoreFileContents> {
        self.read_into(ScoreFileContents::new(places, first_day, None))
    }

    /// Fails if the file cannot be read or is not a score file. This reads only its beginning.
    pub(crate) fn check(&self) -> io::Result<()> {
        self.read_with(Reader::recognise)
    }

    /// Reads the tables, and collects the facts about earlier scores that adding this score will
    /// need.
    pub(super) fn read_for(
        &self,
        score: &HighScore,
        places: usize,
    ) -> io::Result<ScoreFileContents> {
        let first_day = score.result.table.last_day();
        self.read_into(ScoreFileContents::new(
            places,
            first_day,
            Some(EarlierEntries::before(score)),
        ))
    }

    /// Whether this score has a row in its table or its standings.
    pub(crate) fn has(&self, score: &HighScore, places: usize) -> bool {
        self.read_for(score, places).is_ok_and(|contents| contents.row_of(score).is_some())
    }

    fn read_into(&self, mut contents: ScoreFileContents) -> io::Result<ScoreFileContents> {
        self.read_with(|file| contents.read_new_lines(file)).map(|()| contents)
    }

    /// Opens the file for `read`, which is not called if the file does not exist.
    pub(super) fn read_with(&self, read: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        match self.file.reader() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            opened => read(&opened?),
        }
    }

    /// Runs `write` while the file is locked, and then waits until what it wrote is on the disk.
    pub(super) fn write_locked<T>(
        &self,
        write: impl FnOnce(&File) -> io::Result<T>,
    ) -> io::Result<T> {
        let file = self.file.appender()?;
        let check_place = || match self.file.is_at_path(&file) {
            true => Ok(()),
            false => Err(io::Error::other("it has just been replaced")),
        };
        self.lock(&file)?;
        let written = check_place().and_then(|()| write(&file));
        drop(file.unlock());
        written.and_then(|written| file.sync_data().and(check_place()).and(Ok(written)))
    }

    /// Saves a score and its log if the score earns a place, in its table or as its player's best
    /// in the standings, or if its row lacks them. The log must have been verified.
    pub fn add(
        &self,
        score: &HighScore,
        log: Option<&GameLog>,
        places: usize,
    ) -> io::Result<ScoreReport> {
        self.add_to(self.read_for(score, places)?, score, log)
    }

    /// Works like [`add`](Self::add) for a file that has just been read. Only lines added since are
    /// read again.
    pub(super) fn add_to(
        &self,
        mut contents: ScoreFileContents,
        score: &HighScore,
        log: Option<&GameLog>,
    ) -> io::Result<ScoreReport> {
        let report = |tables, status| Ok(ScoreReport { score: score.clone(), tables, status });
        let lacks_replay = |row: &HighScore| log.is_some() && self.replays.get(row).is_none();
        if !contents.would_change(score) && !contents.row_of(score).is_some_and(lacks_replay) {
            return report(contents.tables, ScoreStatus::Done);
        }
        // The slow steps come before taking the lock, because other players may be waiting for it.
        let log = log.map(shortest_log);
        if let Some(status) = self.refuse_copy(&mut contents, score, log.as_ref()) {
            return report(contents.tables, status);
        }
        let status = self
            .write_locked(|file| self.add_under_lock(file, &mut contents, score, log.as_ref()))?;
        self.read_with(|file| contents.read_new_lines(file))?;
        if contents.would_change(score) && !matches!(status, ScoreStatus::Refused(_)) {
            return Err(io::Error::other("the score did not read back"));
        }
        report(contents.tables, status)
    }

    /// Locks the file, because over NFS an append without a lock can overwrite another player's.
    /// Anyone who can read the file can hold its lock for ever, so the wait has a timeout.
    pub(super) fn lock(&self, file: &File) -> io::Result<()> {
        let is_locked = retry(LOCK_TIMEOUT, || file.try_lock().is_ok());
        if is_locked || !self.is_shared() {
            Ok(())
        } else {
            Err(io::Error::new(io::ErrorKind::WouldBlock, "it cannot be locked"))
        }
    }

    fn is_shared(&self) -> bool {
        self.file.writable_by == WritableBy::Everyone
    }

    /// The score's line is written before its log. Every byte of the replay file then counts
    /// towards some login's share, even if the game is killed between the two writes.
    fn add_under_lock(
        &self,
        file: &File,
        contents: &mut ScoreFileContents,
        score: &HighScore,
        log: Option<&GameLog>,
    ) -> io::Result<ScoreStatus> {
        contents.read_new_lines(file)?;
        if let Some(refusal) = self.refuse_copy(contents, score, log) {
            return Ok(refusal);
        }
        let share = contents.earlier.as_ref().filter(|_| self.is_shared()).map(|it| &it.share);
        let row = contents.row_of(score);
        let unsaved_log = log.map(GameLog::bytes).filter(|log| {
            share.is_none_or(|it| it.has_room_for_log(log.len()))
                && log.len() <= MAX_LOG_BYTES
                && row.is_none_or(|row| self.replays.get(row).is_none())
        });
        let place = unsaved_log.map_or(Ok(None), |log| self.replays.place_for(log));
        let old_replay = row.and_then(|row| row.replay);
        let replay = if let Ok(Some(ReservedSpace { stored, .. })) = place {
            Some(stored)
        } else {
            old_replay
        };
        if contents.would_change(score) || replay != old_replay {
            share.map_or(Ok(()), Share::check_room_for_line)?;
            append(file, &line_of(&HighScore { replay, ..score.clone() }))?;
        }
        let written = place.and_then(|place| {
            place.zip(unsaved_log).map_or(Ok(()), |(place, log)| place.write(log))
        });
        Ok(written.map_or_else(
            |error| ScoreStatus::DoneWithoutReplay(files::error_message(&error)),
            |()| ScoreStatus::Done,
        ))
    }

    /// Refuses a new game that has the id or the placements of an earlier score. It is called a
    /// second time under the lock, and then compares only the scores that were added meanwhile.
    fn refuse_copy(
        &self,
        contents: &mut ScoreFileContents,
        score: &HighScore,
        log: Option<&GameLog>,
    ) -> Option<ScoreStatus> {
        let log = log.filter(|_| contents.row_of(score).is_none())?;
        let earlier = contents.earlier.as_mut()?;
        // Replays are found by id, so a game with the id of another would be shown in place of that
        // other game.
        if earlier.is_id_taken {
            return Some(ScoreStatus::Refused("another record has its id".into()));
        }
        let is_original =
            |record: &HighScore| self.replays.get(record).is_some_and(|it| is_copy(&it, log));
        let original = earlier.possible_originals.drain(..).find(is_original)?;
        let person = original.person;
        Some(ScoreStatus::Refused(format!(
            "{person} has already entered the same placements of the same pieces"
        )))
    }

    /// Removes a game's lines from the player's own file, once the game is in the shared file.
    pub(crate) fn remove(&self, id: GameId) -> io::Result<()> {
        let file = self.file.open(OpenOptions::new().read(true).write(true))?;
        retry(LOCK_TIMEOUT, || file.try_lock().is_ok());
        let (mut bytes, field) = (Vec::new(), format!("\tid={id}\t"));
        (&file).read_to_end(&mut bytes)?;
        let is_kept = |line: &&[u8]| !String::from_utf8_lossy(line).contains(&field);
        let kept: Vec<&[u8]> =
            bytes.split_inclusive(|&byte| byte == b'\n').filter(is_kept).collect();
        if self.file.is_at_path(&file) {
            files::replace(self.path(), &kept.concat())
        } else {
            self.remove(id)
        }
    }
}

/// Appends a line in one write, after completing the heading or ending an unfinished line if
/// necessary. If the write fails, the file is cut back to its old length.
pub(super) fn append(mut file: &File, line: &str) -> io::Result<()> {
    let (mut start, mut last) = ([0; HEADING.len() + 1], [0]);
    let (length, size) = (file.read_at(&mut start, 0)?, file.metadata()?.len());
    file.read_at(&mut last, size.saturating_sub(1))?;
    if Encoding::for_bom(&start).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Err(io::Error::other("not saved as plain text"));
    }
    let before = match HEADING.as_bytes().strip_prefix(&start[..length]) {
        Some(rest_of_heading) => rest_of_heading,
        None if last == *b"\n" => b"",
        None => b"\n",
    };
    file.write_all(&[before, line.as_bytes()].concat()).inspect_err(|_| drop(file.set_len(size)))
}
