//! This module chooses the locale, which decides the character set that ncurses writes.
//!
//! Outside a UTF-8 locale ncurses uses VT100 line drawing and the REP (repeat character) sequence.
//! mosh supports neither, and PuTTY ignores the first in UTF-8 mode. So a terminal that is known to
//! read UTF-8 gets a UTF-8 locale, even if the user's locale is not one or is not installed.

use nix::sys::termios::{InputFlags, tcgetattr};
use std::ffi::CStr;

/// The locales to try, in order, in place of the user's own. The last is the name on macOS.
const UTF8_LOCALES: [&CStr; 3] = [c"C.UTF-8", c"en_US.UTF-8", c"UTF-8"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Charset {
    Utf8,
    /// ncurses writes ASCII, plus the line-drawing characters in the terminal's terminfo entry.
    LineDrawing,
    /// Only ASCII is safe, because the terminal reads UTF-8 but the host has no UTF-8 locale.
    Ascii,
}

/// Sets the process's locale. Call this before starting ncurses or any other thread.
pub(crate) fn init() -> Charset {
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

/// Tries to switch to a locale, and returns whether the character set is UTF-8 afterwards.
fn switch_to(locale: &CStr) -> bool {
    // SAFETY: no other thread runs yet. The name and the result are C strings, used at once.
    unsafe {
        libc::setlocale(libc::LC_CTYPE, locale.as_ptr());
        CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8"
    }
}

/// Goes by the locale variables if they name a character set, and otherwise by the tty's modes.
fn terminal_reads_utf8() -> bool {
    let mut names = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(std::env::var);
    let name = names.find(|name| !name.is_empty()).unwrap_or_default().to_ascii_lowercase();
    let names_utf8 = name.contains("utf-8") || name.contains("utf8");
    names_utf8 || (!name.contains('.') && is_tty_utf8())
}

/// Checks the IUTF8 mode, which terminals and mosh set so that Backspace works, and ssh passes on.
fn is_tty_utf8() -> bool {
    tcgetattr(std::io::stdin()).is_ok_and(|modes| modes.input_flags.contains(InputFlags::IUTF8))
}
