//! This module wakes the event loop when a file is deleted or renamed, so that no timer is needed.

use super::poll::{PollSet, ReadySet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// An inotify watch on one file. It never fires on a system without inotify, or for a user who has
/// reached their limit of watches.
#[derive(Default)]
pub(crate) struct FileWatch(Option<File>);

impl FileWatch {
    #[cfg(target_os = "linux")]
    pub(crate) fn of(path: &Path) -> Self {
        use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};
        // Deleting a file that is still open is reported only as a change in its link count.
        let changes = AddWatchFlags::IN_ATTRIB | AddWatchFlags::IN_MOVE_SELF;
        let inotify = Inotify::init(InitFlags::IN_CLOEXEC | InitFlags::IN_NONBLOCK).ok();
        let inotify = inotify.filter(|it| it.add_watch(path, changes).is_ok());
        Self(inotify.map(|it| std::os::fd::OwnedFd::from(it).into()))
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn of(_path: &Path) -> Self {
        Self::default()
    }

    pub(crate) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        self.0.iter().for_each(|inotify| poll_set.for_reading(inotify));
    }

    /// Returns true if the file may have been deleted or renamed since the last call.
    pub(crate) fn has_changed(&self, ready: &ReadySet) -> bool {
        self.0.as_ref().is_some_and(|mut it| ready.has(it) && it.read(&mut [0; 4096]).is_ok())
    }
}
