//! The reasons why a remote host cannot be used. They are worked out from ssh's output and exit
//! status.

use crate::failure::Failure;
use crate::net::client_link::LinkError;
use crate::net::host::{HostProgram, RemoteHost};
use crate::net::protocol::VERSION;
use crate::net::redial::DialFailure;
use crate::sys::askpass;
use crate::sys::process_group::GroupExit;
use std::os::unix::process::ExitStatusExt;

const SSH_FAILED: i32 = 255;
const NO_SUCH_COMMAND: i32 = 127;

/// These lists hold the phrases that OpenSSH, Dropbear and the C library print for each kind of
/// failure.
const UNKNOWN_HOST: &[&str] =
    &["Name or service not known", "No address associated", "nodename nor servname"];
const UNTRUSTED_HOST: &[&str] = &["Host key verification failed"];
const LOGIN_REFUSED: &[&str] = &[
    "Permission denied (",
    "Permission denied,",
    "Too many authentication failures",
    "No auth methods",
    "Authentication failed",
];
const NEVER_REACHED: &[&str] = &[
    "connect to host",
    "connect failed",
    "Connect failed",
    "Could not resolve",
    "banner exchange",
    "Connection refused",
    "is unreachable",
    "No route to host",
    "timed out",
];
/// ssh's messages call the other end this if it is a jump host or a proxy, which may have refused a
/// login.
const THROUGH_PROXY: &str = "UNKNOWN port 65535";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ConnectionError {
    /// The host could not be reached, so no login was tried. The text is the cause.
    Unreachable(String),
    NoAnswer,
    /// A jump host or a proxy did not get through in time.
    ProxyTimeout,
    /// ssh failed with this message, which is not a known one. The login may have been refused.
    Unexplained(String),
    NoSsh,
    UnknownHost,
    UntrustedHost,
    LoginRefused,
    NoGame,
    OlderGame,
    NewerGame,
    /// The login worked but did not start the game's server. The text is the last line of its error
    /// output.
    NotServed(String),
    /// The player pressed Ctrl-C while ssh had the terminal.
    Interrupted,
    /// This program got the signal with this number while it waited.
    Signalled(u8),
}

impl ConnectionError {
    /// Explains why a link failed. `exit` and `stderr_text` are what ssh left behind.
    pub(crate) fn new(
        error: LinkError,
        exit: GroupExit,
        stderr_text: &str,
        program: &HostProgram,
    ) -> Self {
        match error {
            LinkError::OtherVersion(theirs) if theirs < VERSION => Self::OlderGame,
            LinkError::OtherVersion(_) => Self::NewerGame,
            LinkError::Malformed => Self::NotServed("its answer is garbled".into()),
            LinkError::Timeout => Self::NoAnswer,
            LinkError::Closed => Self::of_exit(exit, stderr_text, program),
        }
    }

    fn of_exit(exit: GroupExit, stderr_text: &str, program: &HostProgram) -> Self {
        const MAX_QUOTED_CHARS: usize = 100;
        let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| stderr_text.contains(phrase));
        let mut lines = stderr_text.lines().filter(|line| !line.trim().is_empty()).rev();
        let network_error =
            lines.clone().find(|line| NEVER_REACHED.iter().any(|it| line.contains(it)));
        let last = network_error.or(lines.next()).unwrap_or("the connection closed");
        let cause = last
            .rsplit(": ")
            .next()
            .unwrap_or(last)
            .trim()
            .chars()
            .take(MAX_QUOTED_CHARS)
            .collect();
        let (code, signal) =
            (exit.status.and_then(|it| it.code()), exit.status.and_then(|it| it.signal()));
        let has_ssh_failed = matches!(code, Some(SSH_FAILED) | None);
        let name = program.as_str().trim_start_matches('~');
        let was_closed_at_once =
            mentions(&["kex_exchange_identification"]) && !mentions(&[THROUGH_PROXY]);
        match code {
            _ if exit.was_interrupted => Self::Interrupted,
            _ if signal == Some(askpass::PROMPT_SIGNAL as i32) => Self::LoginRefused,
            Some(NO_SUCH_COMMAND) if mentions(&[name]) || !mentions(&["sh: "]) => Self::NoGame,
            Some(NO_SUCH_COMMAND) => Self::NoSsh,
            _ if mentions(&[&format!("{name}: Command not found")]) => Self::NoGame,
            _ if mentions(&["--serve is not a flag", "this needs a terminal"]) => Self::OlderGame,
            _ if mentions(UNKNOWN_HOST) => Self::UnknownHost,
            _ if mentions(UNTRUSTED_HOST) => Self::UntrustedHost,
            _ if mentions(LOGIN_REFUSED)
                || (has_ssh_failed && cause == "Permission denied" && network_error.is_none()) =>
            {
                Self::LoginRefused
            }
            _ if mentions(&["banner exchange"]) && mentions(&[THROUGH_PROXY]) => Self::ProxyTimeout,
            _ if network_error.is_some() || was_closed_at_once => Self::Unreachable(cause),
            _ if has_ssh_failed => Self::Unexplained(cause),
            _ => Self::NotServed(cause),
        }
    }

    /// Whether the network may be all that is wrong. The game then starts offline, even if `--host`
    /// was given.
    pub(crate) fn may_be_temporary(&self) -> bool {
        matches!(
            self,
            Self::Unreachable(_)
                | Self::NoAnswer
                | Self::ProxyTimeout
                | Self::Unexplained(_)
                | Self::Interrupted
        )
    }

    pub(crate) fn dial_failure(&self) -> DialFailure {
        match self {
            Self::Unreachable(_)
            | Self::UnknownHost
            | Self::NoGame
            | Self::OlderGame
            | Self::NewerGame => DialFailure::Harmless,
            Self::NoAnswer => DialFailure::Timeout,
            Self::ProxyTimeout => DialFailure::ProxyTimeout,
            Self::Unexplained(_) | Self::NotServed(_) => DialFailure::Unexplained,
            Self::LoginRefused => DialFailure::LoginRefused,
            Self::NoSsh | Self::UntrustedHost | Self::Interrupted | Self::Signalled(_) => {
                DialFailure::Final
            }
        }
    }

    pub(crate) fn message(&self, RemoteHost { host, program }: &RemoteHost) -> String {
        let login = format!("ssh -t {host} {program}");
        let unreachable =
            |cause| format!("{host} cannot be reached ({cause}); check the link with ssh {host}");
        match self {
            Self::Unreachable(cause) | Self::Unexplained(cause) => unreachable(cause.as_str()),
            Self::NoAnswer | Self::ProxyTimeout => unreachable("no answer"),
            Self::NoSsh => {
                "ssh cannot be run; install it, or set TETROMINOTRIS_SSH to your ssh command".into()
            }
            Self::UnknownHost => format!(
                "no host is called {host}; check the name and your network, or use --host none"
            ),
            Self::UntrustedHost => {
                format!("ssh does not trust the key of {host}; run ssh {host} to see why")
            }
            Self::LoginRefused => {
                format!("{host} refused the login; use the USER@HOST and key that work with ssh")
            }
            Self::NoGame if *program == HostProgram::default() => format!(
                "{host} has no {program} on its PATH; give its path there with --host-program, such as \
                 /usr/games/{program} or .cargo/bin/{program}, or ask its admin to install it"
            ),
            Self::NoGame => {
                format!("{host} has no {program}; give the game's path there with --host-program")
            }
            Self::OlderGame => {
                format!("{host} has an older version; ask its admin to upgrade, or use {login}")
            }
            Self::NewerGame => format!("{host} has a newer version; upgrade yours, or use {login}"),
            Self::NotServed(cause) => {
                format!("{host} did not start the game ({cause}); try {login}")
            }
            Self::Interrupted | Self::Signalled(_) => format!("you stopped waiting for {host}"),
        }
    }

    pub(crate) fn failure(&self, to: &RemoteHost) -> Failure {
        match self {
            Self::Interrupted => Failure::Signal(libc::SIGINT as u8),
            &Self::Signalled(number) => Failure::Signal(number),
            _ => Failure::Other(self.message(to)),
        }
    }
}
