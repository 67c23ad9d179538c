//! Sleeping until there is something to do.

use crate::engine::Micros;
use std::os::fd::{AsRawFd, RawFd};

#[derive(Default)]
pub struct Watchlist(Vec<libc::pollfd>);

impl Watchlist {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn for_reading(&mut self, source: &impl AsRawFd) {
        self.0.push(libc::pollfd { fd: source.as_raw_fd(), events: libc::POLLIN, revents: 0 });
    }

    pub fn for_writing(&mut self, sink: &impl AsRawFd) {
        self.0.push(libc::pollfd { fd: sink.as_raw_fd(), events: libc::POLLOUT, revents: 0 });
    }

    /// Returns when one is ready, a signal comes or the time is up.
    pub fn wait(&mut self, timeout: Option<Micros>) {
        let timeout = timeout.map(|time| libc::timespec {
            tv_sec: time.as_seconds() as libc::time_t,
            tv_nsec: (time.0 % 1_000_000 * 1000) as libc::c_long,
        });
        let timeout = timeout.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
        // SAFETY: the pointer and the length are the vector's, and the timeout is null or alive.
        unsafe { libc::ppoll(self.0.as_mut_ptr(), self.0.len() as _, timeout, std::ptr::null()) };
    }

    /// Whether the last wait found it ready, or closed.
    pub fn is_ready(&self, source: &impl AsRawFd) -> bool {
        let fd: RawFd = source.as_raw_fd();
        self.0.iter().any(|entry| entry.fd == fd && entry.revents != 0)
    }
}
