//! The terminal. Curses draws and sets the tty modes; keys are read as plain bytes.

use super::curses_palette::Palette;
use super::locale::{self, Charset};
use super::terminfo;
use crate::engine::{Position, Size};
use crate::ui::view::canvas::{ColorIndex, Emphasis, Style};
use crate::ui::view::paint::ColorValue;
use crate::ui::view::{Canvas, ColorSupport};
use ncurses::ll;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, RawFd};

/// Focus reports and bracketed paste.
const REPORTS_ON: &[u8] = b"\x1b[?1004h\x1b[?2004h";
const REPORTS_OFF: &[u8] = b"\x1b[?2004l\x1b[?1004l";
/// The kitty protocol's flags for releases (2), a key's place on a US keyboard (4), both of these
/// for letters as well (8), and the text of a key that is typed with AltGr (16).
const RELEASES_ON: &[u8] = b"\x1b[>30u";
const RELEASES_OFF: &[u8] = b"\x1b[<u";
const KEYBOARD_QUERY: &[u8] = b"\x1b[?u";
const SAVE_CURSOR: &[u8] = b"\x1b7";
const PROBE: &[u8] = b"\x1b[5n";
const BACKGROUND_QUERY: &[u8] = b"\x1b]11;?\x1b\\";
const BELL: &[u8] = b"\x07";

/// Tried in turn when the host does not know the terminal's own type.
const FALLBACK_TYPES: [&str; 3] = ["xterm-256color", "xterm", "vt100"];
const UNKNOWN_SIZE: Size = Size::new(80, 24);
const LARGEST_SIZE: Size = Size::new(2048, 512);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalError {
    NotATerminal,
    CannotMoveCursor,
    NoTerminfo,
}

pub fn is_present() -> bool {
    [libc::STDIN_FILENO, libc::STDOUT_FILENO].into_iter().all(|fd| unbuffered(fd).is_terminal())
}

pub fn is_in_foreground() -> bool {
    // SAFETY: these take and return plain numbers.
    unsafe { [libc::getpgrp(), -1].contains(&libc::tcgetpgrp(libc::STDIN_FILENO)) }
}

pub fn size() -> Size {
    let mut window = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request writes one `winsize`, or fails and writes nothing.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &raw mut window) };
    let side = |reported: u16, unknown, largest: i32| {
        if reported == 0 { unknown } else { largest.min(reported.into()) }
    };
    Size::new(
        side(window.ws_col, UNKNOWN_SIZE.width, LARGEST_SIZE.width),
        side(window.ws_row, UNKNOWN_SIZE.height, LARGEST_SIZE.height),
    )
}

/// Curses would believe these variables over the terminal, even after a resize.
fn forget_exported_size() {
    // SAFETY: the terminal is opened before any other thread is started.
    unsafe {
        std::env::remove_var("COLUMNS");
        std::env::remove_var("LINES");
    }
}

/// A standard stream, without the standard library's buffer, which a wait for input cannot see into.
fn unbuffered(fd: RawFd) -> ManuallyDrop<File> {
    // SAFETY: the standard streams stay open for the life of the process, and this never closes one.
    ManuallyDrop::new(unsafe { File::from_raw_fd(fd) })
}

pub struct Terminal {
    input: ManuallyDrop<File>,
    output: ManuallyDrop<File>,
    palette: Palette,
    colours: ColorSupport,
    charset: Charset,
    is_ansi: bool,
    is_reporting: bool,
    is_sending_releases: bool,
    has_asked_background: bool,
}

impl Terminal {
    /// Roughly what [`open`](Self::open) writes.
    pub const BYTES_TO_OPEN: usize = 90;

    pub fn open() -> Result<Self, TerminalError> {
        if !is_present() {
            return Err(TerminalError::NotATerminal);
        }
        let charset = locale::adopt();
        forget_exported_size();
        // SAFETY: the descriptors are open and the modes are C strings. The streams are never closed.
        let (output, input) = unsafe {
            (
                libc::fdopen(libc::STDOUT_FILENO, c"w".as_ptr()),
                libc::fdopen(libc::STDIN_FILENO, c"r".as_ptr()),
            )
        };
        let starts = |name| ncurses::newterm(name, output, input).is_ok_and(|it| !it.is_null());
        if output.is_null()
            || input.is_null()
            || !(starts(None) || FALLBACK_TYPES.map(Some).into_iter().any(starts))
        {
            return Err(TerminalError::NoTerminfo);
        }
        let terminal = Self {
            input: unbuffered(libc::STDIN_FILENO),
            output: unbuffered(libc::STDOUT_FILENO),
            palette: Palette::default(),
            colours: match ncurses::tigetnum("colors").unwrap_or(0) {
                256.. if ncurses::has_colors() => ColorSupport::Many,
                8.. if ncurses::has_colors() => ColorSupport::Standard,
                _ => ColorSupport::None,
            },
            charset,
            is_ansi: terminfo::is_ansi(),
            is_reporting: false,
            is_sending_releases: false,
            has_asked_background: false,
        };
        if !terminfo::can_move_cursor() {
            return Err(TerminalError::CannotMoveCursor);
        }
        ncurses::raw();
        ncurses::noecho();
        ncurses::typeahead(-1);
        ncurses::leaveok(ncurses::stdscr(), true);
        ncurses::curs_set(ncurses::CURSOR_VISIBILITY::CURSOR_INVISIBLE);
        // Leaving here lets the start take the same path as a return from the shell. After such a
        // return curses also writes each frame in one piece, which is one packet.
        ncurses::endwin();
        Ok(terminal)
    }

    pub fn is_utf8(&self) -> bool {
        self.charset == Charset::Utf8
    }

    pub fn colours(&self) -> ColorSupport {
        self.colours
    }

    /// Turns echo and line editing off, with nothing written yet.
    pub fn take_keyboard(&mut self) {
        ncurses::reset_prog_mode();
    }

    /// Takes the screen and asks for reports. Returns roughly how many bytes that took.
    pub fn take_screen(&mut self) -> usize {
        const BYTES_FROM_CURSES: usize = 50;
        // Releases are tried for an instant, to learn whether the terminal has them. st takes the
        // question for "restore the cursor", so it comes after a save and before the screen's clear.
        let trial = [SAVE_CURSOR, RELEASES_ON, KEYBOARD_QUERY, RELEASES_OFF, KEYBOARD_QUERY];
        let requests = [&trial.concat(), REPORTS_ON].concat();
        self.send(&requests);
        ncurses::doupdate();
        self.is_reporting = true;
        BYTES_FROM_CURSES + requests.len()
    }

    /// Turns key releases on or off, in a terminal that has said it has them. Its answer marks the
    /// place of the change among the keys. Returns how many bytes that took.
    pub fn want_releases(&mut self, are_wanted: bool) -> usize {
        if std::mem::replace(&mut self.is_sending_releases, are_wanted) == are_wanted {
            return 0;
        }
        let request =
            [if are_wanted { RELEASES_ON } else { RELEASES_OFF }, KEYBOARD_QUERY].concat();
        self.send(&request);
        request.len()
    }

    /// Turns the reports off, and returns whether they were on.
    pub fn stop_reports(&mut self) -> bool {
        if std::mem::take(&mut self.is_sending_releases) {
            self.send(RELEASES_OFF);
        }
        if self.is_reporting {
            self.send(REPORTS_OFF);
        }
        std::mem::take(&mut self.is_reporting)
    }

    /// Gives back the screen, the cursor, the palette and the tty modes.
    pub fn leave(&mut self) {
        self.stop_reports();
        if !ncurses::isendwin() {
            self.send(self.palette.resets().as_bytes());
            ncurses::endwin();
        }
    }

    /// Starts over at this size. The next frame is painted whole.
    pub fn blank(&mut self, size: Size) {
        ncurses::resize_term(size.height, size.width);
        ncurses::werase(ncurses::stdscr());
        ncurses::clearok(ncurses::curscr(), true);
    }

    /// Sends what has changed, in one write, and returns roughly how many bytes that took.
    pub fn present(&mut self, canvas: &mut Canvas, paints: &[ColorValue]) -> usize {
        let is_recoloured = self.palette.load(paints);
        let mut has_painted = false;
        let bytes = canvas.flush(|at, glyph| {
            has_painted |= glyph.style.background != ColorIndex::DEFAULT;
            let attributes = self.attributes(glyph.style, has_painted);
            self.put(at, glyph.ch, attributes);
        });
        if bytes > 0 || is_recoloured {
            ncurses::refresh();
        }
        bytes
    }

    /// Between painted blocks, plain text gets a pair of its own: going back to pair 0 each time
    /// would make curses reset every attribute as well.
    fn attributes(&mut self, style: Style, has_painted: bool) -> ncurses::attr_t {
        let attributes = match style.emphasis {
            Emphasis::None => ncurses::A_NORMAL,
            Emphasis::Bold => ncurses::A_BOLD,
            Emphasis::Dim => ncurses::A_DIM,
            Emphasis::Underline => ncurses::A_UNDERLINE,
            Emphasis::Reverse => ncurses::A_REVERSE,
        };
        let is_uncoloured = style == Style::PLAIN.with(style.emphasis);
        let is_pair_0 = is_uncoloured && !(has_painted && style == Style::PLAIN);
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
                // SAFETY: curses has started, and the text is a C string of that length.
                unsafe { ll::waddnstr(ncurses::stdscr(), bytes.as_ptr().cast(), length) };
                return;
            }
        };
        // Unlike `addch`, this copies the character in without consulting the locale.
        ncurses::mvwaddchnstr(ncurses::stdscr(), at.y, at.x, &[simple | attributes], 1);
    }

    /// Asks the terminal to say when it has drawn all this.
    pub fn probe(&mut self) {
        self.send(PROBE);
    }

    /// Asks once, and only a terminal that is modern enough not to print the question.
    /// Returns whether it asked.
    pub fn ask_background(&mut self) -> bool {
        let asks = !std::mem::replace(&mut self.has_asked_background, true)
            && self.colours() == ColorSupport::Many;
        if asks {
            self.send(BACKGROUND_QUERY);
        }
        asks
    }

    pub fn ring(&mut self) {
        drop(self.output.write_all(BELL));
    }

    /// Writes a control sequence, if the terminal knows such things. A failure is noticed at the
    /// next read, as a hang-up.
    fn send(&mut self, bytes: &[u8]) {
        if self.is_ansi {
            drop(self.output.write_all(bytes));
        }
    }

    /// The bytes that are waiting, or None if the terminal has hung up.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        match self.input.read(buffer) {
            Ok(count @ 1..) => Some(&buffer[..count]),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock
                ) =>
            {
                Some(&[])
            }
            _ => None,
        }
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
