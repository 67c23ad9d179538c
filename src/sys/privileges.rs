//! The group that the installed game borrows to open the shared score file.

use nix::unistd::{getegid, getgid};
use std::io;

/// Whether the program runs with a group that its user did not give it.
pub fn has_borrowed_group() -> bool {
    getgid() != getegid()
}

/// Gives the group up for good: by POSIX, setting the real id sets the saved one too.
pub fn drop_group() -> io::Result<()> {
    let own = getgid().as_raw();
    // SAFETY: this takes and returns plain numbers.
    if unsafe { libc::setregid(own, own) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
