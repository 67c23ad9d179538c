//! The Unix sockets through which the games and rooms of one host call each other. None blocks.

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::socket::{self, AddressFamily, SockFlag, SockType, UnixAddr};
use std::fs::{self, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::net::{UnixDatagram, UnixListener, UnixStream};
use std::path::Path;

fn open_to_everyone(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o666))
}

pub(crate) fn listen(path: &Path) -> io::Result<UnixListener> {
    let listener = UnixListener::bind(path)?;
    listener.set_nonblocking(true).and(open_to_everyone(path)).and(Ok(listener))
}

pub(crate) fn bind_datagrams(path: &Path) -> io::Result<UnixDatagram> {
    let socket = UnixDatagram::bind(path)?;
    socket.set_nonblocking(true).and(open_to_everyone(path)).and(Ok(socket))
}

/// A symbolic link does not count, because it could lead to some other program's socket.
pub(super) fn is_socket(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| it.file_type().is_socket())
}

/// Connects without blocking. The standard library's `connect` would wait for ever on a full listen
/// queue.
pub(super) fn connect(path: &Path) -> io::Result<UnixStream> {
    is_socket(path).then_some(()).ok_or(io::ErrorKind::NotFound)?;
    let socket = socket::socket(AddressFamily::Unix, SockType::Stream, SockFlag::empty(), None);
    let stream = UnixStream::from(socket?);
    fcntl(&stream, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC))?;
    stream.set_nonblocking(true)?;
    socket::connect(stream.as_raw_fd(), &UnixAddr::new(path)?)?;
    Ok(stream)
}

/// Finds the user at the other end of a socket. POSIX has no call for this, so the call depends on
/// the system.
pub(crate) fn peer_user(stream: &UnixStream) -> io::Result<libc::uid_t> {
    #[cfg(target_os = "linux")]
    return Ok(socket::getsockopt(stream, socket::sockopt::PeerCredentials)?.uid());
    #[cfg(not(target_os = "linux"))]
    return Ok(nix::unistd::getpeereid(stream)?.0.as_raw());
}
