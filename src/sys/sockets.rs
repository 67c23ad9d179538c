//! The Unix sockets through which the games on one host find each other.
//!
//! Each running game listens on a socket in `/tmp`, which is the only folder that all users can
//! write on every Unix. The socket's name is random, so that nobody can take it first. The name
//! ends in the game's process id, so that the socket of a killed game can be recognised and
//! removed.

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::socket::{self, AddressFamily, SockFlag, SockType, UnixAddr};
use nix::unistd::Pid;
use std::fs::{self, DirEntry, Permissions};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};

const FOLDER: &str = "/tmp";
const PREFIX: &str = ".tetrominotris-";

/// A non-blocking connection to another game, with the user that the system says is at its other
/// end.
pub struct PeerSocket {
    pub stream: UnixStream,
    pub user: libc::uid_t,
    /// If this game made the connection, the hub id in the name of the other game's socket.
    pub dialled: Option<u64>,
}

pub(crate) struct Listener {
    socket: UnixListener,
    path: PathBuf,
    /// The inode of the socket's file. Once that is deleted, another user could make a file with
    /// the same path.
    inode: u64,
}

fn prefix_of(lobby: &str) -> String {
    format!("{PREFIX}{:08x}-", crc32fast::hash(lobby.as_bytes()))
}

/// Connects to every game in a lobby except the one with `own_id`. Games that start later connect
/// to this one.
pub fn connect_to_everyone(lobby: &str, own_id: u64) -> impl Iterator<Item = PeerSocket> {
    let prefix = prefix_of(lobby);
    let sockets = fs::read_dir(FOLDER).into_iter().flatten().flatten().filter(is_game_socket);
    sockets.inspect(remove_if_abandoned).filter_map(move |entry| {
        let name = entry.file_name().into_string().ok().filter(|name| name.starts_with(&prefix))?;
        let id =
            u64::from_str_radix(name.rsplit('-').nth(1)?, 16).ok().filter(|&id| id != own_id)?;
        identify(connect(&entry.path()).ok()?, Some(id)).ok()
    })
}

impl Listener {
    /// `unguessable` must be random. It goes into the socket's name, so that nobody can take that
    /// name first.
    pub(crate) fn open(lobby: &str, id: u64, unguessable: u64) -> io::Result<Self> {
        let name = format!("{}{unguessable:x}-{id:016x}-{}", prefix_of(lobby), Pid::this());
        let path = Path::new(FOLDER).join(name);
        let mut listener = Self { socket: UnixListener::bind(&path)?, path, inode: 0 };
        listener.inode = listener.path.symlink_metadata()?.ino();
        listener.socket.set_nonblocking(true)?;
        fs::set_permissions(&listener.path, Permissions::from_mode(0o666))?;
        Ok(listener)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the socket's file is still in place, so that other games can connect. Many hosts
    /// delete old files from `/tmp`.
    pub(crate) fn is_file_in_place(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|it| it.ino() == self.inode)
    }

    /// Accepts one connection. An error means that it is still in the queue, as when no more files
    /// can be opened.
    pub(crate) fn accept(&self) -> io::Result<Option<PeerSocket>> {
        match self.socket.accept() {
            Ok((stream, _)) => {
                Ok(stream.set_nonblocking(true).and_then(|()| identify(stream, None)).ok())
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.path));
    }
}

/// A symbolic link is not taken for a game's socket, because it could lead to some other program's
/// socket.
fn is_game_socket(entry: &DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with(PREFIX)
        && entry.file_type().is_ok_and(|it| it.is_socket())
}

fn remove_if_abandoned(entry: &DirEntry) {
    let process =
        entry.file_name().to_string_lossy().rsplit('-').next().and_then(|it| it.parse().ok());
    let is_gone =
        |process| nix::sys::signal::kill(Pid::from_raw(process), None) == Err(Errno::ESRCH);
    if process.is_some_and(is_gone) && connect(&entry.path()).is_err() {
        drop(fs::remove_file(entry.path()));
    }
}

/// Connects without blocking. The standard library's `connect` would wait for ever on a full listen
/// queue.
fn connect(path: &Path) -> io::Result<UnixStream> {
    let socket = socket::socket(AddressFamily::Unix, SockType::Stream, SockFlag::empty(), None);
    let stream = UnixStream::from(socket?);
    fcntl(&stream, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC))?;
    stream.set_nonblocking(true)?;
    socket::connect(stream.as_raw_fd(), &UnixAddr::new(path)?)?;
    Ok(stream)
}

/// Finds the user at the other end of a socket. POSIX has no call for this, so the call depends on
/// the system.
fn identify(stream: UnixStream, dialled: Option<u64>) -> io::Result<PeerSocket> {
    #[cfg(target_os = "linux")]
    let user = socket::getsockopt(&stream, socket::sockopt::PeerCredentials)?.uid();
    #[cfg(not(target_os = "linux"))]
    let user = nix::unistd::getpeereid(&stream)?.0.as_raw();
    Ok(PeerSocket { stream, user, dialled })
}
