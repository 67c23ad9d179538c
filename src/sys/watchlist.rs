//! Sleeping until there is something to do. This is `select`, as `poll` cannot watch a terminal
//! on macOS.

use crate::engine::Micros;
use nix::sys::select::{FD_SETSIZE, FdSet, select};
use nix::sys::time::{TimeVal, TimeValLike};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};

#[derive(Default)]
pub struct Watchlist<'a> {
    sources: FdSet<'a>,
    sinks: FdSet<'a>,
    /// One more than the highest descriptor in either.
    limit: RawFd,
}

/// A signal cut the wait short, and nothing is known to be ready.
pub struct Interrupted;

impl<'a> Watchlist<'a> {
    pub fn for_reading(&mut self, source: &'a impl AsFd) {
        let fd = self.admit(source.as_fd());
        self.sources.insert(fd);
    }

    pub fn for_writing(&mut self, sink: &'a impl AsFd) {
        let fd = self.admit(sink.as_fd());
        self.sinks.insert(fd);
    }

    /// Returns when one is ready or the time is up.
    pub fn wait(mut self, timeout: Option<Micros>) -> Result<Readable, Interrupted> {
        let mut timeout = timeout.map(|time| TimeVal::microseconds(time.0 as i64));
        let mut readable = Readable::default();
        let count = select(self.limit, &mut self.sources, &mut self.sinks, None, timeout.as_mut());
        if count.or(Err(Interrupted))? > 0 {
            for fd in self.sources.fds(Some(self.limit - 1)).map(|fd| fd.as_raw_fd() as usize) {
                readable.0[fd / WORD_BITS] |= 1 << (fd % WORD_BITS);
            }
        }
        Ok(readable)
    }

    fn admit(&mut self, fd: BorrowedFd<'a>) -> BorrowedFd<'a> {
        self.limit = self.limit.max(fd.as_raw_fd() + 1);
        fd
    }
}

const WORD_BITS: usize = u64::BITS as usize;

/// The sources that a wait found ready, or closed. It borrows none of them.
#[derive(Clone, Copy, Default)]
pub struct Readable([u64; FD_SETSIZE / WORD_BITS]);

impl Readable {
    pub fn has(&self, source: &impl AsFd) -> bool {
        let fd = source.as_fd().as_raw_fd() as usize;
        self.0[fd / WORD_BITS] >> (fd % WORD_BITS) & 1 == 1
    }
}
