//! A pseudo-terminal, and the other system calls that the tests need.

use std::fs::{File, OpenOptions};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

pub struct Pty {
    pub master: File,
    pub slave: File,
}

impl Pty {
    pub fn open() -> Self {
        let flags = libc::O_NOCTTY | libc::O_NONBLOCK;
        let master = OpenOptions::new()
            .read(true)
            .write(true)
            .custom_flags(flags)
            .open("/dev/ptmx")
            .unwrap();
        // SAFETY: the master is open, and the descriptor that comes back is new and ours alone.
        let slave = unsafe {
            libc::unlockpt(master.as_raw_fd());
            let flags = libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC;
            File::from_raw_fd(libc::ioctl(master.as_raw_fd(), libc::TIOCGPTPEER, flags))
        };
        Self { master, slave }
    }

    /// Starts a command as the leader of a new session, with this as its controlling terminal.
    pub fn spawn(&self, mut command: Command) -> Child {
        let stream = || self.slave.try_clone().unwrap();
        command.stdin(stream()).stdout(stream()).stderr(stream());
        // SAFETY: these calls are all async-signal-safe, and touch no memory.
        unsafe {
            command.pre_exec(|| {
                // The child would inherit these as ignored if the tests were started in the
                // background or under nohup.
                for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT] {
                    libc::signal(signal, libc::SIG_DFL);
                }
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY, 0);
                Ok(())
            });
        }
        command.spawn().unwrap()
    }

    pub fn resize(&self, (columns, rows): (u16, u16)) {
        let size = libc::winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: this request reads one `winsize`.
        unsafe { libc::ioctl(self.master.as_raw_fd(), libc::TIOCSWINSZ, &raw const size) };
    }

    /// Returns the terminal's input, output and local modes.
    pub fn modes(&self) -> [libc::tcflag_t; 3] {
        // SAFETY: zeros are a valid `termios`, which the call then fills.
        let modes = unsafe {
            let mut modes: libc::termios = std::mem::zeroed();
            libc::tcgetattr(self.slave.as_raw_fd(), &raw mut modes);
            modes
        };
        [modes.c_iflag, modes.c_oflag, modes.c_lflag]
    }

    pub fn await_output(&self, timeout: Duration) {
        is_readable_within(&self.master, timeout);
    }

    pub fn has_unread_input(&self) -> bool {
        is_readable_within(&self.slave, Duration::ZERO)
    }
}

fn is_readable_within(file: &File, timeout: Duration) -> bool {
    let mut entry = libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: `poll` is given one entry, which outlives the call.
    unsafe { libc::poll(&raw mut entry, 1, timeout.as_millis() as i32) > 0 }
}

pub fn signal(process: u32, signal: i32) {
    // SAFETY: `kill` takes only numbers, and touches no memory.
    unsafe { libc::kill(process as i32, signal) };
}

/// Returns whether a process exists and is not a zombie. The id is text, as a script writes it.
pub fn is_running(id: &str) -> bool {
    std::fs::read(format!("/proc/{}/cmdline", id.trim())).is_ok_and(|command| !command.is_empty())
}
