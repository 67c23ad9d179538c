//! This module wakes the event loop when a file is deleted, renamed or closed by its writer, so that
//! no timer is needed. It does nothing on a system without inotify, or for a user who has reached
//! their limit of watches.

use super::poll::{PollSet, ReadySet};
#[cfg(target_os = "linux")]
use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify, WatchDescriptor};
use std::path::Path;

#[cfg(target_os = "linux")]
pub(crate) struct FileWatch(Option<Inotify>);

#[cfg(target_os = "linux")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct WatchId(WatchDescriptor);

#[cfg(target_os = "linux")]
impl FileWatch {
    pub(crate) fn new() -> Self {
        Self(Inotify::init(InitFlags::IN_CLOEXEC | InitFlags::IN_NONBLOCK).ok())
    }

    /// Watches a file until it is deleted or [`remove`](Self::remove) is called.
    pub(crate) fn add(&self, path: &Path) -> Option<WatchId> {
        // Deleting a file that is still open is reported only as a change in its link count.
        let changes =
            AddWatchFlags::IN_ATTRIB | AddWatchFlags::IN_MOVE_SELF | AddWatchFlags::IN_CLOSE_WRITE;
        self.0.as_ref()?.add_watch(path, changes | AddWatchFlags::IN_DONT_FOLLOW).ok().map(WatchId)
    }

    pub(crate) fn remove(&self, WatchId(id): WatchId) {
        self.0.iter().for_each(|inotify| _ = inotify.rm_watch(id));
    }

    pub(crate) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        self.0.iter().for_each(|inotify| poll_set.for_reading(inotify));
    }

    /// Returns true if a watched file may have changed since the last call.
    pub(crate) fn has_changed(&self, ready: &ReadySet) -> bool {
        let events =
            self.0.as_ref().filter(|it| ready.has(*it)).and_then(|it| it.read_events().ok());
        events.iter().flatten().any(|event| !event.mask.contains(AddWatchFlags::IN_IGNORED))
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) struct FileWatch;

#[cfg(not(target_os = "linux"))]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct WatchId;

#[cfg(not(target_os = "linux"))]
impl FileWatch {
    pub(crate) fn new() -> Self {
        Self
    }

    pub(crate) fn add(&self, _: &Path) -> Option<WatchId> {
        None
    }

    pub(crate) fn remove(&self, _: WatchId) {}

    pub(crate) fn watch<'a>(&'a self, _: &mut PollSet<'a>) {}

    pub(crate) fn has_changed(&self, _: &ReadySet) -> bool {
        false
    }
}
