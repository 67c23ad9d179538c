//! The files through which the games and rooms of one host find each other.
//!
//! Each has a folder of its own in `/tmp`, which is the only place that all users can write on every
//! Unix. The folder's name includes its user, and a folder that belongs to anyone else is ignored.
//! Nothing in it is opened through a link, or read without a limit.

use super::sockets;
use crate::config;
use crate::net::protocol::{Address, ResultsFile};
use nix::errno::Errno;
use nix::unistd::{Pid, geteuid};
use std::fs::{self, DirBuilder, DirEntry, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

const PARENT: &str = "/tmp";
const PREFIX: &str = ".tetrominotris-";
/// A result that some player never came back for is kept this long.
const RESULTS_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// The extension of a file while it is being written.
const UNFINISHED: &str = "new";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HubFile {
    /// The socket on which a game or a room is called.
    Socket,
    /// What it publishes about itself. Its owner holds a lock on this file for as long as it runs.
    Listing,
    /// A game has this socket while it shows the listings. A datagram there says that one changed.
    Updates,
    Results,
}

impl HubFile {
    fn name(self) -> &'static str {
        match self {
            Self::Socket => "tetrominotris-socket",
            Self::Listing => "tetrominotris-listing",
            Self::Updates => "tetrominotris-updates",
            Self::Results => "tetrominotris-results",
        }
    }
}

/// A group of games and rooms that can find each other, because they have the same
/// `TETROMINOTRIS_LOBBY`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lobby {
    checksum: u32,
}

/// The folder of one game or room, which may or may not exist.
#[derive(Clone, Copy)]
pub struct HubFolder {
    pub(crate) lobby: Lobby,
    pub address: Address,
}

impl Lobby {
    pub fn named(name: &str) -> Self {
        Self { checksum: crc32fast::hash(name.as_bytes()) }
    }

    pub(crate) fn from_environment() -> Self {
        Self::named(&config::lobby_name())
    }

    pub(crate) fn folder(self, address: Address) -> HubFolder {
        HubFolder { lobby: self, address }
    }

    /// Returns a folder for this process, which has yet to be made.
    pub fn new_folder(self) -> HubFolder {
        let (random, process) = (super::clock::random(), std::process::id());
        self.folder(Address { random, user: geteuid().as_raw(), process })
    }

    /// Returns the lobby's folders. On the way it clears up after killed programs, in any lobby.
    pub fn folders(self) -> impl Iterator<Item = HubFolder> {
        let all =
            fs::read_dir(PARENT).into_iter().flatten().flatten().filter_map(HubFolder::of_entry);
        all.inspect(|folder| folder.remove_if_abandoned())
            .filter(move |folder| folder.lobby == self)
    }

    /// Tells every game that is showing the listings to read them again.
    pub(crate) fn announce_change(self) -> io::Result<()> {
        let socket = UnixDatagram::unbound()?;
        socket.set_nonblocking(true)?;
        let paths = self.folders().flat_map(|folder| folder.file(HubFile::Updates));
        // A send fails if the socket is full, and its owner then has an announcement already.
        paths
            .filter(|path| sockets::is_socket(path))
            .for_each(|path| _ = socket.send_to(&[0], path));
        Ok(())
    }
}

impl HubFolder {
    fn of_entry(entry: DirEntry) -> Option<Self> {
        let name = entry.file_name().into_string().ok()?;
        let mut parts = name.strip_prefix(PREFIX)?.split('-');
        let lobby = Lobby { checksum: u32::from_str_radix(parts.next()?, 16).ok()? };
        let random = u64::from_str_radix(parts.next()?, 16).ok()?;
        let (user, process) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(lobby.folder(Address { random, user, process })).filter(|it| it.path() == entry.path())
    }

    pub fn path(self) -> PathBuf {
        let (lobby, Address { random, user, process }) = (self.lobby.checksum, self.address);
        Path::new(PARENT).join(format!("{PREFIX}{lobby:08x}-{random:016x}-{user}-{process}"))
    }

    /// Returns the path of one of the folder's files. Fails unless the folder belongs to its user.
    pub fn file(self, file: HubFile) -> io::Result<PathBuf> {
        let (path, metadata) = (self.path(), self.path().symlink_metadata()?);
        let is_genuine = metadata.is_dir() && metadata.uid() == self.address.user;
        is_genuine.then(|| path.join(file.name())).ok_or(io::ErrorKind::PermissionDenied.into())
    }

    /// Works like [`file`](Self::file) for this program's own folder, which it makes if necessary.
    pub fn own_file(self, file: HubFile) -> io::Result<PathBuf> {
        if DirBuilder::new().mode(0o700).create(self.path()).is_ok() {
            fs::set_permissions(self.path(), Permissions::from_mode(0o755))?;
        }
        self.file(file)
    }

    pub fn connect(self) -> io::Result<UnixStream> {
        sockets::connect(&self.file(HubFile::Socket)?)
    }

    fn has_process(self) -> bool {
        let id = i32::try_from(self.address.process).ok().filter(|&id| id > 0);
        id.is_some_and(|id| nix::sys::signal::kill(Pid::from_raw(id), None) != Err(Errno::ESRCH))
    }

    /// Whether the folder's program is still running, even if it cannot be called just now.
    fn is_running(self) -> bool {
        match self.connect().map_err(|error| error.kind()) {
            // A program in another container has a process id that means nothing here, so its
            // socket is tried first.
            Ok(_) | Err(io::ErrorKind::WouldBlock) => true,
            // Other systems also refuse a connection when the socket's queue is full.
            Err(io::ErrorKind::ConnectionRefused) if cfg!(target_os = "linux") => false,
            Err(_) => self.has_process(),
        }
    }

    fn remove_if_abandoned(self) {
        let may_remove = geteuid().is_root() || geteuid().as_raw() == self.address.user;
        if may_remove && !self.has_process() && !self.is_running() {
            self.remove();
        }
    }

    /// Removes the folder, unless it holds results that a player may still come back for.
    fn remove(self) {
        let is_unclaimed = |it: fs::Metadata| {
            let age = it.modified().ok().and_then(|at| at.elapsed().ok());
            it.is_file() && it.len() > 0 && age.is_none_or(|age| age < RESULTS_LIFETIME)
        };
        for file in [HubFile::Listing, HubFile::Updates, HubFile::Socket, HubFile::Results] {
            let Ok(path) = self.file(file) else { return };
            drop(fs::remove_file(path.with_extension(UNFINISHED)));
            if !(file == HubFile::Results && path.symlink_metadata().is_ok_and(is_unclaimed)) {
                drop(fs::remove_file(path));
            }
        }
        drop(fs::remove_dir(self.path()));
    }

    /// Replaces one of this program's files atomically, with one that everyone can read. The new
    /// file is locked for as long as the returned handle is open.
    pub fn publish(self, file: HubFile, bytes: &[u8]) -> io::Result<File> {
        let path = self.own_file(file)?;
        let unfinished = path.with_extension(UNFINISHED);
        let mut file = File::options()
            .write(true)
            .create(true)
            .truncate(true)
            .mode(0o600)
            .open(&unfinished)?;
        file.lock()?;
        file.write_all(bytes)?;
        file.set_permissions(Permissions::from_mode(0o644))?;
        fs::rename(unfinished, path).and(Ok(file))
    }

    /// Reads a file that another program has published. Returns None if it is missing or too large.
    pub(crate) fn read(self, file: HubFile, max_bytes: usize) -> Option<PublishedFile> {
        let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
        let file =
            File::options().read(true).custom_flags(flags).open(self.file(file).ok()?).ok()?;
        let size =
            file.metadata().ok().filter(|it| it.is_file() && it.len() <= max_bytes as u64)?.len();
        let mut bytes = Vec::new();
        (&file).take(size).read_to_end(&mut bytes).ok()?;
        Some(PublishedFile { bytes, is_held: file.try_lock_shared().is_err() })
    }

    pub(crate) fn read_results(self) -> ResultsFile {
        // A room writes its last result before it ends, so the file must be read second.
        let is_room_open = self.is_running();
        let file = self.read(HubFile::Results, ResultsFile::MAX_BYTES);
        ResultsFile { is_room_open, bytes: file.map(|it| it.bytes).unwrap_or_default() }
    }
}

pub(crate) struct PublishedFile {
    pub(crate) bytes: Vec<u8>,
    /// Whether the program that wrote the file still has it open.
    pub(crate) is_held: bool,
}

/// A file that this program has made, and removes when it is dropped.
pub(crate) struct OwnFile {
    path: PathBuf,
    /// Once the file has been deleted, another file can have the same path.
    inode: u64,
}

impl OwnFile {
    pub(crate) fn at(path: PathBuf) -> io::Result<Self> {
        Ok(Self { inode: path.symlink_metadata()?.ino(), path })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Many hosts delete old files from `/tmp`, even while they are in use.
    pub(crate) fn is_in_place(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|it| it.ino() == self.inode)
    }
}

impl Drop for OwnFile {
    fn drop(&mut self) {
        if self.is_in_place() {
            drop(fs::remove_file(&self.path));
        }
    }
}

/// Removes this program's folder when it is dropped.
pub(crate) struct OwnFolder(pub(crate) HubFolder);

impl Drop for OwnFolder {
    fn drop(&mut self) {
        self.0.remove();
    }
}
