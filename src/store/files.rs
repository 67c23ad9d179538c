//! Reading and replacing files.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt, OpenOptionsExt};
use std::path::Path;

/// The limit on keymaps, boards, themes and settings.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;

pub fn read_at_most(file: &File, limit: u64) -> io::Result<Vec<u8>> {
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

pub fn too_large(limit: u64) -> io::Error {
    let message = format!("larger than the limit of {} MiB", limit >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// UTF-8, or whatever a byte-order mark says, with each kind of line break as `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode(&read_at_most(&File::open(path)?, MAX_TEXT_BYTES)?))
}

/// As [`read_text`], for a file that need not be there.
pub fn read_text_if_present(path: &Path) -> io::Result<Option<String>> {
    use io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
    match read_text(path) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        // In a folder that cannot be entered, there is nothing that the player put there.
        Err(error) if error.kind() == PermissionDenied && !path.exists() => Ok(None),
        other => other.map(Some),
    }
}

/// Creates the folders that lead to a file, for this user alone.
pub fn make_parents(path: &Path) -> io::Result<()> {
    path.parent()
        .map_or(Ok(()), |folder| DirBuilder::new().recursive(true).mode(0o700).create(folder))
}

/// Options that create a file which only this user can read.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.mode(0o600);
    options
}

/// Swaps in new contents all at once. The mode stays, and so does a symbolic link, whose target changes.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    make_parents(path)?;
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let temporary = path.with_extension(format!("new{}", std::process::id()));
    let write = || {
        let mut file = private().write(true).create(true).truncate(true).open(&temporary)?;
        file.write_all(bytes)?;
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.sync_data()?;
        fs::rename(&temporary, &path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Adds lines to a file of the player's own, after ending one that a crash has torn.
pub fn append(path: &Path, lines: &str) -> io::Result<()> {
    make_parents(path)?;
    let (mut file, mut last) = (private().read(true).append(true).create(true).open(path)?, *b"\n");
    file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
    file.write_all([if last == *b"\n" { "" } else { "\n" }, lines].concat().as_bytes())
}

/// For a file that would be in the home folder of a player who has none.
pub fn no_home() -> io::Error {
    io::Error::other("HOME is not set")
}

/// An error's cause, without the number that the system gives it.
pub fn cause(error: &io::Error) -> String {
    match error.raw_os_error() {
        Some(number) => nix::errno::Errno::from_raw(number).desc().to_lowercase(),
        None => error.to_string(),
    }
}
