//! Starts the process of a room. It is this same program under another name, and it belongs to no
//! terminal and no parent, so that the room goes on when the player who opened it has left.

use nix::unistd::{ForkResult, fork, setsid};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const PROCESS_NAME: &str = "tetrominotris-room";

/// Starts a room. Returns a connection to it, and a child that ends at once and must be waited for.
/// `score_file` is the shared file in which the room is to record its matches.
pub(crate) fn start(score_file: Option<&Path>) -> io::Result<(UnixStream, Child)> {
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_nonblocking(true)?;
    let mut command = Command::new(super::program::path().ok_or(io::ErrorKind::NotFound)?);
    command.arg0(PROCESS_NAME).args(score_file.map(std::path::absolute).transpose()?);
    command.current_dir("/").process_group(0);
    command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
    Ok((ours, command.spawn()?))
}

/// Whether this process was started to run a room.
pub fn is_this_process() -> bool {
    std::env::args_os().next().is_some_and(|name| name == PROCESS_NAME)
}

/// Returns the score file that this process was started with.
pub fn score_file() -> Option<PathBuf> {
    std::env::args_os().nth(1).map(PathBuf::from)
}

/// Leaves the parent and its session. Returns the connection to the player who opened the room, or
/// None in the process that is to end. No thread may have been started before this call.
pub(crate) fn detach() -> io::Result<Option<UnixStream>> {
    // SAFETY: the process has only one thread, so the child inherits no lock that is held.
    if let ForkResult::Parent { .. } = unsafe { fork() }? {
        return Ok(None);
    }
    setsid()?;
    let opener = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    // Standard input must not keep the connection open after the room has closed it.
    nix::unistd::dup2_stdin(std::fs::File::open("/dev/null")?)?;
    Ok(Some(opener))
}
