//! This module delivers signals through a socket, so that the event loop can poll for them. Other
//! threads wake the loop through the same socket, because every descriptor that is polled adds to
//! the cost of a key.

use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};
use nix::unistd::{Pid, alarm};
use signal_hook::iterator::{backend::SignalDelivery, exfiltrator::SignalOnly};
use std::io::{self, Write};
use std::sync::Arc;

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

const FATAL: [i32; 4] = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];
/// The non-fatal signals. Catching SIGXFSZ turns a file size limit into an ordinary write error.
const NON_FATAL: [i32; 4] = [libc::SIGTSTP, libc::SIGCONT, libc::SIGWINCH, libc::SIGXFSZ];
/// A stalled terminal can block the exit, so an alarm ends the process this long after a fatal
/// signal in any case.
const EXIT_TIMEOUT_SECONDS: u32 = 5;

/// The set of signals that have arrived, with one bit for each signal number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PendingSignals(u64);

impl PendingSignals {
    fn has(self, signal: i32) -> bool {
        self.0 >> signal & 1 == 1
    }

    /// Returns the number of a pending signal that asks the program to exit, if there is one.
    pub(crate) fn fatal(self) -> Option<u8> {
        FATAL.into_iter().find(|&signal| self.has(signal)).map(|signal| signal as u8)
    }

    pub(crate) fn asks_to_suspend(self) -> bool {
        self.has(libc::SIGTSTP)
    }

    pub(crate) fn was_continued(self) -> bool {
        self.has(libc::SIGCONT)
    }

    pub(crate) fn was_resized(self) -> bool {
        self.has(libc::SIGWINCH)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SuspendTarget {
    /// The whole process group stops, as with Ctrl-Z. That includes a script that started the game.
    WholeJob,
    ThisProcess,
}

/// A handle with which any thread can make [`Signals`] readable, and so wake the event loop.
#[derive(Clone)]
pub(crate) struct Waker(Arc<UnixStream>);

impl Waker {
    pub(crate) fn wake(&self) {
        // A failed write is harmless, because a full socket wakes the event loop anyway.
        drop((&*self.0).write(&[0]));
    }
}

pub(crate) struct Signals {
    delivery: SignalDelivery<UnixStream, SignalOnly>,
    pub(crate) waker: Waker,
}

impl Signals {
    /// Installs the handlers. Call this before ncurses starts, so that it does not install its own.
    pub(crate) fn install() -> io::Result<Self> {
        for signal in FATAL {
            // SAFETY: POSIX lists `alarm` among the calls that a handler may make.
            unsafe {
                signal_hook::low_level::register(signal, || _ = alarm::set(EXIT_TIMEOUT_SECONDS))
            }?;
        }
        let (read, write) = UnixStream::pair()?;
        write.set_nonblocking(true)?;
        let (waker, signals) =
            (Waker(Arc::new(write.try_clone()?)), FATAL.iter().chain(&NON_FATAL));
        Ok(Self { delivery: SignalDelivery::with_pipe(read, write, SignalOnly, signals)?, waker })
    }

    /// Returns the signals that have arrived, and clears all wake-ups. Call it before reading the
    /// messages of other threads, or a message could be left with no wake-up.
    pub(crate) fn take(&mut self) -> PendingSignals {
        PendingSignals(self.delivery.pending().fold(0, |bits, signal| bits | 1 << signal))
    }

    /// Suspends the process until SIGCONT. The system ignores this if no shell could resume it.
    pub(crate) fn suspend(&mut self, target: SuspendTarget) -> PendingSignals {
        let default = SigAction::new(SigHandler::SigDfl, SaFlags::empty(), SigSet::empty());
        let process =
            if target == SuspendTarget::WholeJob { Pid::from_raw(0) } else { Pid::this() };
        // SAFETY: this sets the default action, and then restores the handler that was installed.
        unsafe {
            if let Ok(ours) = signal::sigaction(Signal::SIGTSTP, &default) {
                _ = signal::kill(process, Signal::SIGTSTP);
                _ = signal::sigaction(Signal::SIGTSTP, &ours);
            }
        }
        self.take()
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.delivery.get_read().as_fd()
    }
}

/// Blocks all signals in the calling thread, so that their handlers always run on the main thread.
pub(crate) fn block_in_this_thread() {
    _ = SigSet::all().thread_block();
}

/// Sends SIGINT to the process group as Ctrl-C does, so that a calling script ends too.
pub(crate) fn interrupt_whole_job() {
    // SAFETY: this sets the default action, so no handler code is involved.
    _ = unsafe { signal::signal(Signal::SIGINT, SigHandler::SigDfl) };
    _ = signal::kill(Pid::from_raw(0), Signal::SIGINT);
}
