//! The terminal's description, as curses has loaded it.
//!
//! Curses writes whatever strings the description gives it. Two of them have shorter forms that
//! mean the same to any ANSI terminal, and between them they are a fifth of the bytes of a move.

use ncurses::ll;
use std::ffi::CStr;
use std::ptr::NonNull;

struct Shortcut {
    capability: &'static CStr,
    usual: &'static CStr,
    shorter: &'static CStr,
}

const SHORTCUTS: [Shortcut; 3] = [
    // Curses will not step down with a line feed, lest the tty add a carriage return, and sends
    // a whole address instead. A vertical tab is a line feed that the tty leaves alone.
    Shortcut { capability: c"cud1", usual: c"\n", shorter: c"\x0b" },
    // These also leave line drawing, which curses has always done by then.
    Shortcut { capability: c"sgr0", usual: c"\x1b(B\x1b[m", shorter: c"\x1b[m" },
    Shortcut { capability: c"sgr0", usual: c"\x1b[m\x0f", shorter: c"\x1b[m" },
];

/// Curses' own copy of a string capability, which lasts as long as the process.
fn find(capability: &CStr) -> Option<NonNull<libc::c_char>> {
    // SAFETY: the name is a C string, and curses has been started.
    let text = unsafe { ll::tigetstr(capability.as_ptr()) };
    NonNull::new(text).filter(|_| text as isize != -1)
}

fn bytes(capability: &CStr) -> Option<Vec<u8>> {
    // SAFETY: what `find` returns is a C string, and it is copied at once.
    find(capability).map(|text| unsafe { CStr::from_ptr(text.as_ptr()) }.to_bytes().to_vec())
}

pub fn can_move_cursor() -> bool {
    find(c"cup").is_some()
}

pub fn is_ansi() -> bool {
    bytes(c"cup").is_some_and(|cup| cup.starts_with(b"\x1b["))
}

pub fn take_shortcuts() {
    for Shortcut { capability, usual, shorter } in SHORTCUTS {
        let applies = is_ansi() && bytes(capability).is_some_and(|it| it == usual.to_bytes());
        let shorter = shorter.to_bytes_with_nul();
        assert!(shorter.len() <= usual.to_bytes_with_nul().len());
        if let Some(text) = find(capability).filter(|_| applies) {
            // SAFETY: the string is in writable memory that curses allocated, nothing else is
            // using it, and it is at least as long as what replaces it.
            unsafe { text.as_ptr().copy_from(shorter.as_ptr().cast(), shorter.len()) };
        }
    }
}
