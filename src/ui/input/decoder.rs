//! This module decodes the bytes from the terminal into keystrokes and other events.
//!
//! Every byte goes through one escape-sequence parser, so a sequence that the network splits is
//! still one key. Otherwise the Left arrow (`ESC [ D`) could be read as `D`, which is hard drop.

mod codes;
mod escape;
mod keyboard;
mod layout;

use super::key::{Key, Keystroke, Modifier};
use crate::engine::Micros;
use codes::lettered_key;
use escape::{ESC, EscapeMeaning, EscapePrefix};
use keyboard::KeyboardProtocol;
use vte::{Params, Parser, Perform};

const BELL: u8 = 0x07;
const DEL: u8 = 0x7f;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalEvent {
    Key(Keystroke),
    FocusLost,
    /// The terminal answered a status query (a probe), so it has drawn everything sent before that.
    Acknowledged,
    /// The terminal confirmed that it can report key releases.
    SendsReleases,
    Background {
        is_dark: bool,
    },
}

/// The bytes that are still expected of a key sequence which the `vte` parser regards as finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum SequenceTail {
    #[default]
    None,
    /// `ESC O` was read, and the letter of an arrow, keypad or function key follows.
    KeypadKey,
    /// `ESC [ [` was read, which the Linux console follows with a letter for F1 to F5.
    FunctionKey,
    /// `ESC [ M` began a mouse report, and this many of its bytes are still to be skipped.
    Ignored(u8),
}

#[derive(Clone, Copy, Debug, Default)]
enum Sequence {
    #[default]
    Idle,
    /// These bytes are withheld from the parser, because they may turn out to be separate keys.
    Undecided(EscapePrefix),
    Started,
    /// The parser is inside a string sequence (OSC or DCS), which only a terminator ends.
    Text,
}

#[derive(Default)]
pub struct Decoder {
    parser: Parser<64>,
    state: State,
    last_byte_at: Micros,
}

#[derive(Default)]
struct State {
    events: Vec<TerminalEvent>,
    sequence: Sequence,
    tail: SequenceTail,
    is_pasting: bool,
    keyboard: KeyboardProtocol,
}

impl Decoder {
    /// An unfinished sequence is dropped after this long, unless the next bytes look like its end.
    const SEQUENCE_TIMEOUT: Micros = Micros::seconds(1);
    const PASTE_TIMEOUT: Micros = Micros::seconds(3);

    /// Sets the modifiers that the keymap binds. These are reported as keys of their own, and do
    /// not change the keys that are pressed with them. Other modifiers are never reported alone.
    pub(crate) fn bind_modifiers(&mut self, modifiers: impl Iterator<Item = Modifier>) {
        self.state.keyboard.bind_modifiers(modifiers);
    }

    pub fn feed(&mut self, bytes: &[u8], now: Micros) {
        if bytes.is_empty() {
            return;
        }
        if now >= self.last_byte_at + Self::SEQUENCE_TIMEOUT && !self.could_continue_sequence(bytes)
        {
            self.abandon_sequence();
        }
        bytes.iter().for_each(|&byte| self.feed_byte(byte));
        // Probe answers keep arriving during a game, and must not extend a paste's timeout.
        if !(self.state.is_pasting && self.state.events.ends_with(&[TerminalEvent::Acknowledged])) {
            self.last_byte_at = now;
        }
    }

    /// Returns the time at which an unfinished escape sequence or paste times out.
    pub fn next_deadline(&self) -> Option<Micros> {
        let timeout = match self.state.sequence {
            _ if self.state.is_pasting => Self::PASTE_TIMEOUT,
            Sequence::Undecided(escape) => escape.timeout(self.state.keyboard.encodes_esc())?,
            _ => return None,
        };
        Some(self.last_byte_at + timeout)
    }

    /// Appends the decoded events to `events`, including withheld keys whose timeout has passed.
    pub fn drain(&mut self, now: Micros, events: &mut Vec<TerminalEvent>) {
        if self.next_deadline().is_some_and(|deadline| now >= deadline) {
            self.state.report_undecided_keys();
            self.state.is_pasting = false;
        }
        events.append(&mut self.state.events);
    }

    fn could_continue_sequence(&self, bytes: &[u8]) -> bool {
        let could_end_a_key = matches!(bytes, [b'0'..=b';' | b'A'..=b'S' | b'n' | b'u' | b'~', ..]);
        match (self.state.sequence, self.state.tail) {
            (Sequence::Undecided(_), _) => true,
            (Sequence::Text, _) => {
                bytes.contains(&BELL) || bytes.windows(2).any(|pair| pair == b"\x1b\\")
            }
            (Sequence::Started, _) | (_, SequenceTail::KeypadKey | SequenceTail::FunctionKey) => {
                could_end_a_key
            }
            (Sequence::Idle, SequenceTail::Ignored(_)) => false,
            // Outside an escape sequence, only a UTF-8 character can be unfinished.
            (Sequence::Idle, SequenceTail::None) => matches!(bytes, [0x80..0xc0, ..]),
        }
    }

    fn abandon_sequence(&mut self) {
        self.parser = Parser::default();
        (self.state.sequence, self.state.tail) = (Sequence::Idle, SequenceTail::None);
    }

    fn feed_byte(&mut self, byte: u8) {
        if let Sequence::Undecided(escape) = &mut self.state.sequence {
            match escape.classify(byte) {
                EscapeMeaning::Undecided => return,
                EscapeMeaning::Keys => {
                    self.state.report_undecided_keys();
                    self.abandon_sequence();
                }
                EscapeMeaning::Sequence => {
                    let escape = *escape;
                    let has_text = matches!(escape.bytes(), [ESC, b']' | b'P']);
                    self.state.sequence = if has_text { Sequence::Text } else { Sequence::Started };
                    self.parser.advance(&mut self.state, escape.bytes());
                }
            }
        }
        if byte == ESC && !matches!(self.state.sequence, Sequence::Text) {
            self.abandon_sequence();
            self.state.sequence = Sequence::Undecided(EscapePrefix::default());
        } else if !self.state.continue_tail(byte) {
            self.parser.advance(&mut self.state, &[byte]);
        }
    }
}

impl State {
    fn stroke(&mut self, stroke: Keystroke) {
        if !self.is_pasting {
            self.events.push(TerminalEvent::Key(stroke));
        }
    }

    fn tap(&mut self, key: Key) {
        self.stroke(self.keyboard.tap(key));
    }

    fn report_undecided_keys(&mut self) {
        let Sequence::Undecided(mut escape) = self.sequence else { return };
        for &byte in escape.take_keys() {
            self.tap(if byte == ESC { Key::Escape } else { Key::Char(byte.into()) });
        }
        self.sequence = Sequence::Undecided(escape);
    }

    /// Consumes the byte and returns true if it belongs to the expected `SequenceTail`.
    fn continue_tail(&mut self, byte: u8) -> bool {
        match (std::mem::take(&mut self.tail), byte) {
            (SequenceTail::None, _) => return false,
            (SequenceTail::KeypadKey, b'0'..=b'9' | b';') => self.tail = SequenceTail::KeypadKey,
            (SequenceTail::KeypadKey, b'M') => self.tap(Key::Enter),
            (SequenceTail::KeypadKey, b'R') => self.tap(Key::Function(3)),
            (SequenceTail::KeypadKey, _) => {
                lettered_key(byte.into()).into_iter().for_each(|key| self.tap(key))
            }
            (SequenceTail::FunctionKey, b'A'..=b'E') => self.tap(Key::Function(byte - b'A' + 1)),
            (SequenceTail::Ignored(left @ 2..), _) => self.tail = SequenceTail::Ignored(left - 1),
            (SequenceTail::FunctionKey | SequenceTail::Ignored(_), _) => {}
        }
        true
    }

    fn set_keyboard_flags(&mut self, flags: u16) {
        self.events.extend(self.keyboard.set_flags(flags).map(TerminalEvent::Key));
        if self.keyboard.sends_releases() {
            self.events.push(TerminalEvent::SendsReleases);
        }
    }
}

impl Perform for State {
    fn print(&mut self, ch: char) {
        self.sequence = Sequence::Idle;
        if ch == char::from(DEL) {
            self.tap(Key::Backspace);
        } else if let Some(key) = Key::printable(ch) {
            self.tap(key);
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\r' | b'\n' => self.tap(Key::Enter),
            b'\t' => self.tap(Key::Tab),
            0x08 | DEL => self.tap(Key::Backspace),
            0x01..=0x1a => self.tap(Key::Control(char::from(b'a' + byte - 1))),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _ignore: bool, byte: u8) {
        self.sequence = Sequence::Idle;
        if intermediates.is_empty() && byte == b'O' {
            self.tail = SequenceTail::KeypadKey;
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _ignore: bool, end: char) {
        self.sequence = Sequence::Idle;
        let first = params.iter().next().and_then(<[u16]>::first).copied().unwrap_or(0);
        match (intermediates, first, end) {
            ([], 0, 'n') => self.events.push(TerminalEvent::Acknowledged),
            ([], 0, 'O') => self.events.push(TerminalEvent::FocusLost),
            ([], 0, '[') => self.tail = SequenceTail::FunctionKey,
            ([], 0, 'M') if params.len() <= 1 => self.tail = SequenceTail::Ignored(3),
            ([], 200 | 201, '~') => self.is_pasting = first == 200,
            (b"?", flags, 'u') => self.set_keyboard_flags(flags),
            ([], _, _) => {
                if let Some(stroke) = self.keyboard.stroke(params, end) {
                    self.stroke(stroke);
                }
            }
            _ => {}
        }
    }

    fn osc_dispatch(&mut self, params: &[&[u8]], is_ended_by_bell: bool) {
        // A string that ends with `ESC \` instead of BEL still has its backslash to come.
        if is_ended_by_bell {
            self.sequence = Sequence::Idle;
        }
        if let [b"11", color] = params {
            self.events.extend(is_dark(color).map(|is_dark| TerminalEvent::Background { is_dark }));
        }
    }
}

/// Returns whether the colour `rgb:RRRR/GGGG/BBBB` is dark, judging by each channel's first digit.
fn is_dark(color: &[u8]) -> Option<bool> {
    let channels = color.strip_prefix(b"rgb:")?.split(|&byte| byte == b'/');
    let sixteenths = channels.map(|channel| char::from(*channel.first()?).to_digit(16));
    Some(sixteenths.sum::<Option<u32>>()? < 3 * 8)
}
