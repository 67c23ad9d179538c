//! The terminal's bytes, as keys and reports.
//!
//! All of them go through one escape-sequence parser, so a sequence that the network splits is
//! still one key. That matters here: the last byte of Left is `D`, which is the hard drop.

use super::key::{Key, Motion, Stroke};
use crate::engine::Micros;
use vte::{Params, Parser, Perform};

const ESC: u8 = 0x1b;
const DEL: u8 = 0x7f;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    Key(Stroke),
    FocusLost,
    /// The answer to a probe: the terminal has drawn all that came before it.
    Acknowledged,
    /// The terminal will report key releases.
    SendsReleases,
    Background {
        is_dark: bool,
    },
}

/// Bytes that belong to a sequence, though the parser takes it to be over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tail {
    #[default]
    None,
    /// After `ESC O`.
    KeypadKey,
    /// After `ESC [ [`, on the Linux console.
    FunctionKey,
    /// After `ESC [ M` and the like.
    Ignored(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Sequence {
    #[default]
    Idle,
    EscapeAlone,
    Begun,
    /// Nothing followed an escape in time, so it was reported as the Esc key.
    GaveUpOnEscape,
}

#[derive(Default)]
pub struct Decoder {
    parser: Parser<64>,
    state: State,
    last_byte_at: Micros,
}

#[derive(Default)]
struct State {
    reports: Vec<Report>,
    sequence: Sequence,
    tail: Tail,
    is_pasting: bool,
    sends_releases: bool,
}

impl Decoder {
    /// Longer than the 300 ms by which the parts of a sequence may be apart.
    const ESCAPE_PATIENCE: Micros = Micros::millis(400);
    const SEQUENCE_PATIENCE: Micros = Micros::seconds(1);
    const PASTE_PATIENCE: Micros = Micros::seconds(3);

    pub fn feed(&mut self, bytes: &[u8], now: Micros) {
        // Nobody types these in one instant: they are the rest of a sequence that was held up.
        if self.state.sequence == Sequence::GaveUpOnEscape && matches!(bytes, [b'[' | b'O', _, ..])
        {
            self.feed_byte(ESC);
        }
        bytes.iter().for_each(|&byte| self.feed_byte(byte));
        // Answers keep coming during a game, and must not keep an unfinished paste alive.
        if !(self.state.is_pasting && self.state.reports.ends_with(&[Report::Acknowledged])) {
            self.last_byte_at = now;
        }
    }

    /// When to give up on the rest of a sequence.
    pub fn next_deadline(&self) -> Option<Micros> {
        let patience = match self.state {
            State { is_pasting: true, .. } => Self::PASTE_PATIENCE,
            State { sequence: Sequence::EscapeAlone, .. } => Self::ESCAPE_PATIENCE,
            State {
                sequence: Sequence::Idle | Sequence::GaveUpOnEscape, tail: Tail::None, ..
            } => {
                return None;
            }
            _ => Self::SEQUENCE_PATIENCE,
        };
        Some(self.last_byte_at + patience)
    }

    /// Moves all that has been decoded by now to the end of `reports`.
    pub fn drain(&mut self, now: Micros, reports: &mut Vec<Report>) {
        if self.next_deadline().is_some_and(|deadline| now >= deadline) {
            self.abandon_sequence();
            self.state.is_pasting = false;
        }
        reports.append(&mut self.state.reports);
    }

    fn abandon_sequence(&mut self) {
        let was_escape = self.state.sequence == Sequence::EscapeAlone;
        if was_escape {
            self.state.tap(Key::Escape);
        }
        self.parser = Parser::default();
        self.state.tail = Tail::None;
        self.state.sequence = if was_escape { Sequence::GaveUpOnEscape } else { Sequence::Idle };
    }

    fn feed_byte(&mut self, byte: u8) {
        if byte != ESC && self.state.continue_tail(byte) {
            return;
        }
        if self.state.sequence == Sequence::EscapeAlone && (byte < b' ' || byte == DEL) {
            self.abandon_sequence();
        }
        self.state.tail = Tail::None;
        let was_in_sequence =
            matches!(self.state.sequence, Sequence::EscapeAlone | Sequence::Begun);
        self.state.sequence = if was_in_sequence { Sequence::Begun } else { Sequence::Idle };
        self.parser.advance(&mut self.state, &[byte]);
        if byte == ESC {
            self.state.sequence = Sequence::EscapeAlone;
        }
    }
}

impl State {
    fn stroke(&mut self, stroke: Stroke) {
        if !self.is_pasting {
            self.reports.push(Report::Key(stroke));
        }
    }

    fn tap(&mut self, key: Key) {
        self.stroke(Stroke::tap(key));
    }

    /// Whether the byte was part of a tail.
    fn continue_tail(&mut self, byte: u8) -> bool {
        let key = match (std::mem::take(&mut self.tail), byte) {
            (Tail::None, _) => return false,
            (Tail::KeypadKey, b'0'..=b'9' | b';') => {
                self.tail = Tail::KeypadKey;
                None
            }
            (Tail::KeypadKey, b'M') => Some(Key::Enter),
            (Tail::KeypadKey, b'R') => Some(Key::Function(3)),
            (Tail::KeypadKey, _) => lettered_key(byte.into()),
            (Tail::FunctionKey, b'A'..=b'E') => Some(Key::Function(byte - b'A' + 1)),
            (Tail::Ignored(left @ 2..), _) => {
                self.tail = Tail::Ignored(left - 1);
                None
            }
            (Tail::FunctionKey | Tail::Ignored(_), _) => None,
        };
        if let Some(key) = key {
            self.tap(key);
        }
        true
    }

    /// `CSI code:shifted ; modifiers:motion ; text END`, of which older terminals send a part.
    fn key_sequence(&mut self, params: &Params, end: char) -> Option<()> {
        const SHIFT: u16 = 1;
        const CONTROL: u16 = 4;
        const LOCKS: u16 = 64 | 128;
        let param = |index, part| params.iter().nth(index)?.get(part).copied().filter(|&n| n > 0);
        let physical = match end {
            'u' => coded_key(param(0, 0)?)?,
            '~' => numbered_key(param(0, 0)?)?,
            _ => lettered_key(end).filter(|_| param(0, 0).unwrap_or(1) == 1)?,
        };
        let motion = match param(1, 1) {
            Some(2) => Motion::Repeat,
            Some(3) => Motion::Release,
            _ => Motion::Press,
        };
        let text = param(2, 0).and_then(coded_key);
        let key = match ((param(1, 0).unwrap_or(1) - 1) & !LOCKS, physical) {
            _ if motion == Motion::Release => physical,
            (0, _) => text.unwrap_or(physical),
            (SHIFT, _) => text.or(param(0, 1).and_then(coded_key)).unwrap_or(physical.other_case()),
            (CONTROL, Key::Char(letter)) => Key::Control(letter),
            _ => return None,
        };
        self.stroke(Stroke {
            key,
            motion,
            physical: self.sends_releases.then_some(physical),
            base_layout: None,
        });
        Some(())
    }
}

impl Perform for State {
    fn print(&mut self, mark: char) {
        self.sequence = Sequence::Idle;
        let key = if mark == char::from(DEL) { Some(Key::Backspace) } else { Key::printable(mark) };
        if let Some(key) = key {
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
        self.tail = match (intermediates, byte) {
            ([], b'O') => Tail::KeypadKey,
            ([], b'N') => Tail::Ignored(1),
            _ => Tail::None,
        };
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _ignore: bool, end: char) {
        const REPORTS_MOTION: u16 = 2;
        self.sequence = Sequence::Idle;
        let first = params.iter().next().and_then(<[u16]>::first).copied().unwrap_or(0);
        match (intermediates, first, end) {
            ([], 0, 'n') => self.reports.push(Report::Acknowledged),
            ([], 0, 'O') => self.reports.push(Report::FocusLost),
            ([], 0, '[') => self.tail = Tail::FunctionKey,
            ([], 0, 'M') if params.len() <= 1 => self.tail = Tail::Ignored(3),
            ([], 200 | 201, '~') => self.is_pasting = first == 200,
            (b"?", flags, 'u') if flags & REPORTS_MOTION != 0 => {
                self.sends_releases = true;
                self.reports.push(Report::SendsReleases);
            }
            ([], _, _) => _ = self.key_sequence(params, end),
            _ => {}
        }
    }

    fn osc_dispatch(&mut self, params: &[&[u8]], _bell_terminated: bool) {
        self.sequence = Sequence::Idle;
        if let [b"11", color] = params {
            self.reports.extend(is_dark(color).map(|is_dark| Report::Background { is_dark }));
        }
    }
}

/// Judges `rgb:RRRR/GGGG/BBBB` by the first digit of each channel.
fn is_dark(color: &[u8]) -> Option<bool> {
    let channels = color.strip_prefix(b"rgb:")?.split(|&byte| byte == b'/');
    let sixteenths = channels.map(|channel| char::from(*channel.first()?).to_digit(16));
    Some(sixteenths.sum::<Option<u32>>()? < 3 * 8)
}

fn lettered_key(letter: char) -> Option<Key> {
    Some(match letter {
        'A' => Key::Up,
        'B' => Key::Down,
        'C' => Key::Right,
        'D' => Key::Left,
        'H' => Key::Home,
        'F' => Key::End,
        'P' => Key::Function(1),
        'Q' => Key::Function(2),
        'S' => Key::Function(4),
        _ => return None,
    })
}

fn numbered_key(number: u16) -> Option<Key> {
    const FUNCTION_KEYS: [u16; Key::FUNCTION_KEYS as usize] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
    Some(match number {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => Key::Function(FUNCTION_KEYS.iter().position(|&known| known == number)? as u8 + 1),
    })
}

/// A key of the kitty protocol: a character, or one from the private use area.
fn coded_key(code: u16) -> Option<Key> {
    const KEYPAD_0: u16 = 57399;
    match code {
        9 => Some(Key::Tab),
        13 | 57414 => Some(Key::Enter),
        27 => Some(Key::Escape),
        127 => Some(Key::Backspace),
        KEYPAD_0..=57408 => char::from_digit((code - KEYPAD_0).into(), 10).map(Key::Char),
        57417..=57420 => {
            Some([Key::Left, Key::Right, Key::Up, Key::Down][usize::from(code - 57417)])
        }
        0xE000..=0xF8FF => None,
        _ => Key::printable(char::from_u32(code.into())?),
    }
}
