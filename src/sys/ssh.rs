//! The player's own ssh, running `tetrominotris --serve` on a distant host.

use super::streams;
use crate::config;
use crate::net::host_name::HostName;
use nix::sys::signal::{Signal, killpg};
use nix::sys::termios::{LocalFlags, tcgetattr};
use nix::unistd::{Pid, setsid};
use std::fs::{self, DirEntry, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

/// The last three undo settings that are meant for the player's logins, which must not depend on us.
const OPENSSH_OPTIONS: [&str; 5] = [
    "-T",
    "-oConnectTimeout=6",
    "-oRemoteCommand=none",
    "-oClearAllForwardings=yes",
    "-oControlMaster=no",
];
const MOST_COMPLAINT_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prompts {
    /// The terminal is still the shell's, so ssh may ask for a password there.
    Allowed,
    Forbidden,
}

pub struct Ssh {
    /// Its standard input and output.
    pub stream: UnixStream,
    /// Its standard error, until that closes.
    pub errors: Option<UnixStream>,
    /// The last that it wrote there.
    pub complaints: Vec<u8>,
    child: Child,
    prompts: Prompts,
    has_ended: bool,
}

/// Whether the command is OpenSSH's, which takes our options.
fn is_openssh() -> bool {
    let is_ssh = |word: &str| Path::new(word).ends_with("ssh");
    config::ssh_command()
        .is_none_or(|command| command.split_whitespace().next().is_some_and(is_ssh))
}

/// Whether some program has turned the terminal's echo off, as for a password.
fn is_asking_for_a_secret() -> bool {
    File::open("/dev/tty")
        .is_ok_and(|tty| tcgetattr(tty).is_ok_and(|it| !it.local_flags.contains(LocalFlags::ECHO)))
}

fn command(host: &HostName, prompts: Prompts) -> Command {
    let mut command = Command::new("ssh");
    if let Some(own) = config::ssh_command() {
        // The shell reads the player's command, and gets the host only as an argument.
        command = Command::new("/bin/sh");
        command.args(["-c", &format!("{own} \"$@\""), "sh"]);
    }
    if is_openssh() {
        command.args(OPENSSH_OPTIONS);
        command.args((prompts == Prompts::Forbidden).then_some("-oBatchMode=yes"));
    }
    command.arg(host.as_str()).args(config::SERVE_COMMAND.split(' '));
    if prompts == Prompts::Forbidden {
        command.env("SSH_ASKPASS_REQUIRE", "never");
        // In a session of its own it has no terminal to prompt on.
        // SAFETY: POSIX lists `setsid` among the calls that may come between `fork` and `exec`.
        unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
    }
    command
}

impl Ssh {
    pub fn start(host: &HostName, prompts: Prompts) -> io::Result<Self> {
        let ((stream, its_stream), (errors, its_errors)) =
            (UnixStream::pair()?, UnixStream::pair()?);
        stream.set_nonblocking(true)?;
        errors.set_nonblocking(true)?;
        let child = command(host, prompts)
            .stdin(OwnedFd::from(its_stream.try_clone()?))
            .stdout(OwnedFd::from(its_stream))
            .stderr(OwnedFd::from(its_errors))
            .spawn()?;
        Ok(Self {
            stream,
            errors: Some(errors),
            complaints: Vec::new(),
            child,
            prompts,
            has_ended: false,
        })
    }

    /// Whether it may be waiting for the player. Only Linux shows that it has the terminal open.
    pub fn may_be_prompting(&self) -> bool {
        let is_terminal =
            |file: DirEntry| fs::read_link(file.path()).is_ok_and(|it| it == Path::new("/dev/tty"));
        let files = fs::read_dir(format!("/proc/{}/fd", self.child.id()));
        is_asking_for_a_secret() || files.map_or(true, |files| files.flatten().any(is_terminal))
    }

    pub fn read_complaints(&mut self) {
        let complaints = &mut self.complaints;
        self.errors
            .take_if(|errors| streams::receive(errors, |bytes| complaints.extend(bytes)).is_err());
        complaints.drain(..complaints.len().saturating_sub(MOST_COMPLAINT_BYTES));
    }

    /// Stops it, and returns its exit status if it had ended by itself.
    pub fn end(&mut self) -> Option<i32> {
        if !std::mem::replace(&mut self.has_ended, true) && self.prompts == Prompts::Forbidden {
            _ = killpg(Pid::from_raw(self.child.id() as i32), Signal::SIGKILL);
        }
        drop(self.child.kill());
        let status = self.child.wait().ok()?;
        self.read_complaints();
        status.code()
    }
}

impl Drop for Ssh {
    fn drop(&mut self) {
        self.end();
    }
}
