//! Signals, turned into flags and a count on an eventfd, for the event loop to act on.

use std::fs::File;
use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::SeqCst};

const FATAL: [i32; 4] = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];
/// If a stalled terminal blocks the way out, an alarm ends the process after this long.
const SECONDS_TO_LEAVE: u32 = 5;

static PENDING: AtomicU64 = AtomicU64::new(0);
static BELL: AtomicI32 = AtomicI32::new(-1);

extern "C" fn note(signal: libc::c_int) {
    PENDING.fetch_or(1 << signal, SeqCst);
    // SAFETY: these are plain system calls, safe in a handler, and errno is this thread's own,
    // put back for the code that was interrupted.
    unsafe {
        let errno = *libc::__errno_location();
        libc::eventfd_write(BELL.load(SeqCst), 1);
        if FATAL.contains(&signal) {
            libc::alarm(SECONDS_TO_LEAVE);
        }
        *libc::__errno_location() = errno;
    }
}

fn handle(signal: i32, handler: libc::sighandler_t) {
    // SAFETY: the handler is a constant of libc's or `note`, which is safe at any moment.
    unsafe { libc::signal(signal, handler) };
}

fn catch(signal: i32) {
    handle(signal, note as extern "C" fn(libc::c_int) as libc::sighandler_t);
}

/// The signals that have come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pending(u64);

impl Pending {
    fn has(self, signal: i32) -> bool {
        self.0 >> signal & 1 == 1
    }

    /// The number of a signal that asks the program to end.
    pub fn fatal(self) -> Option<u8> {
        FATAL.into_iter().find(|&signal| self.has(signal)).map(|signal| signal as u8)
    }

    pub fn asks_to_suspend(self) -> bool {
        self.has(libc::SIGTSTP)
    }

    pub fn was_continued(self) -> bool {
        self.has(libc::SIGCONT)
    }

    pub fn was_resized(self) -> bool {
        self.has(libc::SIGWINCH)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// As Ctrl-Z does, with any script that started us.
    WholeJob,
    ThisProcess,
}

pub struct Signals {
    /// Never closed, because a handler may ring it at any time.
    bell: ManuallyDrop<File>,
}

impl Signals {
    /// Must come before curses starts, which then leaves these signals alone.
    pub fn install() -> io::Result<Self> {
        // SAFETY: the descriptor is checked, and being new it has no other owner.
        let bell = unsafe {
            match libc::eventfd(0, libc::EFD_NONBLOCK | libc::EFD_CLOEXEC) {
                ..0 => return Err(io::Error::last_os_error()),
                fd => ManuallyDrop::new(File::from_raw_fd(fd)),
            }
        };
        BELL.store(bell.as_raw_fd(), SeqCst);
        FATAL.into_iter().chain([libc::SIGTSTP, libc::SIGCONT, libc::SIGWINCH]).for_each(catch);
        // A file size limit is then an error like a full disk.
        handle(libc::SIGXFSZ, libc::SIG_IGN);
        Ok(Self { bell })
    }

    /// `has_rung` if a poll found the eventfd readable.
    pub fn take(&mut self, has_rung: bool) -> Pending {
        if has_rung {
            drop(self.bell.read(&mut [0; size_of::<u64>()]));
        }
        Pending(PENDING.swap(0, SeqCst))
    }

    /// Stops until continued. With no shell to return to, the system ignores this.
    pub fn stop(&mut self, whom: Stop) -> Pending {
        handle(libc::SIGTSTP, libc::SIG_DFL);
        let process = if whom == Stop::WholeJob { 0 } else { std::process::id() as libc::pid_t };
        // SAFETY: this takes and returns plain numbers.
        unsafe { libc::kill(process, libc::SIGTSTP) };
        catch(libc::SIGTSTP);
        self.take(true)
    }
}

impl AsRawFd for Signals {
    fn as_raw_fd(&self) -> RawFd {
        self.bell.as_raw_fd()
    }
}
