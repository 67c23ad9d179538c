//! Asking tmux how its session was reached.

use crate::config;
use std::process::{Command, Stdio};

/// A pane keeps the environment that it began with, which may be from the machine's own keyboard.
/// The session's environment follows whoever attached last.
pub fn is_attached_through_ssh() -> bool {
    let mut tmux = Command::new("tmux");
    tmux.args(["show-environment", "SSH_CONNECTION"]).stdin(Stdio::null());
    config::is_inside_tmux()
        && tmux.output().is_ok_and(|answer| answer.stdout.starts_with(b"SSH_CONNECTION="))
}
