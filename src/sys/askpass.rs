//! Keeping ssh from asking for a password when it redials during a game.
//!
//! Options on ssh's command line do not reach the ssh that it starts for a jump host, and with nobody to
//! ask, that one sends empty passwords. The environment does reach it. So this program is named there as
//! the one that asks for passwords, and in that role it ends the attempt before any is sent.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

const MARK: &str = "TETROMINOTRIS_IS_ASKPASS";
/// The signal that an attempt dies of when it wanted to ask.
pub const REFUSAL: Signal = Signal::SIGUSR2;

static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_exe().ok());

/// Call it early. After an upgrade has replaced this program's file, the system no longer knows its path.
pub fn remember_program() {
    LazyLock::force(&PROGRAM);
}

/// The command must be started in a process group of its own.
pub fn forbid_prompts(command: &mut Command) {
    match &*PROGRAM {
        Some(program) => {
            command.env("SSH_ASKPASS", program).env("SSH_ASKPASS_REQUIRE", "force").env(MARK, "1")
        }
        None => command.env("SSH_ASKPASS_REQUIRE", "never"),
    };
}

/// ssh gives the question as the only argument, and that is never one of the game's flags.
pub fn is_called_by_ssh() -> bool {
    let question = std::env::args_os().nth(1);
    std::env::var_os(MARK).is_some()
        && question.is_some_and(|it| !it.as_encoded_bytes().starts_with(b"-"))
}

pub fn refuse() -> ExitCode {
    // A prompt of the kind "none" only announces that a security key wants a touch, so ssh may go on.
    if std::env::var_os("SSH_ASKPASS_PROMPT").is_none_or(|kind| kind != "none") {
        _ = kill(Pid::from_raw(0), REFUSAL);
    }
    ExitCode::FAILURE
}
