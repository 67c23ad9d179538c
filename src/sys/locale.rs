//! The character set that curses writes in.
//!
//! Outside a UTF-8 locale curses uses VT100 line drawing and a code that repeats a character. mosh
//! has neither, and PuTTY lacks the first while it reads UTF-8. So a terminal that is known to read
//! UTF-8 gets it, even where the host's locale does not say so or is not installed.

use std::ffi::CStr;

/// Tried in turn in place of the user's own. The last is what macOS calls it.
const UTF8_LOCALES: [&CStr; 3] = [c"C.UTF-8", c"en_US.UTF-8", c"UTF-8"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Utf8,
    /// ASCII, and the lines that the terminal's description offers.
    LineDrawing,
    /// The terminal reads UTF-8, but the host has no locale to write it in.
    Ascii,
}

/// Must be called before curses or any other thread is started.
pub fn adopt() -> Charset {
    if switch_to(c"") {
        Charset::Utf8
    } else if !terminal_reads_utf8() {
        Charset::LineDrawing
    } else if UTF8_LOCALES.into_iter().any(switch_to) {
        Charset::Utf8
    } else {
        Charset::Ascii
    }
}

/// Returns whether the character set is UTF-8 afterwards.
fn switch_to(locale: &CStr) -> bool {
    // SAFETY: no other thread runs yet. The name is a C string, and so is the result, which is read
    // at once.
    unsafe {
        libc::setlocale(libc::LC_CTYPE, locale.as_ptr());
        CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8"
    }
}

/// A locale that names a character set is believed. Otherwise the tty's modes tell.
fn terminal_reads_utf8() -> bool {
    let mut names = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(std::env::var);
    let name = names.find(|name| !name.is_empty()).unwrap_or_default().to_ascii_lowercase();
    let is_named = name.contains("utf-8") || name.contains("utf8");
    is_named || (!name.contains('.') && is_tty_utf8())
}

/// Terminals and mosh set this mode for the sake of Backspace, and ssh passes it on.
fn is_tty_utf8() -> bool {
    // SAFETY: zeros are a valid `termios`, which the call fills or leaves as it is.
    let modes = unsafe {
        let mut modes: libc::termios = std::mem::zeroed();
        libc::tcgetattr(libc::STDIN_FILENO, &raw mut modes);
        modes
    };
    modes.c_iflag & libc::IUTF8 != 0
}
