//! Signals, as something that the event loop can wait for.

use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};
use nix::unistd::{Pid, alarm};
use signal_hook::iterator::{backend::SignalDelivery, exfiltrator::SignalOnly};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

const FATAL: [i32; 4] = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];
/// Catching SIGXFSZ makes a limit on file sizes an error like a full disk.
const OTHERS: [i32; 4] = [libc::SIGTSTP, libc::SIGCONT, libc::SIGWINCH, libc::SIGXFSZ];
/// If a stalled terminal blocks the way out, an alarm ends the process after this long.
const SECONDS_TO_LEAVE: u32 = 5;

/// The signals that have come.
#[derive(Clone, Copy, Debug, Default)]
pub struct PendingSignals(u64);

impl PendingSignals {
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
pub enum SuspendTarget {
    /// As Ctrl-Z does, with any script that started us.
    WholeJob,
    ThisProcess,
}

pub struct Signals(SignalDelivery<UnixStream, SignalOnly>);

impl Signals {
    /// Must come before curses starts, which then leaves these signals alone.
    pub fn install() -> io::Result<Self> {
        for signal in FATAL {
            // SAFETY: POSIX lists `alarm` among the calls that a handler may make.
            unsafe {
                signal_hook::low_level::register(signal, || _ = alarm::set(SECONDS_TO_LEAVE))
            }?;
        }
        let (read, write) = UnixStream::pair()?;
        SignalDelivery::with_pipe(read, write, SignalOnly, FATAL.iter().chain(&OTHERS)).map(Self)
    }

    pub fn take(&mut self) -> PendingSignals {
        PendingSignals(self.0.pending().fold(0, |bits, signal| bits | 1 << signal))
    }

    /// Stops until continued. With no shell to return to, the system ignores this.
    pub fn stop(&mut self, whom: SuspendTarget) -> PendingSignals {
        let usual = SigAction::new(SigHandler::SigDfl, SaFlags::empty(), SigSet::empty());
        let process = if whom == SuspendTarget::WholeJob { Pid::from_raw(0) } else { Pid::this() };
        // SAFETY: one action is the system's own, and the other is the one that was in force.
        unsafe {
            if let Ok(ours) = signal::sigaction(Signal::SIGTSTP, &usual) {
                _ = signal::kill(process, Signal::SIGTSTP);
                _ = signal::sigaction(Signal::SIGTSTP, &ours);
            }
        }
        self.take()
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.get_read().as_fd()
    }
}

/// Leaves every signal to the main thread, so that it has been handled when that thread goes on.
pub fn block_in_this_thread() {
    _ = SigSet::all().thread_block();
}

/// Ends this program, and any script that started it, as Ctrl-C does.
pub fn interrupt_whole_job() {
    // SAFETY: the action is the system's own.
    _ = unsafe { signal::signal(Signal::SIGINT, SigHandler::SigDfl) };
    _ = signal::kill(Pid::from_raw(0), Signal::SIGINT);
}
