//! Login names, from the system's own records rather than from the environment.

use std::ffi::CStr;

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

/// Whether anyone goes by this name or number.
pub fn exists(name: &str) -> bool {
    // SAFETY: the argument is a C string, and the result is only compared with null.
    let is_known = |name: std::ffi::CString| unsafe { !libc::getpwnam(name.as_ptr()).is_null() };
    name.parse::<libc::uid_t>().is_ok() || std::ffi::CString::new(name).is_ok_and(is_known)
}
