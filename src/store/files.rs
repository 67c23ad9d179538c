//! Reads files with a size limit, replaces them atomically, and appends lines to them.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt, OpenOptionsExt};
use std::path::Path;

/// The size limit for keymap, board, theme and settings files.
pub(crate) const MAX_TEXT_BYTES: u64 = 1 << 20;

pub(crate) fn read_at_most(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve(size as usize + 1);
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

fn too_large(limit: u64) -> io::Error {
    let message = format!("larger than the limit of {} MiB", limit >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// Decodes UTF-8, or the encoding that a byte-order mark names, and turns line breaks into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode(&read_at_most(&File::open(path)?, MAX_TEXT_BYTES)?))
}

/// Reads a file like [`read_text`], but returns `None` if the file does not exist.
pub(crate) fn read_text_if_present(path: &Path) -> io::Result<Option<String>> {
    use io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
    match read_text(path) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        // A file counts as missing if the player may not even enter its folder.
        Err(error) if error.kind() == PermissionDenied && !path.exists() => Ok(None),
        other => other.map(Some),
    }
}

/// Creates the missing parent folders of a file, with access for this user only.
pub(crate) fn make_parents(path: &Path) -> io::Result<()> {
    path.parent()
        .map_or(Ok(()), |folder| DirBuilder::new().recursive(true).mode(0o700).create(folder))
}

/// Returns options under which a newly created file can be read by this user only.
pub(crate) fn private_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.mode(0o600);
    options
}

/// Replaces a file's contents atomically. It keeps the file's mode, and follows a symbolic link.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    make_parents(path)?;
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let temporary = path.with_extension(format!("new{}", std::process::id()));
    let write = || {
        let mut file =
            private_options().write(true).create(true).truncate(true).open(&temporary)?;
        file.write_all(bytes)?;
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.sync_data()?;
        fs::rename(&temporary, &path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Appends lines to a private file. If a crash left its last line unfinished, that is ended first.
pub(crate) fn append(path: &Path, lines: &str) -> io::Result<()> {
    make_parents(path)?;
    let (mut file, mut last) =
        (private_options().read(true).append(true).create(true).open(path)?, *b"\n");
    file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
    file.write_all([if last == *b"\n" { "" } else { "\n" }, lines].concat().as_bytes())
}

/// Returns a short name, which is safe in a path, for a score file's path or a host's name.
pub(crate) fn short_name(path_or_host: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(path_or_host))
}

/// Returns the error for a file that belongs in the home folder when the player has none.
pub(crate) fn no_home() -> io::Error {
    io::Error::other("HOME is not set")
}

/// Returns an error's message without the "(os error N)" that the standard library adds.
pub(crate) fn error_message(error: &io::Error) -> String {
    match error.raw_os_error() {
        Some(number) => nix::errno::Errno::from_raw(number).desc().to_lowercase(),
        None => error.to_string(),
    }
}
