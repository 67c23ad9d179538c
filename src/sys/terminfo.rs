//! The terminal's description, as curses has loaded it.

use ncurses::ll;
use std::ffi::CStr;

fn string(capability: &CStr) -> Option<Vec<u8>> {
    // SAFETY: the name is a C string, and curses has been started. What comes back is null, -1 or
    // a C string, which is copied at once.
    unsafe {
        let text = ll::tigetstr(capability.as_ptr());
        (!text.is_null() && text as isize != -1).then(|| CStr::from_ptr(text).to_bytes().to_vec())
    }
}

pub fn can_move_cursor() -> bool {
    string(c"cup").is_some()
}

pub fn is_ansi() -> bool {
    string(c"cup").is_some_and(|cup| cup.starts_with(b"\x1b["))
}

/// How colours that were redefined are put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourReset {
    /// By xterm's code, which can also name one slot.
    Xterm,
    Other,
}

pub fn colour_reset() -> Option<ColourReset> {
    let is_xterms = string(c"oc")?.starts_with(b"\x1b]104");
    Some(if is_xterms { ColourReset::Xterm } else { ColourReset::Other })
}
