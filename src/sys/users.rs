//! Login names, read from the system's user database because the environment can be forged.

use crate::config;
use crate::person::{self, SEPARATOR};
use nix::unistd::{User, getegid, getgid, getuid};
use std::io;

/// Returns the user's login name, or their numeric id if they have no name. A slash would make the
/// login look like a guest of another, so it becomes a backslash.
pub fn name_of(user: libc::uid_t) -> String {
    let found = User::from_uid(user.into()).ok().flatten();
    found.map_or_else(|| user.to_string(), |user| user.name.replace(SEPARATOR, "\\"))
}

pub fn own_login() -> String {
    name_of(getuid().as_raw())
}

/// Returns the name of the person whom this run is for, who is the login or one of its guests.
pub(crate) fn own_person() -> String {
    person::full_name(&own_login(), config::guest())
}

/// Looks up a login name or a numeric id, and returns what [`name_of`] calls that user.
pub(crate) fn find(name: &str) -> Option<String> {
    let named = User::from_name(name).ok().flatten().map(|user| user.uid.as_raw());
    named.or(name.parse().ok()).map(name_of)
}

/// Returns true if the program is running setgid, with a group other than its user's own.
pub fn is_setgid() -> bool {
    getgid() != getegid()
}

/// Drops the setgid group permanently. Under POSIX, setting the real id also sets the saved id.
pub fn drop_group() -> io::Result<()> {
    let own = getgid().as_raw();
    // SAFETY: this call takes and returns only integers, and touches no memory.
    if unsafe { libc::setregid(own, own) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

pub(crate) fn host_name() -> String {
    nix::unistd::gethostname().unwrap_or_default().to_string_lossy().into()
}
