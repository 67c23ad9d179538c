//! Waking when a file is deleted or renamed, so that nothing need look at it while the game is idle.

use super::poll::{PollSet, ReadySet};
#[cfg(target_os = "linux")]
use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};
use std::path::Path;

/// A watch on one file. It never wakes on a system without inotify, or for a user who has reached their
/// limit of inotify watches.
#[derive(Default)]
pub struct FileWatch {
    #[cfg(target_os = "linux")]
    inotify: Option<Inotify>,
}

#[cfg(target_os = "linux")]
impl FileWatch {
    pub fn of(path: &Path) -> Self {
        // An open file outlives its name, so its deletion shows only as a change in its count of links.
        let changes = AddWatchFlags::IN_ATTRIB | AddWatchFlags::IN_MOVE_SELF;
        let inotify = Inotify::init(InitFlags::IN_CLOEXEC | InitFlags::IN_NONBLOCK).ok();
        Self { inotify: inotify.filter(|it| it.add_watch(path, changes).is_ok()) }
    }

    pub fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        self.inotify.iter().for_each(|inotify| poll_set.for_reading(inotify));
    }

    /// Whether the file may have gone since the last call.
    pub fn has_changed(&self, ready: &ReadySet) -> bool {
        self.inotify.as_ref().is_some_and(|it| ready.has(it) && it.read_events().is_ok())
    }
}

#[cfg(not(target_os = "linux"))]
impl FileWatch {
    pub fn of(_path: &Path) -> Self {
        Self::default()
    }

    pub fn watch<'a>(&'a self, _watchlist: &mut PollSet<'a>) {}

    pub fn has_changed(&self, _readable: &ReadySet) -> bool {
        false
    }
}
