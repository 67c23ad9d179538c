//! File locks between the logins of one account. They use `flock` where the file system has it.
//!
//! Without `flock`, as on some NFS homes, the lock is a symbolic link beside the file. Creating a
//! link is atomic, and its target names the owner's host and process, so a stale lock can be found.

use nix::errno::Errno;
use nix::sys::signal::kill;
use nix::unistd::{Pid, gethostname};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A lock from another host is stale once both it and its file are this old. A game in progress
/// writes its log more often than this, and there is no other way to check on a remote process.
const STALE_AFTER: Duration = Duration::from_secs(15 * 60);

/// Calls `attempt` until it returns true or the timeout passes, and returns whether it succeeded.
pub(crate) fn retry(timeout: Duration, mut attempt: impl FnMut() -> bool) -> bool {
    const PAUSE: Duration = Duration::from_millis(2);
    attempt()
        || (0..timeout.as_millis() / PAUSE.as_millis()).any(|_| {
            std::thread::sleep(PAUSE);
            attempt()
        })
}

#[derive(Debug)]
pub(crate) struct FileLock {
    pub(crate) file: File,
    lock_link: PathBuf,
    uses_lock_link: bool,
}

impl FileLock {
    pub(crate) fn new(file: File, path: &Path) -> Self {
        Self { file, lock_link: path.with_extension("lock"), uses_lock_link: false }
    }

    pub(crate) fn try_lock(&mut self) -> bool {
        self.or_lock_with_link(self.file.try_lock())
    }

    /// Takes a lock that several logins can share. Without `flock`, only the first of them gets it.
    pub(crate) fn try_lock_shared(&mut self) -> bool {
        self.or_lock_with_link(self.file.try_lock_shared())
    }

    fn or_lock_with_link(&mut self, flocked: Result<(), TryLockError>) -> bool {
        match flocked {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => false,
            Err(TryLockError::Error(_)) => {
                self.uses_lock_link = self.is_lock_link_ours() || self.make_lock_link();
                self.uses_lock_link
            }
        }
    }

    pub(crate) fn unlock(&mut self) {
        drop(self.file.unlock());
        if self.is_lock_link_ours() {
            drop(fs::remove_file(&self.lock_link));
        }
        self.uses_lock_link = false;
    }

    /// Returns whether another login judged this lock to be stale and removed its link.
    pub(crate) fn was_stolen(&self) -> bool {
        self.uses_lock_link && !self.is_lock_link_ours()
    }

    fn is_lock_link_ours(&self) -> bool {
        self.uses_lock_link
            && fs::read_link(&self.lock_link).is_ok_and(|it| it == Path::new(&owner_name()))
    }

    fn make_lock_link(&self) -> bool {
        let make = || std::os::unix::fs::symlink(owner_name(), &self.lock_link);
        match make() {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && self.is_owner_gone() => {
                fs::remove_file(&self.lock_link).and_then(|()| make()).is_ok()
            }
            made => made.is_ok(),
        }
    }

    fn is_owner_gone(&self) -> bool {
        let owner = fs::read_link(&self.lock_link).unwrap_or_default();
        let pid = owner.to_string_lossy().strip_prefix(&host_prefix()).map(str::parse);
        let is_old = |metadata: io::Result<fs::Metadata>| {
            let modified = metadata.and_then(|it| it.modified());
            modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE_AFTER))
        };
        match pid {
            Some(Ok(pid)) => kill(Pid::from_raw(pid), None) == Err(Errno::ESRCH),
            _ => is_old(self.lock_link.symlink_metadata()) && is_old(self.file.metadata()),
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        self.unlock();
    }
}

fn host_prefix() -> String {
    format!("{}:", gethostname().unwrap_or_default().display())
}

fn owner_name() -> String {
    format!("{}{}", host_prefix(), Pid::this())
}
