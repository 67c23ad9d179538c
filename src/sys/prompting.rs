//! Whether any process of a group may be waiting for the player. Only Linux shows this, in `/proc`.

use super::process_group::ProcessGroup;
use crate::net::first_dial::Prompting;
use nix::unistd::{Pid, getpgid};
use std::fs;
use std::path::{Path, PathBuf};

/// Looks at each process but the watcher. `is_echo_off` says that the terminal's echo has been turned off
/// since the group was given it.
pub fn in_group(group: &ProcessGroup, is_echo_off: bool) -> Prompting {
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
        // It has ended, and only waits to be collected.
        return Prompting::No;
    } else if is_echo_off || is_password_dialog(&String::from_utf8_lossy(&command)) {
        return Prompting::Yes;
    }
    let Ok(files) = fs::read_dir(folder.join("fd")) else { return Prompting::Unknown };
    let mut paths = files.flatten().filter_map(|file| fs::read_link(file.path()).ok());
    let is_terminal = |path: PathBuf| path == Path::new("/dev/tty") || path.starts_with("/dev/pts");
    if paths.any(is_terminal) { Prompting::Yes } else { Prompting::No }
}

/// `command` is a program and its arguments, each ended by a NUL. A script comes second, after its shell.
fn is_password_dialog(command: &str) -> bool {
    let chosen = std::env::var("SSH_ASKPASS").ok();
    let mut programs = command.split_terminator('\0').take(2);
    programs.any(|it| it.contains("askpass") || Some(it) == chosen.as_deref())
}
