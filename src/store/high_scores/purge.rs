//! Removes the entries of one login or one guest from a score file and its replay file, for the
//! administrator.
//!
//! New copies of both files are written beside the old ones, and then renamed over them. All other
//! lines are copied unchanged, except for the offsets of their logs. A match keeps its other seats.

use super::lines::{line_of_match, parse_entry};
use super::replay_file::MAX_LOG_BYTES;
use super::score_file::ScoreFile;
use crate::person::is_covered_by;
use crate::play::fields::Fields;
use crate::play::standings::Entry;
use crate::store::{checksummed_line, files};
use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::os::unix::fs::{FileExt, MetadataExt, fchown};
use std::path::{Path, PathBuf};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct PurgeTotals {
    pub lines: u64,
    /// The bytes that were removed from the score file and the replay file together.
    pub(crate) bytes: u64,
}

/// Removes the entries of a guest, or of a login and all its guests. It uses the caller's own
/// permissions, and never the group of a setgid installation. If there are no such entries, the
/// files are not changed.
pub fn purge(path: &Path, name: &str) -> io::Result<PurgeTotals> {
    let scores = ScoreFile::shared(path.into());
    let for_update = || OpenOptions::new().read(true).write(true).clone();
    let old_lines = scores.file.open(&mut for_update())?;
    scores.lock(&old_lines)?;
    scores.read(1)?;
    let mut lines = ReplacementFile::beside(path, &old_lines)?;
    let mut logs = match scores.replays.0.open(&mut for_update()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(ReplayCopier::new(opened?, &scores.replays.0.path)?),
    };

    let mut purged = PurgeTotals::default();
    let (mut reader, mut chunk) = (BufReader::new(&old_lines), Vec::new());
    while reader.read_until(b'\n', &mut chunk)? > 0 {
        for line in chunk.split_inclusive(|&byte| byte == b'\r') {
            let text = String::from_utf8_lossy(line);
            if person_in(&text).is_some_and(|person| is_covered_by(person, name)) {
                purged.lines += 1;
            } else if let Some(rest) = match_without(name, &text) {
                purged.lines += 1;
                lines.file.write_all(rest.as_bytes())?;
            } else {
                let moved =
                    logs.as_mut().map(|logs| logs.keep_log_of(&text)).transpose()?.flatten();
                lines.file.write_all(moved.as_ref().map_or(line, String::as_bytes))?;
            }
        }
        chunk.clear();
    }
    if purged.lines > 0 {
        let mut files: Vec<_> = logs.map(|it| it.replacement).into_iter().chain([lines]).collect();
        purged.bytes = files.iter_mut().map(ReplacementFile::finish).sum::<io::Result<_>>()?;
        files.iter().try_for_each(|file| fs::rename(&file.path, &file.destination))?;
    }
    Ok(purged)
}

/// Returns whose score or choice a line holds. The checksum is ignored, so that damaged lines are
/// purged too.
fn person_in(line: &str) -> Option<&str> {
    let mut fields = Fields::new(line.split_once('\t')?.1);
    fields.read("initials", Some);
    fields.read("login", Some)
}

/// If a line is a match in which `name` had a seat, this returns the line without that seat, or
/// nothing at all if fewer than two seats remain.
fn match_without(name: &str, line: &str) -> Option<String> {
    let Entry::Match(mut rated) = parse_entry(line)? else { return None };
    let removed = rated.seats.extract_if(.., |seat| is_covered_by(&seat.person, name)).count();
    (removed > 0).then(|| if rated.is_valid() { line_of_match(&rated) } else { String::new() })
}

/// Copies the logs that are to be kept from the old replay file to its replacement.
struct ReplayCopier {
    old: File,
    replacement: ReplacementFile,
    written: u64,
    /// The new offset of each log that has been copied, by its old offset and size.
    offsets: BTreeMap<[u32; 2], u64>,
}

impl ReplayCopier {
    fn new(old: File, path: &Path) -> io::Result<Self> {
        let replacement = ReplacementFile::beside(path, &old)?;
        Ok(Self { old, replacement, written: 0, offsets: BTreeMap::new() })
    }

    /// Copies the log that a score line refers to, and returns the line with the log's new offset.
    /// Returns `None` for a line that has no valid checksum.
    fn keep_log_of(&mut self, line: &str) -> io::Result<Option<String>> {
        let Some(mut fields) = checksummed_line::decode(line) else { return Ok(None) };
        let mut kept: Vec<String> = Vec::new();
        while let Some(field) = fields.take() {
            match Fields::new(field).counts("log") {
                Some(old @ [_, bytes]) => {
                    kept.extend(self.copy(old)?.map(|at| format!("log={at}/{bytes}")))
                }
                None => kept.push(field.into()),
            }
        }
        let ending = &line[line.trim_end().len()..];
        Ok(Some(format!("{}{ending}", checksummed_line::encode(&kept.join("\t")).trim_end())))
    }

    /// Copies a log once, and returns its new offset, or `None` if the old file does not have it.
    fn copy(&mut self, old @ [offset, bytes]: [u32; 2]) -> io::Result<Option<u64>> {
        let is_there = bytes as usize <= MAX_LOG_BYTES
            && u64::from(offset) + u64::from(bytes) <= self.replacement.old_bytes;
        if is_there && !self.offsets.contains_key(&old) {
            let mut log = vec![0; bytes as usize];
            self.old.read_exact_at(&mut log, offset.into())?;
            self.replacement.file.write_all(&log)?;
            self.offsets.insert(old, self.written);
            self.written += u64::from(bytes);
        }
        Ok(self.offsets.get(&old).copied())
    }
}

/// A new file with the owner and the mode of the one that it is to replace. Dropping it deletes it,
/// unless it has been moved into place.
struct ReplacementFile {
    file: BufWriter<File>,
    path: PathBuf,
    destination: PathBuf,
    old_bytes: u64,
}

impl ReplacementFile {
    fn beside(destination: &Path, old: &File) -> io::Result<Self> {
        let (old, mut path) = (old.metadata()?, destination.to_owned());
        path.as_mut_os_string().push(format!(".new{}", std::process::id()));
        let file =
            BufWriter::new(files::private_options().write(true).create_new(true).open(&path)?);
        let new = Self { file, path, destination: destination.into(), old_bytes: old.len() };
        fchown(new.file.get_ref(), Some(old.uid()), Some(old.gid()))?;
        new.file.get_ref().set_permissions(old.permissions())?;
        Ok(new)
    }

    /// Syncs the new file to disk, and returns by how many bytes it is smaller than the old file.
    fn finish(&mut self) -> io::Result<u64> {
        self.file.flush()?;
        self.file.get_ref().sync_all()?;
        Ok(self.old_bytes.saturating_sub(self.file.stream_position()?))
    }
}

impl Drop for ReplacementFile {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.path));
    }
}
