//! The group that an installed game has, for the sake of one file.

use std::io;

/// Whether the program runs with a group that its user did not give it.
pub fn has_borrowed_group() -> bool {
    // SAFETY: these take no arguments and cannot fail.
    unsafe { libc::getgid() != libc::getegid() }
}

/// Gives the group up for good: the saved id goes too.
pub fn drop_group() -> io::Result<()> {
    // SAFETY: these take and return plain numbers.
    let status = unsafe {
        let own = libc::getgid();
        libc::setresgid(own, own, own)
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
