//! This module decides whether an escape byte is the Esc key or the start of an escape sequence.
//!
//! Esc must act quickly, so it is reported after a short timeout. Its byte is remembered, though:
//! if a slow network then delivers the rest of a sequence, that is not misread as letters.

use crate::engine::Micros;

pub(crate) const ESC: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EscapeMeaning {
    Sequence,
    Keys,
    Undecided,
}

/// An escape byte and the bytes after it, while they could be either a sequence or separate keys.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EscapePrefix {
    bytes: [u8; 3],
    length: usize,
    /// The number of leading bytes that have timed out and been reported as keys.
    reported: usize,
}

impl Default for EscapePrefix {
    fn default() -> Self {
        Self { bytes: [ESC; 3], length: 1, reported: 0 }
    }
}

impl EscapePrefix {
    /// Esc must act within 50 ms, and this timeout leaves part of that for drawing a frame.
    const LONE_ESCAPE_TIMEOUT: Micros = Micros::millis(30);
    /// This timeout allows for a network that delays part of a sequence by up to 300 ms.
    const PREFIX_TIMEOUT: Micros = Micros::millis(400);

    /// Returns how long to wait for more bytes, or None if all have been reported. A terminal that
    /// encodes Esc as a sequence hardly ever sends it as a lone byte, so it gets the long timeout.
    pub(crate) fn timeout(&self, encodes_esc: bool) -> Option<Micros> {
        let is_urgent = self.length == 1 && !encodes_esc;
        let timeout = if is_urgent { Self::LONE_ESCAPE_TIMEOUT } else { Self::PREFIX_TIMEOUT };
        (self.reported < self.length).then_some(timeout)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Returns the bytes that have not yet been reported as keys, and marks them as reported.
    pub(crate) fn take_keys(&mut self) -> &[u8] {
        let first = std::mem::replace(&mut self.reported, self.length);
        &self.bytes[first..self.length]
    }

    /// Decides what the prefix is, given the next byte. The byte is appended if that is undecided.
    pub(crate) fn classify(&mut self, next: u8) -> EscapeMeaning {
        let is_unbroken = self.reported == 0;
        let meaning = match (&self.bytes()[1..], next) {
            ([], b'[' | b'O' | b']' | b'P') => EscapeMeaning::Undecided,
            ([b'[' | b'O'], b' '..=b'~') if is_unbroken => EscapeMeaning::Sequence,
            // After a timeout only common sequences are accepted, so a typed `[d` stays two keys.
            ([b'['], b'[' | b'<' | b'?') => EscapeMeaning::Undecided,
            ([b'[' | b'O'], b'A'..=b'F' | b'H' | b'M' | b'P'..=b'S')
            | ([b'['], b'I' | b'O' | b'Z')
            | ([b'[', b'['], b'A'..=b'E')
            | ([b'P'], b'>' | b'!')
            | ([_] | [b'[', b'<' | b'?'], b'0'..=b'9') => EscapeMeaning::Sequence,
            _ => EscapeMeaning::Keys,
        };
        if meaning == EscapeMeaning::Undecided {
            self.bytes[self.length] = next;
            self.length += 1;
        }
        meaning
    }
}
