//! One score file. It is only ever appended to, a checksummed line at a time, so no crash and no
//! other player can take away what it holds. The tables are worked out on reading.

use super::legacy;
use crate::play::fields::{self, Fields};
use crate::play::ranking::{HighScore, Tables};
use crate::play::result::GameResult;
use crate::store::{files, sealed_line};
use encoding_rs::{Encoding, UTF_8};
use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Seek, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

const HEADING: &str = "# tetrominotris high scores\n";
const MAX_BYTES: u64 = 256 << 20;
const LOCK_PATIENCE: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub struct Contents {
    pub tables: Tables,
    /// Torn or damaged lines.
    pub skipped: usize,
}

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
        match opened {
            Ok(file) => parse(&text_of(&file)?, places),
            Err(error) if error.kind() == io::ErrorKind::NotFound => parse("", places),
            Err(error) => Err(error),
        }
    }

    /// Saves a score if the tables need it, and returns them as they then stand.
    pub fn add(&self, score: &HighScore, places: usize) -> io::Result<Tables> {
        let tables = self.read(places)?.tables;
        let mut with_score = tables.clone();
        with_score.enter(score.clone());
        if with_score == tables {
            return Ok(tables);
        }
        let file = self.still_open().unwrap_or_else(|| self.open_to_append())?;
        // Anyone who can read the file can hold its lock for ever. An append is safe without it
        // on a local disk, and reading the line back shows whether it was elsewhere.
        files::lock_within(&file, LOCK_PATIENCE);
        let line = sealed_line::seal(&to_fields(score));
        let appended = append(&file, &line);
        drop(file.unlock());
        appended?;
        file.sync_data()?;
        let text = text_of(&file)?;
        if !text.contains(&format!("\n{line}")) {
            return Err(io::Error::other("the score did not read back"));
        }
        Ok(parse(&text, places)?.tables)
    }

    /// The file that was kept open, unless the path has come to name another.
    fn still_open(&self) -> Option<io::Result<File>> {
        let file = self.kept_open.as_ref()?;
        let (kept, named) = (file.metadata().ok()?, fs::symlink_metadata(&self.path).ok()?);
        (kept.dev() == named.dev() && kept.ino() == named.ino()).then(|| file.try_clone())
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

fn bytes_of(mut file: &File) -> io::Result<Vec<u8>> {
    file.rewind()?;
    files::read_at_most(file, MAX_BYTES)
}

fn text_of(file: &File) -> io::Result<String> {
    Ok(files::decode(&bytes_of(file)?))
}

/// One write, which first finishes the heading or ends a torn line if need be.
fn append(mut file: &File, line: &str) -> io::Result<()> {
    let bytes = bytes_of(file)?;
    if Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Err(io::Error::other("not saved as plain text"));
    }
    let before = match HEADING.as_bytes().strip_prefix(bytes.as_slice()) {
        Some(rest_of_heading) => rest_of_heading,
        None if bytes.ends_with(b"\n") => b"",
        None => b"\n",
    };
    file.write_all(&[before, line.as_bytes()].concat())
}

fn parse(text: &str, places: usize) -> io::Result<Contents> {
    let mut contents = Contents { tables: Tables::new(places), skipped: 0 };
    let text = text.trim();
    let mut is_ours = HEADING.starts_with(text) || text.starts_with(HEADING.trim_end());
    let mut lines = text.lines().peekable();
    if let Some(first) = lines.next_if(|first| legacy::recognises(first, text)) {
        legacy::records(first).into_iter().for_each(|score| contents.tables.enter(score));
        is_ours = true;
    }
    for line in lines.filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
        match sealed_line::open(line).and_then(from_fields) {
            Some(score) => {
                contents.tables.enter(score);
                is_ours = true;
            }
            None => contents.skipped += 1,
        }
    }
    if is_ours { Ok(contents) } else { Err(io::Error::other("not a tetrominotris score file")) }
}

fn to_fields(score: &HighScore) -> String {
    let [initials, login, when] =
        [&score.initials, &score.login, &score.when].map(|it| fields::value(it));
    format!("initials={initials}\tlogin={login}\twhen={when}\t{}", score.result.to_fields())
}

fn from_fields(mut fields: Fields) -> Option<HighScore> {
    Some(HighScore {
        initials: fields.text("initials")?.to_owned(),
        login: fields.text("login")?.to_owned(),
        when: fields.text("when")?.to_owned(),
        result: GameResult::from_fields(&mut fields)?,
    })
}
