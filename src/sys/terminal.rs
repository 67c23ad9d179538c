//! The player's terminal. ncurses draws and sets the tty modes, but keys are read as plain bytes.

use super::curses_palette::Palette;
use super::locale::{self, Charset};
use super::{streams, terminfo};
use crate::engine::{Position, Size};
use crate::ui::view::canvas::{ColorIndex, Emphasis, Style};
use crate::ui::view::color::ColorValue;
use crate::ui::view::{Canvas, ColorSupport};
use ncurses::ll;
use std::ffi::CStr;
use std::fs::File;
use std::io::{IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, RawFd};

/// These sequences turn on focus reports (1004) and bracketed paste (2004).
const REPORTS_ON: &[u8] = b"\x1b[?1004h\x1b[?2004h";
const REPORTS_OFF: &[u8] = b"\x1b[?2004l\x1b[?1004l";
/// This sequence sets the kitty keyboard protocol's flags for key releases (2), US key positions
/// (4), both of those for letters too (8), and the text of keys that are typed with AltGr (16).
const RELEASES_ON: &[u8] = b"\x1b[>30u";
const RELEASES_OFF: &[u8] = b"\x1b[<u";
const KEYBOARD_QUERY: &[u8] = b"\x1b[?u";
const SAVE_CURSOR: &[u8] = b"\x1b7";
const PROBE: &[u8] = b"\x1b[5n";
const BACKGROUND_QUERY: &[u8] = b"\x1b]11;?\x1b\\";
const BELL: &[u8] = b"\x07";

/// The terminal types to try, in order, when the host has no terminfo entry for `$TERM`.
const FALLBACK_TYPES: [&str; 3] = ["xterm-256color", "xterm", "vt100"];
const DEFAULT_SIZE: Size = Size::new(80, 24);
const MAX_SIZE: Size = Size::new(2048, 512);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TerminalError {
    NotATerminal,
    CannotMoveCursor,
    NoTerminfo,
}

pub(crate) fn is_present() -> bool {
    [libc::STDIN_FILENO, libc::STDOUT_FILENO].into_iter().all(|fd| unbuffered(fd).is_terminal())
}

pub(crate) fn is_in_foreground() -> bool {
    // SAFETY: these calls take and return only integers, and touch no memory.
    unsafe { [libc::getpgrp(), -1].contains(&libc::tcgetpgrp(libc::STDIN_FILENO)) }
}

pub(crate) fn size() -> Size {
    let mut window = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request writes one `winsize`, or fails and writes nothing.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &raw mut window) };
    let side = |reported: u16, unknown, largest: i32| {
        if reported == 0 { unknown } else { largest.min(reported.into()) }
    };
    Size::new(
        side(window.ws_col, DEFAULT_SIZE.width, MAX_SIZE.width),
        side(window.ws_row, DEFAULT_SIZE.height, MAX_SIZE.height),
    )
}

/// Unsets `COLUMNS` and `LINES`, which ncurses would prefer to the real size even after a resize.
fn unset_size_variables() {
    // SAFETY: the terminal is opened before any other thread is started.
    unsafe {
        std::env::remove_var("COLUMNS");
        std::env::remove_var("LINES");
    }
}

/// Returns a standard stream as a file, bypassing std's buffer, whose contents `poll` cannot see.
fn unbuffered(fd: RawFd) -> ManuallyDrop<File> {
    // SAFETY: the standard streams stay open for the whole process, and this file is never dropped.
    ManuallyDrop::new(unsafe { File::from_raw_fd(fd) })
}

pub(crate) struct Terminal {
    input: ManuallyDrop<File>,
    output: ManuallyDrop<File>,
    palette: Palette,
    colors: ColorSupport,
    charset: Charset,
    is_ansi: bool,
    is_reporting: bool,
    is_sending_releases: bool,
    has_asked_background: bool,
}

impl Terminal {
    /// The approximate number of bytes that [`open`](Self::open) writes to the terminal.
    pub(crate) const BYTES_TO_OPEN: usize = 90;

    pub(crate) fn open() -> Result<Self, TerminalError> {
        if !is_present() {
            return Err(TerminalError::NotATerminal);
        }
        let charset = locale::init();
        unset_size_variables();
        // SAFETY: the descriptor is open and the mode is a C string. The stream is never closed.
        let open = |fd, mode: &CStr| unsafe { libc::fdopen(fd, mode.as_ptr()) };
        let (output, input) = (open(libc::STDOUT_FILENO, c"w"), open(libc::STDIN_FILENO, c"r"));
        let starts = |name| ncurses::newterm(name, output, input).is_ok_and(|it| !it.is_null());
        let mut types = [None].into_iter().chain(FALLBACK_TYPES.map(Some));
        if output.is_null() || input.is_null() || !types.any(starts) {
            return Err(TerminalError::NoTerminfo);
        }
        let move_cursor = terminfo::string(c"cup");
        let terminal = Self {
            input: unbuffered(libc::STDIN_FILENO),
            output: unbuffered(libc::STDOUT_FILENO),
            palette: Palette::default(),
            colors: match ncurses::tigetnum("colors").unwrap_or(0) {
                256.. if ncurses::has_colors() => ColorSupport::Many,
                8.. if ncurses::has_colors() => ColorSupport::Standard,
                _ => ColorSupport::None,
            },
            charset,
            is_ansi: move_cursor.as_ref().is_some_and(|it| it.starts_with(b"\x1b[")),
            is_reporting: false,
            is_sending_releases: false,
            has_asked_background: false,
        };
        if move_cursor.is_none() {
            return Err(TerminalError::CannotMoveCursor);
        }
        ncurses::raw();
        ncurses::noecho();
        ncurses::typeahead(-1);
        ncurses::leaveok(ncurses::stdscr(), true);
        ncurses::curs_set(ncurses::CURSOR_VISIBILITY::CURSOR_INVISIBLE);
        // Calling `endwin` here makes start-up take the same path as resuming from the shell. After
        // resuming, ncurses also sends each frame in a single write, and so in one network packet.
        ncurses::endwin();
        Ok(terminal)
    }

    pub(crate) fn is_utf8(&self) -> bool {
        self.charset == Charset::Utf8
    }

    pub(crate) fn colors(&self) -> ColorSupport {
        self.colors
    }

    /// Turns off echo and line editing, without writing anything to the terminal.
    pub(crate) fn take_keyboard(&mut self) {
        ncurses::reset_prog_mode();
    }

    /// Enters full-screen mode and turns on focus and paste reports. Returns a rough byte count.
    pub(crate) fn take_screen(&mut self) -> usize {
        const BYTES_FROM_CURSES: usize = 50;
        // Key releases are turned on and off again to find out whether the terminal supports them.
        // st reads the query as "restore cursor", so it goes after a save and before the clear.
        let trial = [SAVE_CURSOR, RELEASES_ON, KEYBOARD_QUERY, RELEASES_OFF, KEYBOARD_QUERY];
        let requests = [&trial.concat(), REPORTS_ON].concat();
        self.send(&requests);
        ncurses::doupdate();
        self.is_reporting = true;
        BYTES_FROM_CURSES + requests.len()
    }

    /// Turns key releases on or off in a terminal that supports them, and returns the bytes sent.
    /// The reply to the query marks the point in the input where the change took effect.
    pub(crate) fn set_key_releases(&mut self, are_wanted: bool) -> usize {
        if std::mem::replace(&mut self.is_sending_releases, are_wanted) == are_wanted {
            return 0;
        }
        let request =
            [if are_wanted { RELEASES_ON } else { RELEASES_OFF }, KEYBOARD_QUERY].concat();
        self.send(&request);
        request.len()
    }

    /// Turns off key releases and focus and paste reports. Returns whether those reports were on.
    pub(crate) fn stop_reports(&mut self) -> bool {
        if std::mem::take(&mut self.is_sending_releases) {
            self.send(RELEASES_OFF);
        }
        if self.is_reporting {
            self.send(REPORTS_OFF);
        }
        std::mem::take(&mut self.is_reporting)
    }

    /// Restores the screen, the cursor, the palette and the tty modes for the shell.
    pub(crate) fn leave(&mut self) {
        self.stop_reports();
        if !ncurses::isendwin() {
            self.send(self.palette.resets().as_bytes());
            ncurses::endwin();
        }
    }

    /// Resizes and erases the ncurses screen, so that the next frame is drawn in full.
    pub(crate) fn blank(&mut self, size: Size) {
        ncurses::resize_term(size.height, size.width);
        ncurses::werase(ncurses::stdscr());
        ncurses::clearok(ncurses::curscr(), true);
    }

    /// Sends the canvas's changes in one write, and returns the approximate number of bytes sent.
    pub(crate) fn present(&mut self, canvas: &mut Canvas, colors: &[ColorValue]) -> usize {
        let is_recolored = self.palette.load(colors);
        let mut has_painted = false;
        let bytes = canvas.flush(|at, glyph| {
            has_painted |= glyph.style.background != ColorIndex::DEFAULT;
            let attributes = self.attributes(glyph.style, has_painted);
            self.put(at, glyph.ch, attributes);
        });
        if bytes > 0 || is_recolored {
            ncurses::refresh();
        }
        bytes
    }

    /// Returns the ncurses attributes for a style. Once a frame has drawn a coloured background,
    /// plain text gets its own colour pair, because returning to pair 0 resets every attribute.
    fn attributes(&mut self, style: Style, has_painted: bool) -> ncurses::attr_t {
        let attributes = match style.emphasis {
            Emphasis::None => ncurses::A_NORMAL,
            Emphasis::Bold => ncurses::A_BOLD,
            Emphasis::Dim => ncurses::A_DIM,
            Emphasis::Underline => ncurses::A_UNDERLINE,
            Emphasis::Reverse => ncurses::A_REVERSE,
        };
        let is_uncolored = style == Style::PLAIN.with(style.emphasis);
        let is_pair_0 = is_uncolored && !(has_painted && style == Style::PLAIN);
        let pair =
            if is_pair_0 { 0 } else { self.palette.pair(style.foreground, style.background) };
        attributes | ncurses::COLOR_PAIR(pair)
    }

    fn put(&self, at: Position, ch: char, attributes: ncurses::attr_t) {
        let simple = match self.charset {
            _ if ch.is_ascii() => ch.into(),
            Charset::LineDrawing => line_drawing(ch),
            Charset::Ascii => ascii_line(ch).into(),
            Charset::Utf8 => {
                let mut bytes = [0; 5];
                let length = ch.encode_utf8(&mut bytes).len() as i32;
                ncurses::wattrset(ncurses::stdscr(), attributes);
                ncurses::wmove(ncurses::stdscr(), at.y, at.x);
                // SAFETY: ncurses has started, and `bytes` is a C string of `length` bytes.
                unsafe { ll::waddnstr(ncurses::stdscr(), bytes.as_ptr().cast(), length) };
                return;
            }
        };
        // Unlike `addch`, `addchnstr` copies the character without consulting the locale.
        ncurses::mvwaddchnstr(ncurses::stdscr(), at.y, at.x, &[simple | attributes], 1);
    }

    /// Sends a status query, which the terminal answers once it has drawn all earlier output.
    pub(crate) fn probe(&mut self) {
        self.send(PROBE);
    }

    /// Queries the background colour, and returns whether it did. The query is sent at most once,
    /// and only to a 256-colour terminal, because an older one might print it.
    pub(crate) fn ask_background(&mut self) -> bool {
        let asks = !std::mem::replace(&mut self.has_asked_background, true)
            && self.colors() == ColorSupport::Many;
        if asks {
            self.send(BACKGROUND_QUERY);
        }
        asks
    }

    pub(crate) fn ring_bell(&mut self) {
        drop(self.output.write_all(BELL));
    }

    /// Writes a control sequence if the terminal is ANSI. The next read detects any failure.
    fn send(&mut self, bytes: &[u8]) {
        if self.is_ansi {
            drop(self.output.write_all(bytes));
        }
    }

    /// Reads the bytes that have arrived. Returns None if the terminal has hung up.
    pub(crate) fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        streams::read(&*self.input, buffer).ok()
    }
}

fn line_drawing(ch: char) -> ncurses::chtype {
    match ch {
        '─' => ncurses::ACS_HLINE(),
        '│' => ncurses::ACS_VLINE(),
        '┌' => ncurses::ACS_ULCORNER(),
        '┐' => ncurses::ACS_URCORNER(),
        '└' => ncurses::ACS_LLCORNER(),
        '┘' => ncurses::ACS_LRCORNER(),
        '├' => ncurses::ACS_LTEE(),
        '┤' => ncurses::ACS_RTEE(),
        '▒' => ncurses::ACS_CKBOARD(),
        _ => '?'.into(),
    }
}

fn ascii_line(ch: char) -> char {
    match ch {
        '─' => '-',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' | '├' | '┤' => '+',
        '▒' => '#',
        _ => '?',
    }
}

impl AsFd for Terminal {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.input.as_fd()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.leave();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_locale_for_a_utf8_terminal_frames_are_ascii() {
        assert_eq!("┌─┤é├┐│└┘".chars().map(ascii_line).collect::<String>(), "+-+?++|++");
    }
}
