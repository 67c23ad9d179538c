//! Carrying a channel's bytes over its socket, without ever waiting for the other side.

use crate::engine::Micros;
use crate::play::versus::Channel;
use crate::sys::watchlist::Watchlist;
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;

pub fn watch<'a>(socket: &'a UnixStream, has_unsent: bool, watchlist: &mut Watchlist<'a>) {
    watchlist.for_reading(socket);
    if has_unsent {
        watchlist.for_writing(socket);
    }
}

/// Reads all that is waiting, up to a limit that keeps a flood from holding up the keys.
pub fn receive(mut socket: &UnixStream, channel: &mut Channel, now: Micros) {
    const MOST_READS: usize = 64;
    let mut buffer = [0; 4096];
    for _ in 0..MOST_READS {
        match socket.read(&mut buffer) {
            Ok(count @ 1..) => channel.bytes_arrived(&buffer[..count], now),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                return;
            }
            _ => return channel.closed(),
        }
    }
}

/// A socket that cannot be written to shows as closed when it is next read.
pub fn send(mut socket: &UnixStream, channel: &mut Channel) {
    if !channel.unsent().is_empty() {
        match socket.write(channel.unsent()) {
            Ok(count) => channel.bytes_sent(count),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => channel.bytes_sent(channel.unsent().len()),
        }
    }
}
