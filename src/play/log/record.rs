//! The records of a game log. Each is one timestamped event, and is encoded like this:
//!
//! ```text
//! (milliseconds since the last record) * 16 + code    [code, if that was 15]    [operand]
//! ```

use super::error::BlockError;
use crate::engine::{Input, Micros};

/// A code of this value or more does not fit in the four bits beside the time, so it gets a byte.
const LONG_CODE: u8 = 15;
/// The first version of the log format that allows codes of [`LONG_CODE`] and above.
pub(super) const LONG_CODES_SINCE: u8 = 2;
/// The codes of the inputs that repeat while their key is held: shifts, soft drop and sonic drop.
const REPEATABLE: &[u8] = &[1, 2, 3, 4, 5, 6];
/// The codes of the rotations and the hold, which act on each new piece while their key is held.
const CARRIED_OVER: &[u8] = &[8, 9, 10, 17];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogEntry {
    /// Time passed with no input. This entry only records how far the game has got.
    TimePassed,
    Input(Input),
    /// An input that came from a key being held down, rather than from a new press.
    Repeat(Input),
    /// The player asked for a hint.
    Hint,
    /// The player took over a replay here. The earlier records were copied from that replay.
    TakenOver,
}

impl LogEntry {
    /// One example of each kind of entry, indexed by the code that the log stores for it.
    pub const BY_CODE: [Self; 20] = [
        Self::TimePassed,
        Self::Input(Input::Left),
        Self::Input(Input::Right),
        Self::Input(Input::LeftWall),
        Self::Input(Input::RightWall),
        Self::Input(Input::SoftDrop),
        Self::Input(Input::SonicDrop),
        Self::Input(Input::HardDrop),
        Self::Input(Input::RotateClockwise),
        Self::Input(Input::RotateAnticlockwise),
        Self::Input(Input::Hold),
        Self::Input(Input::Win),
        Self::Input(Input::GiveUp),
        Self::Hint,
        Self::Input(Input::Garbage(0)),
        Self::TakenOver,
        Self::Input(Input::Redeal(0)),
        Self::Input(Input::Rotate180),
        Self::Repeat(Input::Left),
        Self::Repeat(Input::Hold),
    ];

    /// Whether this entry moves, turns, holds or drops a piece, which only a player's key does.
    pub(crate) fn steers(self) -> bool {
        let (Self::Input(input) | Self::Repeat(input)) = self else { return false };
        !matches!(input, Input::Garbage(_) | Input::Win | Input::GiveUp | Input::Redeal(_))
    }

    /// Returns the code that the log stores for this entry. Released codes must never change.
    pub fn code(self) -> u8 {
        match self {
            Self::TimePassed => 0,
            Self::Input(Input::Left) => 1,
            Self::Input(Input::Right) => 2,
            Self::Input(Input::LeftWall) => 3,
            Self::Input(Input::RightWall) => 4,
            Self::Input(Input::SoftDrop) => 5,
            Self::Input(Input::SonicDrop) => 6,
            Self::Input(Input::HardDrop) => 7,
            Self::Input(Input::RotateClockwise) => 8,
            Self::Input(Input::RotateAnticlockwise) => 9,
            Self::Input(Input::Hold) => 10,
            Self::Input(Input::Win) => 11,
            Self::Input(Input::GiveUp) => 12,
            Self::Hint => 13,
            Self::Input(Input::Garbage(_)) => 14,
            Self::TakenOver => 15,
            Self::Input(Input::Redeal(_)) => 16,
            Self::Input(Input::Rotate180) => 17,
            Self::Repeat(input) if CARRIED_OVER.contains(&Self::Input(input).code()) => 19,
            Self::Repeat(_) => 18,
        }
    }

    /// Returns the extra byte that follows the code, for the kinds of entry that have one.
    pub(crate) fn operand(self) -> Option<u8> {
        match self {
            Self::Input(Input::Garbage(byte) | Input::Redeal(byte)) => Some(byte),
            Self::Repeat(input) => Some(Self::Input(input).code()),
            _ => None,
        }
    }

    /// Decodes an entry. `operand` is called only if the code is followed by an extra byte.
    pub fn from_code(code: u8, operand: impl FnOnce() -> Option<u8>) -> Option<Self> {
        match *Self::BY_CODE.get(usize::from(code))? {
            Self::Input(Input::Garbage(_)) => {
                operand().filter(|&rows| rows > 0).map(|rows| Self::Input(Input::Garbage(rows)))
            }
            Self::Input(Input::Redeal(_)) => operand().map(|seed| Self::Input(Input::Redeal(seed))),
            Self::Repeat(kind) => {
                let allowed = if kind == Input::Hold { CARRIED_OVER } else { REPEATABLE };
                let code = operand().filter(|code| allowed.contains(code))?;
                Self::BY_CODE[usize::from(code)].input().map(Self::Repeat)
            }
            entry => Some(entry),
        }
    }

    pub fn input(self) -> Option<Input> {
        if let Self::Input(input) | Self::Repeat(input) = self { Some(input) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The game time of the event, which is always a whole number of milliseconds.
    pub at: Micros,
    pub entry: LogEntry,
}

impl Record {
    pub(super) const MAX_BYTES: usize = 12;
    /// The longest valid gap between records. Every piece locks sooner, and every lock is recorded.
    pub(crate) const MAX_GAP: Micros = Micros::seconds(600);

    /// Appends the encoded record to `bytes`. `last_at` is the time of the previous record.
    pub(crate) fn write(self, bytes: &mut Vec<u8>, last_at: Micros) {
        let code = self.entry.code();
        push_number(bytes, (self.at - last_at).as_millis() << 4 | u64::from(code.min(LONG_CODE)));
        bytes.extend((code >= LONG_CODE).then_some(code));
        bytes.extend(self.entry.operand());
    }

    /// Decodes one record from the front of `bytes`. `version` is the log's format version.
    #[inline]
    pub(super) fn read(
        bytes: &mut &[u8],
        last_at: Micros,
        version: u8,
    ) -> Result<Self, BlockError> {
        const UNREADABLE: BlockError = BlockError::Damaged("a record is unreadable");
        let number = leb128::read::unsigned(bytes).or(Err(UNREADABLE))?;
        if number >> 4 > Self::MAX_GAP.as_millis() {
            return Err(BlockError::Damaged("records are more than ten minutes apart"));
        }
        let mut next_byte = || bytes.split_off_first().copied();
        let code = match number as u8 & 0xF {
            LONG_CODE if version < LONG_CODES_SINCE => return Err(UNREADABLE),
            LONG_CODE => next_byte().filter(|&code| code >= LONG_CODE).ok_or(UNREADABLE)?,
            short => short,
        };
        if usize::from(code) >= LogEntry::BY_CODE.len() {
            return Err(BlockError::Newer(format!("a record of kind {code}")));
        }
        let entry = LogEntry::from_code(code, next_byte).ok_or(UNREADABLE)?;
        Ok(Self { at: last_at + Micros::millis(number >> 4), entry })
    }
}

pub(crate) fn push_number(bytes: &mut Vec<u8>, number: u64) {
    leb128::write::unsigned(bytes, number).expect("writing to memory cannot fail");
}
