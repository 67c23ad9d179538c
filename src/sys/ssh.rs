//! This module starts the player's own ssh, which runs `tetrominotris --serve` on a remote host.

use super::process_group::{GroupExit, ProcessGroup, TerminalAccess};
use super::{askpass, ssh_config, streams};
use crate::config;
use crate::net::host::RemoteHost;
use crate::net::redial::SshMasterUse;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;

/// These options override the player's ssh configuration. The player's other logins must not come
/// to depend on this connection, and ssh's error messages are needed to decide whether to retry.
const OPENSSH_OPTIONS: [&str; 5] = [
    "-T",
    "-oRemoteCommand=none",
    "-oClearAllForwardings=yes",
    "-oControlMaster=no",
    "-oLogLevel=INFO",
];
/// ssh's timeout includes time spent at a jump host's prompts, so the first attempt gets a day.
const FIRST_DIAL_OPTIONS: [&str; 1] = ["-oConnectTimeout=86400"];
const REDIAL_OPTIONS: [&str; 2] = ["-oConnectTimeout=6", "-oBatchMode=yes"];
const MAX_STDERR_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ConnectionAttempt {
    /// The first attempt comes before the game takes the screen, so ssh may ask for a password.
    First,
    Redial(SshMasterUse),
}

pub(crate) struct SshProcess {
    /// The socket that is connected to ssh's standard input and output.
    pub(crate) stream: UnixStream,
    /// The socket that is connected to ssh's standard error, or None once that has closed.
    pub(crate) errors: Option<UnixStream>,
    /// The most recent bytes that ssh wrote to its standard error.
    pub(crate) stderr_text: Vec<u8>,
    pub(crate) group: ProcessGroup,
}

/// Returns true if the configured command runs `ssh`, and so should accept OpenSSH's options.
pub(crate) fn is_openssh() -> bool {
    let is_program = |word: &&str| !word.contains('=') && !["env", "exec"].contains(word);
    let is_ssh = |word: &str| Path::new(word).ends_with("ssh");
    config::ssh_command()
        .is_none_or(|command| command.split_whitespace().find(is_program).is_some_and(is_ssh))
}

fn options(attempt: ConnectionAttempt) -> Vec<&'static str> {
    let ConnectionAttempt::Redial(master_use) = attempt else {
        return [&OPENSSH_OPTIONS[..], &FIRST_DIAL_OPTIONS].concat();
    };
    let for_master: &[&str] = match master_use {
        SshMasterUse::AsConfigured => &[],
        SshMasterUse::WithoutMaster | SshMasterUse::WithoutJumpMaster => &["-oControlPath=none"],
        // ssh runs the proxy only if there is no master, and `false` then fails without a login.
        SshMasterUse::OnlyThroughMaster => &["-oProxyCommand=false"],
    };
    [&OPENSSH_OPTIONS, &REDIAL_OPTIONS[..], for_master].concat()
}

fn command(to: &RemoteHost, attempt: ConnectionAttempt) -> Command {
    let mut command = Command::new("ssh");
    if let Some(own) = config::ssh_command() {
        // The shell parses the player's command. The host is passed as an argument, not as code.
        command = Command::new("/bin/sh");
        command.args(["-c", &format!("{own} \"$@\""), "sh"]);
    }
    if is_openssh() {
        command.args(options(attempt));
        if attempt == ConnectionAttempt::Redial(SshMasterUse::WithoutJumpMaster)
            && let Some(path) = ssh_config::without_masters()
        {
            command.arg("-F").arg(path);
        }
    }
    command.args([to.host.as_str(), &to.program.for_shell(), "--serve"]);
    match attempt {
        ConnectionAttempt::First => _ = super::program::path(),
        ConnectionAttempt::Redial(_) => askpass::forbid_prompts(&mut command),
    }
    command
}

impl SshProcess {
    pub(crate) fn start(to: &RemoteHost, attempt: ConnectionAttempt) -> io::Result<Self> {
        let (stream, child_stream) = UnixStream::pair()?;
        let (errors, child_errors) = UnixStream::pair()?;
        stream.set_nonblocking(true)?;
        errors.set_nonblocking(true)?;
        let mut command = command(to, attempt);
        command.stdin(OwnedFd::from(child_stream.try_clone()?)).stdout(OwnedFd::from(child_stream));
        command.stderr(OwnedFd::from(child_errors));
        let access = match attempt {
            ConnectionAttempt::First => TerminalAccess::Possible,
            ConnectionAttempt::Redial(_) => TerminalAccess::None,
        };
        let group = ProcessGroup::start(&mut command, access)?;
        Ok(Self { stream, errors: Some(errors), stderr_text: Vec::new(), group })
    }

    pub(crate) fn read_stderr(&mut self) {
        let stderr_text = &mut self.stderr_text;
        self.errors
            .take_if(|errors| streams::receive(errors, |bytes| stderr_text.extend(bytes)).is_err());
        stderr_text.drain(..stderr_text.len().saturating_sub(MAX_STDERR_BYTES));
    }

    /// Kills ssh and every process that it started, and reads the rest of its standard error.
    pub(crate) fn end(&mut self) -> GroupExit {
        let exit = self.group.end();
        self.read_stderr();
        exit
    }
}
