//! Finding other players on this host.
//!
//! Each waiting player listens on a socket in Linux's abstract namespace. It needs no folder that
//! everyone can write, and it goes when its process does, however that ends.

use super::users;
use std::collections::BTreeSet;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};

/// A connection, which never blocks, and the user that the system says is at its other end.
pub struct Caller {
    pub stream: UnixStream,
    pub user: String,
}

pub struct Door {
    listener: UnixListener,
    prefix: String,
    name: String,
}

impl Door {
    const MOST_CALLS: usize = 1024;

    pub fn open(lobby: &str, id: u64) -> io::Result<Self> {
        let prefix = format!("tetrominotris/{:08x}/", crc32fast::hash(lobby.as_bytes()));
        let name = format!("{prefix}{id:016x}");
        let listener = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name)?)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, prefix, name })
    }

    /// Connects to everyone who is already waiting. Those who come later will call us.
    pub fn call_everyone(&self) -> io::Result<impl Iterator<Item = Caller> + use<>> {
        let table = std::fs::read("/proc/net/unix")?;
        let table = String::from_utf8_lossy(&table);
        let names = table.lines().filter_map(|line| Some(line.split_once(" @")?.1));
        let others = names.filter(|name| name.starts_with(&self.prefix) && *name != self.name);
        let others: BTreeSet<String> = others.map(String::from).collect();
        let calls = others.into_iter().take(Self::MOST_CALLS);
        Ok(calls.filter_map(|name| connect(&name).and_then(identify).ok()))
    }

    pub fn answer(&self) -> Option<Caller> {
        let (stream, _) = self.listener.accept().ok()?;
        stream.set_nonblocking(true).and_then(|()| identify(stream)).ok()
    }
}

impl AsRawFd for Door {
    fn as_raw_fd(&self) -> RawFd {
        self.listener.as_raw_fd()
    }
}

fn check(status: libc::c_int) -> io::Result<libc::c_int> {
    if status < 0 { Err(io::Error::last_os_error()) } else { Ok(status) }
}

/// The standard library's connect would wait for ever on a listener whose queue is full.
fn connect(name: &str) -> io::Result<UnixStream> {
    let mut address = libc::sockaddr_un { sun_family: libc::AF_UNIX as _, sun_path: [0; 108] };
    let path = address.sun_path.get_mut(1..=name.len()).ok_or(io::ErrorKind::InvalidInput)?;
    path.iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte as _);
    let length = std::mem::offset_of!(libc::sockaddr_un, sun_path) + 1 + name.len();
    let kind = libc::SOCK_STREAM | libc::SOCK_NONBLOCK | libc::SOCK_CLOEXEC;
    // SAFETY: the descriptor is new, so the stream is its only owner, and `length` lies within
    // the address, which outlives the call.
    unsafe {
        let stream = UnixStream::from_raw_fd(check(libc::socket(libc::AF_UNIX, kind, 0))?);
        check(libc::connect(stream.as_raw_fd(), (&raw const address).cast(), length as _))?;
        Ok(stream)
    }
}

fn identify(stream: UnixStream) -> io::Result<Caller> {
    let mut peer = libc::ucred { pid: 0, uid: 0, gid: 0 };
    let mut size = size_of_val(&peer) as libc::socklen_t;
    let (fd, out) = (stream.as_raw_fd(), (&raw mut peer).cast());
    // SAFETY: `out` points to a `ucred` of the size given, which is what this option fills.
    check(unsafe { libc::getsockopt(fd, libc::SOL_SOCKET, libc::SO_PEERCRED, out, &mut size) })?;
    Ok(Caller { stream, user: users::name_of(peer.uid) })
}
