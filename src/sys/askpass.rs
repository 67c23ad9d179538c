//! This module stops ssh from asking for a password when it reconnects during a game.
//!
//! Command-line options such as `BatchMode` do not reach the second ssh that is started for a jump
//! host, and without a terminal that one sends empty passwords. It does inherit the environment, so
//! `SSH_ASKPASS` names this program, which kills the attempt before any password is sent.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::process::{Command, ExitCode};

const ASKPASS_VARIABLE: &str = "TETROMINOTRIS_IS_ASKPASS";
/// The signal that kills a connection attempt in which ssh asked for a password.
pub(crate) const PROMPT_SIGNAL: Signal = Signal::SIGUSR2;

/// Makes any prompt kill the ssh `command`, which must therefore run in its own process group.
pub(crate) fn forbid_prompts(command: &mut Command) {
    match super::program::path() {
        Some(program) => command
            .env("SSH_ASKPASS", program)
            .env("SSH_ASKPASS_REQUIRE", "force")
            .env(ASKPASS_VARIABLE, "1"),
        None => command.env("SSH_ASKPASS_REQUIRE", "never"),
    };
}

/// Returns true if ssh ran this program to ask for a password. The argument is then a prompt.
pub fn is_called_by_ssh() -> bool {
    let question = std::env::args_os().nth(1);
    std::env::var_os(ASKPASS_VARIABLE).is_some()
        && question.is_some_and(|it| !it.as_encoded_bytes().starts_with(b"-"))
}

pub fn refuse() -> ExitCode {
    // A prompt of kind "none" only says that a security key needs a touch, so ssh may continue.
    if std::env::var_os("SSH_ASKPASS_PROMPT").is_none_or(|kind| kind != "none") {
        _ = kill(Pid::from_raw(0), PROMPT_SIGNAL);
    }
    ExitCode::FAILURE
}
