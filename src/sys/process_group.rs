//! This module runs a child process so that neither it nor its descendants outlive this program.
//!
//! They share a process group, so one signal kills them all. A small shell script, the watcher,
//! sends that signal when its input closes, which happens even if this program is killed.

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, setsid};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};

const WATCHER_SCRIPT: &str = "trap '' HUP QUIT TSTP TTIN TTOU; read -r line; kill -s KILL -- -$0";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TerminalAccess {
    /// The group stays in this program's session, so that it can be made the terminal's foreground.
    Possible,
    None,
}

#[derive(Clone, Copy)]
pub(crate) struct GroupExit {
    /// The child's exit status, which shows SIGKILL if the child was still running.
    pub(crate) status: Option<ExitStatus>,
    /// True if Ctrl-C was pressed while the group was in the terminal's foreground.
    pub(crate) was_interrupted: bool,
}

pub(crate) struct ProcessGroup {
    child: Child,
    watcher: Child,
    /// The socket that feeds the watcher's input. It becomes readable if Ctrl-C kills the watcher.
    pub(crate) exit_pipe: UnixStream,
    exit: Option<GroupExit>,
}

impl ProcessGroup {
    pub(crate) fn start(command: &mut Command, access: TerminalAccess) -> io::Result<Self> {
        let (exit_pipe, watcher_input) = UnixStream::pair()?;
        match access {
            TerminalAccess::Possible => command.process_group(0),
            // SAFETY: POSIX allows `setsid` to be called between `fork` and `exec`.
            TerminalAccess::None => unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) },
        };
        let mut child = command.spawn()?;
        // The watcher cannot join a group in another session, but no Ctrl-C reaches that anyway.
        let group = if access == TerminalAccess::Possible { child.id() as i32 } else { 0 };
        let mut watcher = Command::new("/bin/sh");
        watcher.args(["-c", WATCHER_SCRIPT, &child.id().to_string()]).process_group(group);
        watcher.stdin(OwnedFd::from(watcher_input)).stdout(Stdio::null()).stderr(Stdio::null());
        match watcher.spawn() {
            Ok(watcher) => Ok(Self { child, watcher, exit_pipe, exit: None }),
            Err(error) => {
                _ = killpg(Pid::from_raw(child.id() as i32), Signal::SIGKILL);
                child.wait().and(Err(error))
            }
        }
    }

    pub(crate) fn id(&self) -> Pid {
        Pid::from_raw(self.child.id() as i32)
    }

    pub(crate) fn watcher_id(&self) -> Pid {
        Pid::from_raw(self.watcher.id() as i32)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        let options = libc::WSTOPPED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: zeros are a valid `siginfo_t`, which the call fills or leaves as it is.
        let info = unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, self.child.id(), &raw mut info, options);
            info
        };
        info.si_signo == libc::SIGCHLD
    }

    /// Kills every process that is left in the group. Later calls return the same result.
    pub(crate) fn end(&mut self) -> GroupExit {
        if let Some(exit) = self.exit {
            return exit;
        }
        // The watcher is not killed first, because only its exit status reveals a Ctrl-C.
        drop(self.exit_pipe.shutdown(std::net::Shutdown::Write));
        _ = killpg(self.id(), Signal::SIGCONT);
        let was_interrupted = self.watcher.wait().is_ok_and(|it| it.signal() == Some(libc::SIGINT));
        _ = killpg(self.id(), Signal::SIGKILL);
        *self.exit.insert(GroupExit { status: self.child.wait().ok(), was_interrupted })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
}
