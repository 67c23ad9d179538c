//! The files through which the games and rooms of one host find each other.
//!
//! They are in `/tmp`, which is the only folder that all users can write on every Unix. Anyone can
//! put anything there, so nothing is opened through a link, and nothing is read without a limit.

use crate::config;
use crate::net::frame::PART_BYTES;
use crate::net::protocol::{Address, ResultsFile};
use nix::errno::Errno;
use nix::unistd::Pid;
use std::fs::{self, DirEntry, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixDatagram;
use std::path::{Path, PathBuf};
use std::time::Duration;

const FOLDER: &str = "/tmp";
const PREFIX: &str = ".tetrominotris-";
/// A result that some player never came back for is kept this long.
const RESULTS_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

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
    const ALL: [Self; 4] = [Self::Socket, Self::Listing, Self::Updates, Self::Results];

    fn extension(self) -> &'static str {
        match self {
            Self::Socket => "",
            Self::Listing => "listing",
            Self::Updates => "updates",
            Self::Results => "results",
        }
    }
}

/// The files of the players who can meet each other, who are those with the same lobby name.
#[derive(Clone, Copy)]
pub struct Lobby {
    checksum: u32,
}

impl Lobby {
    pub fn named(name: &str) -> Self {
        Self { checksum: crc32fast::hash(name.as_bytes()) }
    }

    pub(crate) fn from_environment() -> Self {
        Self::named(&config::lobby_name())
    }

    pub fn path(self, Address { random, process }: Address, file: HubFile) -> PathBuf {
        let name = format!("{PREFIX}{:08x}-{random:016x}-{process}", self.checksum);
        Path::new(FOLDER).join(name).with_extension(file.extension())
    }

    /// Returns the addresses that have a file of this kind. On the way it removes the files that
    /// killed programs have left, in any lobby.
    pub fn addresses_with(self, wanted: HubFile) -> impl Iterator<Item = Address> {
        let files = fs::read_dir(FOLDER).into_iter().flatten().flatten().filter_map(parse_entry);
        let files =
            files.filter(|&(lobby, address, file)| !lobby.remove_if_abandoned(address, file));
        let ours = files
            .filter(move |&(lobby, _, file)| lobby.checksum == self.checksum && file == wanted);
        ours.map(|(_, address, _)| address)
    }

    fn remove_if_abandoned(self, address: Address, file: HubFile) -> bool {
        let path = self.path(address, file);
        let is_unclaimed = |metadata: fs::Metadata| {
            let age = metadata.modified().ok().and_then(|at| at.elapsed().ok());
            metadata.len() > 0 && age.is_none_or(|age| age < RESULTS_LIFETIME)
        };
        let is_needed = has_process(address)
            || (file == HubFile::Results && path.symlink_metadata().is_ok_and(is_unclaimed));
        // A process in another container has another id here, but its socket still answers.
        !is_needed
            && super::sockets::connect(&self.path(address, HubFile::Socket)).is_err()
            && fs::remove_file(path).is_ok()
    }

    /// Returns whether a room is still running, and the contents of its results file.
    pub(crate) fn read_results(self, room: Address) -> ResultsFile {
        // A room writes its last result before it ends, so the file must be read second.
        let is_room_open = self.is_running(room);
        let file = read_published(&self.path(room, HubFile::Results), PART_BYTES);
        ResultsFile { is_room_open, bytes: file.map(|it| it.bytes).unwrap_or_default() }
    }

    /// Whether the program at this address is still running, even if it cannot be called just now.
    fn is_running(self, address: Address) -> bool {
        match super::sockets::connect(&self.path(address, HubFile::Socket)) {
            Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => false,
            Err(_) => has_process(address),
            Ok(_) => true,
        }
    }

    /// Tells every game that is showing the listings to read them again.
    pub(crate) fn announce_change(self) -> io::Result<()> {
        let socket = UnixDatagram::unbound()?;
        socket.set_nonblocking(true)?;
        let paths = self.addresses_with(HubFile::Updates).map(|it| self.path(it, HubFile::Updates));
        // A send fails if the socket is full, and its owner then has an announcement already.
        paths
            .filter(|path| super::sockets::owner(path).is_ok())
            .for_each(|path| _ = socket.send_to(&[0], path));
        Ok(())
    }
}

fn parse_entry(entry: DirEntry) -> Option<(Lobby, Address, HubFile)> {
    let name = entry.file_name().into_string().ok()?;
    let name = name.strip_prefix(PREFIX)?;
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let (checksum, rest) = stem.split_once('-')?;
    let (random, process) = rest.split_once('-')?;
    Some((
        Lobby { checksum: u32::from_str_radix(checksum, 16).ok()? },
        Address { random: u64::from_str_radix(random, 16).ok()?, process: process.parse().ok()? },
        HubFile::ALL.into_iter().find(|it| it.extension() == extension)?,
    ))
}

fn has_process(address: Address) -> bool {
    let id = i32::try_from(address.process).ok().filter(|&id| id > 0);
    id.is_some_and(|id| nix::sys::signal::kill(Pid::from_raw(id), None) != Err(Errno::ESRCH))
}

/// Returns a new address for this process.
pub fn new_address() -> Address {
    Address { random: super::clock::random(), process: std::process::id() }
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

/// Replaces a file atomically with one that everyone can read. The new file is locked for as long
/// as the returned handle is open.
pub fn publish(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let temporary = path.with_extension(format!("{:x}", super::clock::random()));
    let mut file = File::options().write(true).create_new(true).mode(0o600).open(&temporary)?;
    let mut write = || {
        file.lock()?;
        file.write_all(bytes)?;
        file.set_permissions(Permissions::from_mode(0o644))?;
        fs::rename(&temporary, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&temporary)))?;
    Ok(file)
}

pub(crate) struct PublishedFile {
    pub(crate) bytes: Vec<u8>,
    pub(crate) owner: libc::uid_t,
    /// Whether the program that wrote the file still has it open.
    pub(crate) is_held: bool,
}

/// Reads a file that another program has published. Returns None if it is missing or too large.
pub(crate) fn read_published(path: &Path, max_bytes: usize) -> Option<PublishedFile> {
    let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
    let file = File::options().read(true).custom_flags(flags).open(path).ok()?;
    let metadata =
        file.metadata().ok().filter(|it| it.is_file() && it.len() <= max_bytes as u64)?;
    let mut bytes = Vec::new();
    (&file).take(metadata.len()).read_to_end(&mut bytes).ok()?;
    Some(PublishedFile { bytes, owner: metadata.uid(), is_held: file.try_lock_shared().is_err() })
}
