//! Reading and writing sockets and pipes without ever waiting for the other side.

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;

/// One read takes no more than this, so that a flood cannot hold up the keys. The buffer is on
/// the stack, where every player's process keeps the pages that it has touched.
const MOST_BYTES_A_READ: usize = 4 << 10;

/// The other side has gone.
pub struct Closed;

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Hands what is waiting, if anything is, to `take`.
pub fn receive(mut stream: impl Read, take: impl FnOnce(&[u8])) -> Result<(), Closed> {
    let mut buffer = [0; MOST_BYTES_A_READ];
    match stream.read(&mut buffer) {
        Ok(count @ 1..) => {
            take(&buffer[..count]);
            Ok(())
        }
        Err(error) if is_passing(&error) => Ok(()),
        _ => Err(Closed),
    }
}

/// Takes what can be written now off the front of `outbox`. If the stream is closed that is all of it.
pub fn send(mut stream: impl Write, outbox: &mut Vec<u8>) -> Result<(), Closed> {
    let written = if outbox.is_empty() { Ok(0) } else { stream.write(outbox) };
    match written {
        Ok(count) => drop(outbox.drain(..count)),
        Err(error) if is_passing(&error) => {}
        Err(_) => {
            outbox.clear();
            return Err(Closed);
        }
    }
    Ok(())
}

/// Standard input or output, with no buffer and no waiting.
pub fn without_waiting(stream: impl AsFd) -> io::Result<File> {
    let file = File::from(stream.as_fd().try_clone_to_owned()?);
    let flags = OFlag::from_bits_retain(fcntl(&file, FcntlArg::F_GETFL)?);
    fcntl(&file, FcntlArg::F_SETFL(flags | OFlag::O_NONBLOCK))?;
    Ok(file)
}
