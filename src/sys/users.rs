//! Login names, from the system's own records rather than from the environment.

use std::ffi::{CStr, CString};

/// The user's name, or their number if they have none.
pub fn name_of(user: libc::uid_t) -> String {
    // SAFETY: the program has one thread, so the record stays valid until the next such call,
    // and its name, a C string, is copied out before then.
    let name =
        unsafe { libc::getpwuid(user).as_ref().map(|it| CStr::from_ptr(it.pw_name).to_owned()) };
    name.map_or_else(|| user.to_string(), |name| name.to_string_lossy().into_owned())
}

pub fn own_name() -> String {
    // SAFETY: this takes no arguments and cannot fail.
    name_of(unsafe { libc::getuid() })
}

/// What [`name_of`] calls the user with this name or number, if there can be one.
pub fn find(name: &str) -> Option<String> {
    let text = CString::new(name).ok()?;
    // SAFETY: the argument is a C string, and the record is read before the next such call.
    let named = unsafe { libc::getpwnam(text.as_ptr()).as_ref().map(|user| user.pw_uid) };
    named.or(name.parse().ok()).map(name_of)
}
