//! This module asks tmux whether its session is attached over ssh.

use crate::config;
use std::process::{Command, Stdio};

/// Checks the tmux session's environment, which follows the client that attached last. This
/// process's own environment dates from when its pane was opened, so it may be out of date.
pub(crate) fn is_attached_through_ssh() -> bool {
    let mut tmux = Command::new("tmux");
    tmux.args(["show-environment", "SSH_CONNECTION"]).stdin(Stdio::null());
    config::is_inside_tmux()
        && tmux.output().is_ok_and(|answer| answer.stdout.starts_with(b"SSH_CONNECTION="))
}
