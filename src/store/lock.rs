//! Locks between the logins of one account. They are `flock`s where the file system has them.
//!
//! Where it has not, as on some NFS homes, a symbolic link beside the file stands in. Making one is
//! atomic there too, and it names its owner's host and process so that a dead one's can be removed.

use nix::errno::Errno;
use nix::sys::signal::kill;
use nix::unistd::{Pid, gethostname};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A game that is being played writes its log more often than this. For a process on another host,
/// that is the only sign of life.
const STALE_AFTER: Duration = Duration::from_secs(15 * 60);

/// Tries until it succeeds or the time is up.
pub fn retry(timeout: Duration, mut attempt: impl FnMut() -> bool) -> bool {
    const PAUSE: Duration = Duration::from_millis(2);
    attempt()
        || (0..timeout.as_millis() / PAUSE.as_millis()).any(|_| {
            std::thread::sleep(PAUSE);
            attempt()
        })
}

#[derive(Debug)]
pub struct FileLock {
    pub file: File,
    lock_link: PathBuf,
    uses_lock_link: bool,
}

impl FileLock {
    pub fn new(file: File, path: &Path) -> Self {
        Self { file, lock_link: path.with_extension("lock"), uses_lock_link: false }
    }

    pub fn try_lock(&mut self) -> bool {
        self.or_lock_with_link(self.file.try_lock())
    }

    /// Several logins can have this at once. Without `flock`, the first of them stands for all.
    pub fn try_lock_shared(&mut self) -> bool {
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

    pub fn unlock(&mut self) {
        drop(self.file.unlock());
        if self.is_lock_link_ours() {
            drop(fs::remove_file(&self.lock_link));
        }
        self.uses_lock_link = false;
    }

    /// Whether another login took us for dead, and has the lock now.
    pub fn was_stolen(&self) -> bool {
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
