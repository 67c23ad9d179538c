//! What two players' programs say to each other. Every message is twelve bytes:
//!
//! ```text
//! kind  a  b  0  value (64 bits, little endian)
//! ```

use crate::engine::{Input, Micros};
use crate::play::log::LogEntry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    /// `id` is random. `is_open` is false for a player who waits for one user only.
    Hello {
        version: u8,
        id: u64,
        is_open: bool,
        wants_turbo: bool,
    },
    /// The sender wants a match with the receiver, or no longer does.
    Invite(bool),
    /// From the lower id, once each has invited the other.
    Propose,
    Accept,
    /// For the next round, or for a rematch.
    Ready,
    /// The sender's board reached this time, and then got this input.
    Tick {
        at: Micros,
        input: Option<Input>,
    },
    Ping(u64),
    Pong(u64),
    /// The receiver has forfeited by keeping the sender waiting.
    TimedOut,
}

impl Message {
    pub const VERSION: u8 = 3;
    pub const BYTES: usize = 12;

    pub fn encode(self) -> [u8; Self::BYTES] {
        let (head, value) = match self {
            Self::Hello { version, id, is_open, wants_turbo } => {
                ([b'H', version, u8::from(is_open) | u8::from(wants_turbo) << 1], id)
            }
            Self::Invite(wants) => ([b'I', wants.into(), 0], 0),
            Self::Propose => ([b'P', 0, 0], 0),
            Self::Accept => ([b'A', 0, 0], 0),
            Self::Ready => ([b'R', 0, 0], 0),
            Self::Tick { at, input } => {
                let entry = input.map_or(LogEntry::TimePassed, LogEntry::Input);
                ([b'T', entry.code(), entry.operand().unwrap_or(0)], at.as_millis())
            }
            Self::Ping(number) => ([b'?', 0, 0], number),
            Self::Pong(number) => ([b'!', 0, 0], number),
            Self::TimedOut => ([b'X', 0, 0], 0),
        };
        let mut bytes = [0; Self::BYTES];
        bytes[..3].copy_from_slice(&head);
        bytes[4..].copy_from_slice(&value.to_le_bytes());
        bytes
    }

    /// Accepts only what [`encode`](Self::encode) writes.
    pub fn decode(bytes: [u8; Self::BYTES]) -> Option<Self> {
        let [kind, a, b, _, value @ ..] = bytes;
        let value = u64::from_le_bytes(value);
        let message = match kind {
            b'H' => {
                Self::Hello { version: a, id: value, is_open: b & 1 == 1, wants_turbo: b & 2 == 2 }
            }
            b'I' => Self::Invite(a == 1),
            b'P' => Self::Propose,
            b'A' => Self::Accept,
            b'R' => Self::Ready,
            b'T' => Self::Tick {
                at: Micros::millis(u32::try_from(value).ok()?.into()),
                input: LogEntry::from_code(a, || Some(b))?.input(),
            },
            b'?' => Self::Ping(value),
            b'!' => Self::Pong(value),
            b'X' => Self::TimedOut,
            _ => return None,
        };
        (message.encode() == bytes).then_some(message)
    }
}
