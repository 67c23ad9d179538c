//! Detects whether ssh, or a program that it started, may be prompting the player. This needs
//! Linux's `/proc`.

use super::process_group::ProcessGroup;
use crate::net::first_dial::Prompting;
use nix::unistd::{Pid, getpgid};
use std::fs;
use std::path::{Path, PathBuf};

/// Checks each process of the group except its watcher script. `is_echo_off` tells whether the
/// terminal's echo has been turned off since the group got the terminal, as it is for a password.
pub(crate) fn in_group(group: &ProcessGroup, is_echo_off: bool) -> Prompting {
    let Ok(processes) = fs::read_dir("/proc") else { return Prompting::Unknown };
    let is_member = |id: &Pid| *id != group.watcher_id() && getpgid(Some(*id)) == Ok(group.id());
    let ids = processes
        .flatten()
        .filter_map(|it| it.file_name().to_str()?.parse().ok())
        .map(Pid::from_raw);
    let folders = ids.filter(is_member).map(|id| PathBuf::from(format!("/proc/{id}")));
    folders.map(|folder| in_process(&folder, is_echo_off)).max().unwrap_or(Prompting::No)
}

fn in_process(folder: &Path, is_echo_off: bool) -> Prompting {
    let command = fs::read(folder.join("cmdline")).unwrap_or_default();
    if command.is_empty() {
        // A process with no command line is a zombie, which cannot be prompting.
        return Prompting::No;
    } else if is_echo_off || is_password_dialog(&String::from_utf8_lossy(&command)) {
        return Prompting::Yes;
    }
    let Ok(files) = fs::read_dir(folder.join("fd")) else { return Prompting::Unknown };
    let mut paths = files.flatten().filter_map(|file| fs::read_link(file.path()).ok());
    let is_terminal = |path: PathBuf| path == Path::new("/dev/tty") || path.starts_with("/dev/pts");
    if paths.any(is_terminal) { Prompting::Yes } else { Prompting::No }
}

/// Whether a command line, with a NUL after each word, runs an askpass program. The second word is
/// checked too, because a script's name follows that of its shell.
fn is_password_dialog(command: &str) -> bool {
    let chosen = std::env::var("SSH_ASKPASS").ok();
    let mut programs = command.split_terminator('\0').take(2);
    programs.any(|it| it.contains("askpass") || Some(it) == chosen.as_deref())
}
