//! This module reads the terminfo entry that ncurses has loaded for the terminal.

use ncurses::ll;
use std::ffi::CStr;

pub(crate) fn string(capability: &CStr) -> Option<Vec<u8>> {
    // SAFETY: the name is a C string, and ncurses has been started. The result is null, -1 or a C
    // string, which is copied at once.
    unsafe {
        let text = ll::tigetstr(capability.as_ptr());
        (!text.is_null() && text as isize != -1).then(|| CStr::from_ptr(text).to_bytes().to_vec())
    }
}

/// The way in which a terminal restores the colours that the game has redefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColorReset {
    /// The terminal uses xterm's OSC 104 sequence, which can also restore a single palette slot.
    Xterm,
    Other,
}

pub(crate) fn color_reset() -> Option<ColorReset> {
    let is_xterms = string(c"oc")?.starts_with(b"\x1b]104");
    Some(if is_xterms { ColorReset::Xterm } else { ColorReset::Other })
}
