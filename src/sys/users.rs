//! Login names, from the system's own records rather than from the environment.

use nix::unistd::{User, getegid, getgid, getuid};
use std::io;

/// The user's name, or their number if they have none.
pub fn name_of(user: libc::uid_t) -> String {
    User::from_uid(user.into()).ok().flatten().map_or_else(|| user.to_string(), |user| user.name)
}

pub fn own_name() -> String {
    name_of(getuid().as_raw())
}

/// What [`name_of`] calls the user with this name or number, if there can be one.
pub fn find(name: &str) -> Option<String> {
    let named = User::from_name(name).ok().flatten().map(|user| user.uid.as_raw());
    named.or(name.parse().ok()).map(name_of)
}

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
