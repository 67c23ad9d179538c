//! The player's own ssh, running `tetrominotris --serve` on a distant host.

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

/// These override what the player's configuration may say for their own logins. None of those logins
/// must come to depend on our connection, and we need ssh's messages to know whether another try is safe.
const OPENSSH_OPTIONS: [&str; 5] = [
    "-T",
    "-oRemoteCommand=none",
    "-oClearAllForwardings=yes",
    "-oControlMaster=no",
    "-oLogLevel=INFO",
];
/// ssh's own timeout runs through a jump host's prompts, so for the first call it is set out of the way.
const FIRST_DIAL_OPTIONS: [&str; 1] = ["-oConnectTimeout=86400"];
const REDIAL_OPTIONS: [&str; 2] = ["-oConnectTimeout=6", "-oBatchMode=yes"];
const MOST_STDERR_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DialKind {
    /// The screen is still the shell's, so ssh may ask for a password there.
    First,
    Redial(SshMasterUse),
}

pub struct Ssh {
    /// Its standard input and output.
    pub stream: UnixStream,
    /// Its standard error, until that closes.
    pub errors: Option<UnixStream>,
    /// The last that it wrote there.
    pub stderr_text: Vec<u8>,
    pub group: ProcessGroup,
}

/// Whether the command is OpenSSH's, which takes our options.
pub fn is_openssh() -> bool {
    let is_program = |word: &&str| !word.contains('=') && !["env", "exec"].contains(word);
    let is_ssh = |word: &str| Path::new(word).ends_with("ssh");
    config::ssh_command()
        .is_none_or(|command| command.split_whitespace().find(is_program).is_some_and(is_ssh))
}

fn options(attempt: DialKind) -> Vec<&'static str> {
    let DialKind::Redial(master_use) = attempt else {
        return [&OPENSSH_OPTIONS[..], &FIRST_DIAL_OPTIONS].concat();
    };
    let for_master: &[&str] = match master_use {
        SshMasterUse::AsConfigured => &[],
        SshMasterUse::WithoutMaster | SshMasterUse::WithoutJumpMaster => &["-oControlPath=none"],
        // ssh runs the proxy only if there is no master, and this one fails before it reaches the host.
        SshMasterUse::OnlyThroughMaster => &["-oProxyCommand=false"],
    };
    [&OPENSSH_OPTIONS, &REDIAL_OPTIONS[..], for_master].concat()
}

fn command(to: &RemoteHost, attempt: DialKind) -> Command {
    let mut command = Command::new("ssh");
    if let Some(own) = config::ssh_command() {
        // The shell reads the player's command, and gets the host only as an argument.
        command = Command::new("/bin/sh");
        command.args(["-c", &format!("{own} \"$@\""), "sh"]);
    }
    if is_openssh() {
        command.args(options(attempt));
        if attempt == DialKind::Redial(SshMasterUse::WithoutJumpMaster)
            && let Some(path) = ssh_config::without_masters()
        {
            command.arg("-F").arg(path);
        }
    }
    command.args([to.host.as_str(), &to.program.for_shell(), "--serve"]);
    match attempt {
        DialKind::First => askpass::remember_program(),
        DialKind::Redial(_) => askpass::forbid_prompts(&mut command),
    }
    command
}

impl Ssh {
    pub fn start(to: &RemoteHost, attempt: DialKind) -> io::Result<Self> {
        let ((stream, its_stream), (errors, its_errors)) =
            (UnixStream::pair()?, UnixStream::pair()?);
        stream.set_nonblocking(true)?;
        errors.set_nonblocking(true)?;
        let mut command = command(to, attempt);
        command.stdin(OwnedFd::from(its_stream.try_clone()?)).stdout(OwnedFd::from(its_stream));
        command.stderr(OwnedFd::from(its_errors));
        let access = if attempt == DialKind::First {
            TerminalAccess::Possible
        } else {
            TerminalAccess::None
        };
        let group = ProcessGroup::start(&mut command, access)?;
        Ok(Self { stream, errors: Some(errors), stderr_text: Vec::new(), group })
    }

    pub fn read_stderr(&mut self) {
        let stderr_text = &mut self.stderr_text;
        self.errors
            .take_if(|errors| streams::receive(errors, |bytes| stderr_text.extend(bytes)).is_err());
        stderr_text.drain(..stderr_text.len().saturating_sub(MOST_STDERR_BYTES));
    }

    /// Stops ssh and all that it started, and reads what is left of its standard error.
    pub fn end(&mut self) -> GroupExit {
        let ending = self.group.end();
        self.read_stderr();
        ending
    }
}
