//! Opening a file that other users can write, and that may have been replaced by a trap.

use crate::store::files;
use std::fs::{self, File, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writers {
    Everyone,
    OnePlayer,
}

#[derive(Debug)]
pub struct AppendOnlyFile {
    pub path: PathBuf,
    pub writers: Writers,
    /// Opened while the program still had the group that may write it.
    kept_open: Option<File>,
}

impl AppendOnlyFile {
    pub fn new(path: PathBuf, writers: Writers) -> Self {
        Self { path, writers, kept_open: None }
    }

    pub fn keep_open(&mut self) {
        self.kept_open = self.open_to_append().ok();
    }

    pub fn reader(&self) -> io::Result<File> {
        self.still_open().unwrap_or_else(|| self.open(OpenOptions::new().read(true)))
    }

    pub fn appender(&self) -> io::Result<File> {
        self.still_open().unwrap_or_else(|| self.open_to_append())
    }

    /// The file that was kept open, unless the path has come to name another.
    fn still_open(&self) -> Option<io::Result<File>> {
        self.kept_open.as_ref().filter(|file| self.is_named(file)).map(File::try_clone)
    }

    /// Whether the path still leads to this file. An editor may have put another in its place.
    pub fn is_named(&self, file: &File) -> bool {
        let identity = |it: io::Result<fs::Metadata>| it.ok().map(|it| (it.dev(), it.ino()));
        identity(file.metadata()) == identity(fs::symlink_metadata(&self.path))
    }

    /// Creating is tried second, because in a sticky folder it fails on another user's file.
    fn open_to_append(&self) -> io::Result<File> {
        let mut options = files::private();
        options.read(true).append(true);
        match self.open(&mut options) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            opened => return opened,
        }
        if self.writers == Writers::OnePlayer {
            files::make_parents(&self.path)?;
        }
        match self.open(options.clone().create_new(true)) {
            Ok(file) if self.writers == Writers::Everyone => {
                file.set_permissions(Permissions::from_mode(0o664)).map(|()| file)
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => self.open(&mut options),
            created => created,
        }
    }

    /// Refuses what another user could have put in the file's place: a link, a pipe, a device.
    pub fn open(&self, options: &mut OpenOptions) -> io::Result<File> {
        match options.custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(&self.path) {
            Ok(file) if file.metadata()?.is_file() => Ok(file),
            Ok(_) => Err(io::Error::other("not a regular file")),
            Err(_) if self.path.is_symlink() => Err(io::Error::other("a symbolic link")),
            Err(error) => Err(error),
        }
    }
}
