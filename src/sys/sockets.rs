//! Finding other players on this host.
//!
//! Each running game listens on a socket in `/tmp`, the one folder that every user of every Unix
//! can write. Its name is random, so nobody can take it first, and ends in the id of its process,
//! so that one left by a killed game can be removed.

use super::users;
use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::socket::{self, AddressFamily, SockFlag, SockType, UnixAddr};
use nix::unistd::Pid;
use std::fs::{self, DirEntry, Permissions};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};

const FOLDER: &str = "/tmp";
const PREFIX: &str = ".tetrominotris-";
const MOST_CALLS: usize = 1024;

/// A connection, which never blocks, and the user that the system says is at its other end.
pub struct Caller {
    pub stream: UnixStream,
    pub user: String,
    /// The id in their socket's name, if it was we who called.
    pub dialled: Option<u64>,
}

pub struct Listener {
    socket: UnixListener,
    /// How the names of the sockets in this lobby begin.
    lobby_prefix: String,
    path: PathBuf,
}

impl Listener {
    pub fn open(lobby: &str, id: u64) -> io::Result<Self> {
        let lobby_prefix = format!("{PREFIX}{:08x}-", crc32fast::hash(lobby.as_bytes()));
        let path = Path::new(FOLDER).join(format!("{lobby_prefix}{id:016x}-{}", Pid::this()));
        let listener = Self { socket: UnixListener::bind(&path)?, lobby_prefix, path };
        listener.socket.set_nonblocking(true)?;
        fs::set_permissions(&listener.path, Permissions::from_mode(0o666))?;
        Ok(listener)
    }

    /// Connects to everyone who is already here. Those who come later will call us.
    pub fn call_everyone(&self) -> io::Result<impl Iterator<Item = Caller>> {
        let is_in_lobby = |entry: &DirEntry| {
            entry.file_name().to_string_lossy().starts_with(&self.lobby_prefix)
                && entry.path() != self.path
        };
        let sockets = fs::read_dir(FOLDER)?.flatten().filter(is_game_socket);
        let others = sockets.inspect(remove_if_abandoned).filter(is_in_lobby).take(MOST_CALLS);
        Ok(others.filter_map(|entry| {
            let id =
                u64::from_str_radix(entry.file_name().to_str()?.rsplit('-').nth(1)?, 16).ok()?;
            identify(connect(&entry.path()).ok()?, Some(id)).ok()
        }))
    }

    /// Fails only if the caller is still in the queue, as when no more files can be opened.
    pub fn answer(&self) -> io::Result<Option<Caller>> {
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

/// A symbolic link does not count, because it could lead to some other program's socket.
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

/// The standard library's connect would wait for ever on a listener whose queue is full.
fn connect(path: &Path) -> io::Result<UnixStream> {
    let stream = UnixStream::from(socket::socket(
        AddressFamily::Unix,
        SockType::Stream,
        SockFlag::empty(),
        None,
    )?);
    fcntl(&stream, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC))?;
    stream.set_nonblocking(true)?;
    socket::connect(stream.as_raw_fd(), &UnixAddr::new(path)?)?;
    Ok(stream)
}

/// POSIX has no way to ask who is at the other end.
fn identify(stream: UnixStream, dialled: Option<u64>) -> io::Result<Caller> {
    #[cfg(target_os = "linux")]
    let user = socket::getsockopt(&stream, socket::sockopt::PeerCredentials)?.uid();
    #[cfg(not(target_os = "linux"))]
    let user = nix::unistd::getpeereid(&stream)?.0.as_raw();
    Ok(Caller { stream, user: users::name_of(user), dialled })
}
