//! Safely opens a file that other users can write, and could replace with a link, pipe or device.

use crate::store::files;
use std::fs::{self, File, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WritableBy {
    Everyone,
    OnePlayer,
}

#[derive(Debug)]
pub(crate) struct AppendOnlyFile {
    pub(crate) path: PathBuf,
    pub(crate) writable_by: WritableBy,
    /// A handle that was opened before the program dropped its setgid right to write the file.
    kept_open: Option<File>,
}

impl AppendOnlyFile {
    pub(crate) fn new(path: PathBuf, writable_by: WritableBy) -> Self {
        Self { path, writable_by, kept_open: None }
    }

    pub(crate) fn keep_open(&mut self) {
        self.kept_open = self.open_to_append().ok();
    }

    pub(crate) fn reader(&self) -> io::Result<File> {
        self.still_open().unwrap_or_else(|| self.open(OpenOptions::new().read(true)))
    }

    pub(crate) fn appender(&self) -> io::Result<File> {
        self.still_open().unwrap_or_else(|| self.open_to_append())
    }

    /// Duplicates the handle that was kept open, unless the path now names a different file.
    fn still_open(&self) -> Option<io::Result<File>> {
        self.kept_open.as_ref().filter(|file| self.is_at_path(file)).map(File::try_clone)
    }

    /// Returns whether the path still names this file. An editor may have replaced the file.
    pub(crate) fn is_at_path(&self, file: &File) -> bool {
        let identity = |it: io::Result<fs::Metadata>| it.ok().map(|it| (it.dev(), it.ino()));
        identity(file.metadata()) == identity(fs::symlink_metadata(&self.path))
    }

    /// Opens or creates the file. It tries without `O_CREAT` first, because in a sticky folder that
    /// flag makes opening another user's file fail.
    fn open_to_append(&self) -> io::Result<File> {
        let mut options = files::private_options();
        options.read(true).append(true);
        match self.open(&mut options) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            opened => return opened,
        }
        if self.writable_by == WritableBy::OnePlayer {
            files::make_parents(&self.path)?;
        }
        match self.open(options.clone().create_new(true)) {
            Ok(file) if self.writable_by == WritableBy::Everyone => {
                file.set_permissions(Permissions::from_mode(0o664)).map(|()| file)
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => self.open(&mut options),
            created => created,
        }
    }

    /// Opens the path only if it is a regular file, and not a symbolic link, a pipe or a device.
    pub(crate) fn open(&self, options: &mut OpenOptions) -> io::Result<File> {
        match options.custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(&self.path) {
            Ok(file) if file.metadata()?.is_file() => Ok(file),
            Ok(_) => Err(io::Error::other("not a regular file")),
            Err(_) if self.path.is_symlink() => Err(io::Error::other("a symbolic link")),
            Err(error) => Err(error),
        }
    }
}
