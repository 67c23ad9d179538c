//! Sleeping until there is something to do. This is `select`, as `poll` cannot watch a terminal
//! on macOS.

use crate::engine::Micros;
use nix::sys::select::{FdSet, select};
use nix::sys::time::{TimeVal, TimeValLike};
use std::os::fd::AsFd;

#[derive(Default)]
pub struct Watchlist<'a> {
    sources: FdSet<'a>,
    sinks: FdSet<'a>,
}

/// A signal cut the wait short, and nothing is known to be ready.
pub struct Interrupted;

impl<'a> Watchlist<'a> {
    pub fn for_reading(&mut self, source: &'a impl AsFd) {
        self.sources.insert(source.as_fd());
    }

    pub fn for_writing(&mut self, sink: &'a impl AsFd) {
        self.sinks.insert(sink.as_fd());
    }

    /// Returns when one is ready or the time is up.
    pub fn wait(&mut self, timeout: Option<Micros>) -> Result<(), Interrupted> {
        let mut timeout = timeout.map(|time| TimeVal::microseconds(time.0 as i64));
        select(None, &mut self.sources, &mut self.sinks, None, timeout.as_mut())
            .map(drop)
            .or(Err(Interrupted))
    }

    /// Whether the wait found it ready, or closed.
    pub fn is_ready(&self, source: &'a impl AsFd) -> bool {
        self.sources.contains(source.as_fd())
    }
}
