//! Non-blocking reads and writes on sockets and pipes.

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;

/// A read takes at most this many bytes, so that a flood of data cannot delay key handling. The
/// buffer is on the stack, whose pages stay resident in each player's process once touched.
const MAX_READ_BYTES: usize = 4 << 10;

/// The error for a stream that has been closed by the other side or has failed.
pub(crate) struct StreamClosed;

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Returns the bytes that have arrived, which may be none.
pub(crate) fn read(mut stream: impl Read, buffer: &mut [u8]) -> Result<&[u8], StreamClosed> {
    match stream.read(buffer) {
        Ok(count @ 1..) => Ok(&buffer[..count]),
        Err(error) if is_transient(&error) => Ok(&[]),
        _ => Err(StreamClosed),
    }
}

/// Passes the bytes that have arrived to `take`, which is not called if there are none.
pub(crate) fn receive(stream: impl Read, take: impl FnOnce(&[u8])) -> Result<(), StreamClosed> {
    match read(stream, &mut [0; MAX_READ_BYTES])? {
        [] => {}
        bytes => take(bytes),
    }
    Ok(())
}

/// Writes as much of `outbox` as the stream accepts, and removes that part. An error empties it.
pub(crate) fn send(mut stream: impl Write, outbox: &mut Vec<u8>) -> Result<(), StreamClosed> {
    let written = if outbox.is_empty() { Ok(0) } else { stream.write(outbox) };
    match written {
        Ok(count) => drop(outbox.drain(..count)),
        Err(error) if is_transient(&error) => {}
        Err(_) => {
            outbox.clear();
            return Err(StreamClosed);
        }
    }
    Ok(())
}

/// Makes standard input or output non-blocking, and returns it as an unbuffered file.
pub(crate) fn nonblocking(stream: impl AsFd) -> io::Result<File> {
    let file = File::from(stream.as_fd().try_clone_to_owned()?);
    let flags = OFlag::from_bits_retain(fcntl(&file, FcntlArg::F_GETFL)?);
    fcntl(&file, FcntlArg::F_SETFL(flags | OFlag::O_NONBLOCK))?;
    Ok(file)
}
