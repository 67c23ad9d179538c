//! Whether an escape byte is the Esc key or the start of a sequence.
//!
//! Esc cannot wait for a slow network, so it is reported after a moment. Its bytes are still kept:
//! if what comes next can only be the rest of a sequence, it is read as that and not as letters.

use crate::engine::Micros;

pub const ESC: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EscapeMeaning {
    Sequence,
    Keys,
    Undecided,
}

/// An escape byte, and what has followed it while it could still be either.
#[derive(Clone, Copy, Debug)]
pub struct EscapePrefix {
    bytes: [u8; 3],
    length: usize,
    /// How many of the bytes were kept waiting too long, and have been reported as keys.
    reported: usize,
}

impl Default for EscapePrefix {
    fn default() -> Self {
        Self { bytes: [ESC; 3], length: 1, reported: 0 }
    }
}

impl EscapePrefix {
    /// Leaves time for a frame within the 50 ms in which Esc must act.
    const LONE_ESCAPE_TIMEOUT: Micros = Micros::millis(30);
    /// Longer than the 300 ms by which the parts of a sequence may be apart.
    const PREFIX_TIMEOUT: Micros = Micros::millis(400);

    /// How long to wait for more, if any key is waiting. Where Esc has a code of its own, an escape
    /// byte is hardly that key, so there is no hurry.
    pub fn timeout(&self, has_code_for_esc: bool) -> Option<Micros> {
        let is_urgent = self.length == 1 && !has_code_for_esc;
        (self.reported < self.length).then_some(if is_urgent {
            Self::LONE_ESCAPE_TIMEOUT
        } else {
            Self::PREFIX_TIMEOUT
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// The bytes that have not been reported as keys yet. From now on they count as reported.
    pub fn take_keys(&mut self) -> &[u8] {
        let first = std::mem::replace(&mut self.reported, self.length);
        &self.bytes[first..self.length]
    }

    /// What the next byte shows these to be. It joins them only if that is still undecided.
    pub fn classify(&mut self, next: u8) -> EscapeMeaning {
        let is_unbroken = self.reported == 0;
        let reading = match (&self.bytes()[1..], next) {
            ([], b'[' | b'O' | b']' | b'P') => EscapeMeaning::Undecided,
            ([b'[' | b'O'], b' '..=b'~') if is_unbroken => EscapeMeaning::Sequence,
            // After a gap only what terminals commonly send counts, so that `[d` is still two keys.
            ([b'['], b'[' | b'<' | b'?') => EscapeMeaning::Undecided,
            ([b'[' | b'O'], b'A'..=b'F' | b'H' | b'M' | b'P'..=b'S')
            | ([b'['], b'I' | b'O' | b'Z')
            | ([b'[', b'['], b'A'..=b'E')
            | ([b'P'], b'>' | b'!')
            | ([_] | [b'[', b'<' | b'?'], b'0'..=b'9') => EscapeMeaning::Sequence,
            _ => EscapeMeaning::Keys,
        };
        if reading == EscapeMeaning::Undecided {
            self.bytes[self.length] = next;
            self.length += 1;
        }
        reading
    }
}
