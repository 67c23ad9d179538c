//! Why a distant host is not serving, worked out from what ssh said, and what to do about it.

use crate::failure::Failure;
use crate::net::host_name::HostName;
use crate::net::uplink::Fault;
use crate::net::wire::VERSION;

const SSH_FAILED: i32 = 255;
const NO_SUCH_COMMAND: i32 = 127;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// With the cause.
    Unreachable(String),
    NoSsh,
    UnknownHost,
    UntrustedHost,
    LoginRefused,
    NoGame,
    OlderGame,
    NewerGame,
    /// The login ran something else, which said this.
    NotServed(String),
}

impl Trouble {
    pub fn no_answer() -> Self {
        Self::Unreachable("no answer".into())
    }

    /// For an ssh that has ended without a greeting from the game.
    pub fn of_exit(status: Option<i32>, complaints: &str) -> Self {
        const MOST_QUOTED: usize = 100;
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| complaints.contains(phrase));
        let last = complaints
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .unwrap_or("the connection closed");
        let cause =
            last.rsplit(": ").next().unwrap_or(last).trim().chars().take(MOST_QUOTED).collect();
        match status {
            Some(NO_SUCH_COMMAND) if says(&["tetrominotris"]) || !says(&["sh: "]) => Self::NoGame,
            Some(NO_SUCH_COMMAND) => Self::NoSsh,
            _ if says(&["--serve is not a flag", "this needs a terminal"]) => Self::OlderGame,
            Some(SSH_FAILED) | None
                if says(&["Name or service not known", "No address associated"]) =>
            {
                Self::UnknownHost
            }
            Some(SSH_FAILED) | None if says(&["Host key verification failed"]) => {
                Self::UntrustedHost
            }
            Some(SSH_FAILED) | None
                if says(&["Permission denied", "Too many authentication failures"]) =>
            {
                Self::LoginRefused
            }
            Some(SSH_FAILED) | None => Self::Unreachable(cause),
            Some(_) => Self::NotServed(cause),
        }
    }

    pub fn of_fault(fault: Fault) -> Self {
        match fault {
            Fault::OtherVersion(theirs) if theirs < VERSION => Self::OlderGame,
            Fault::OtherVersion(_) => Self::NewerGame,
            Fault::Garbled => Self::NotServed("its answer is garbled".into()),
            Fault::Frozen => Self::no_answer(),
        }
    }

    pub fn message(&self, host: &HostName) -> String {
        let login = format!("ssh -t {host} tetrominotris");
        match self {
            Self::Unreachable(cause) => {
                format!("{host} cannot be reached ({cause}); check the link with ssh {host}")
            }
            Self::NoSsh => {
                "ssh cannot be run; install it, or set TETROMINOTRIS_SSH to your ssh command".into()
            }
            Self::UnknownHost => {
                format!("no host is called {host}; check the name, or use --host none")
            }
            Self::UntrustedHost => {
                format!("ssh does not trust the key of {host}; run ssh {host} to see why")
            }
            Self::LoginRefused => {
                format!("{host} refused the login; use the USER@HOST and key that work with ssh")
            }
            Self::NoGame => {
                format!("{host} has no tetrominotris on its PATH; ask its admin to install it")
            }
            Self::OlderGame => {
                format!("{host} has an older version; ask its admin to upgrade, or use {login}")
            }
            Self::NewerGame => format!("{host} has a newer version; upgrade yours, or use {login}"),
            Self::NotServed(cause) => {
                format!("{host} did not start the game ({cause}); try {login}")
            }
        }
    }

    pub fn failure(&self, host: &HostName) -> Failure {
        Failure::Other(self.message(host))
    }
}
