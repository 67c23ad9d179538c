//! This module waits until a file descriptor is ready or a timeout passes.

use crate::engine::Micros;
use nix::poll::{PollFd, PollFlags};
use nix::sys::time::{TimeSpec, TimeValLike};
use smallvec::SmallVec;
use std::os::fd::{AsFd, AsRawFd, RawFd};

/// A list of up to this many descriptors needs no allocation.
const INLINE_CAPACITY: usize = 16;

#[derive(Default)]
pub(crate) struct PollSet<'a>(SmallVec<[PollFd<'a>; INLINE_CAPACITY]>);

/// The error for a wait that a signal interrupted. No descriptor is known to be ready.
pub(crate) struct Interrupted;

/// The descriptors that a wait found readable or closed. The set does not borrow them.
#[derive(Clone, Default)]
pub(crate) struct ReadySet(SmallVec<[RawFd; INLINE_CAPACITY]>);

impl<'a> PollSet<'a> {
    pub(crate) fn for_reading(&mut self, source: &'a impl AsFd) {
        self.0.push(PollFd::new(source.as_fd(), PollFlags::POLLIN));
    }

    pub(crate) fn for_writing(&mut self, sink: &'a impl AsFd) {
        self.0.push(PollFd::new(sink.as_fd(), PollFlags::POLLOUT));
    }

    /// Blocks until a descriptor is ready or the timeout has passed. None means no timeout.
    pub(crate) fn wait(mut self, timeout: Option<Micros>) -> Result<ReadySet, Interrupted> {
        let timeout = timeout.map(|time| TimeSpec::microseconds(time.0 as i64));
        self.wait_for_system(timeout).or(Err(Interrupted))
    }

    #[cfg(not(target_os = "macos"))]
    fn wait_for_system(&mut self, timeout: Option<TimeSpec>) -> nix::Result<ReadySet> {
        nix::poll::ppoll(&mut self.0, timeout, None)?;
        let is_readable =
            |entry: &&PollFd| entry.events() == PollFlags::POLLIN && entry.any() != Some(false);
        Ok(ReadySet(self.0.iter().filter(is_readable).map(|it| it.as_fd().as_raw_fd()).collect()))
    }

    /// This version uses `select`, because `poll` does not work on a terminal on macOS.
    #[cfg(target_os = "macos")]
    fn wait_for_system(&mut self, timeout: Option<TimeSpec>) -> nix::Result<ReadySet> {
        use nix::sys::select::{FdSet, pselect};
        let (mut sources, mut sinks) = (FdSet::new(), FdSet::new());
        for entry in &self.0 {
            let set = if entry.events() == PollFlags::POLLIN { &mut sources } else { &mut sinks };
            set.insert(entry.as_fd());
        }
        pselect(None, &mut sources, &mut sinks, None, timeout.as_ref(), None)?;
        Ok(ReadySet(sources.fds(None).map(|fd| fd.as_raw_fd()).collect()))
    }
}

/// Lowers the limit on open files on macOS, where `select` cannot watch a descriptor of
/// `FD_SETSIZE` or more. Opening one file too many is then an error instead of a panic.
pub fn allow_only_watchable_descriptors() {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
    if cfg!(target_os = "macos")
        && let Ok((soft, hard)) = getrlimit(RLIMIT_NOFILE)
    {
        _ = setrlimit(RLIMIT_NOFILE, soft.min(libc::FD_SETSIZE as _), hard);
    }
}

impl ReadySet {
    pub(crate) fn has(&self, source: &impl AsFd) -> bool {
        self.0.contains(&source.as_fd().as_raw_fd())
    }
}
