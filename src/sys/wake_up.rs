//! This module lets another thread wake the event loop.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;

/// A socket for the event loop to poll. It becomes readable when a thread calls [`Waker::wake`].
pub struct WakeUp {
    stream: UnixStream,
    waker: Waker,
}

#[derive(Clone)]
pub struct Waker(Arc<UnixStream>);

impl WakeUp {
    pub fn new() -> io::Result<Self> {
        let (stream, other_end) = UnixStream::pair()?;
        stream.set_nonblocking(true)?;
        other_end.set_nonblocking(true)?;
        Ok(Self { stream, waker: Waker(Arc::new(other_end)) })
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Clears pending wake-ups. Call it before reading the threads' messages, or one may be missed.
    pub fn acknowledge(&self) {
        drop((&self.stream).read(&mut [0; 64]));
    }
}

impl AsFd for WakeUp {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.stream.as_fd()
    }
}

impl Waker {
    pub fn wake(&self) {
        // A failed write is harmless: a full socket wakes the event loop anyway.
        drop((&*self.0).write(&[0]));
    }
}
