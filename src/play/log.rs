//! A game as bytes: its setup, then its timestamped inputs.
//!
//! ```text
//! file    "TTRL"  version  block(header)  block(records) ...
//! block   length  payload  CRC-32 of the payload, continued from the block before
//! record  (milliseconds since the last record) * 16 + code    [rows, after a garbage code]
//! ```
//!
//! Numbers are LEB128. A block is sealed at every lock, so a log that is cut short loses no more
//! than the piece in play. `docs/formats.md` has the rest.

mod header;

pub use header::Header;

use crate::engine::{Input, Micros};
use std::fmt;

const MAGIC: &[u8] = b"TTRL";
const VERSION: u8 = 1;
pub const MAX_BYTES: u64 = 32 << 20;
pub const MAX_HOURS: u64 = 1000;
/// No piece stays up for this long, and every lock leaves a record.
const MAX_GAP: Micros = Micros::seconds(600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The game reached this time.
    Mark,
    Input(Input),
    /// The player asked for a hint.
    Hint,
}

impl Entry {
    const BY_CODE: [Self; 15] = [
        Self::Mark,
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
    ];
    const GARBAGE: u8 = 14;

    pub fn code(self) -> u8 {
        Self::BY_CODE.iter().position(|&entry| entry == self).map_or(Self::GARBAGE, |at| at as u8)
    }

    /// The rows, if it is garbage.
    pub fn rows(self) -> Option<u8> {
        if let Self::Input(Input::Garbage(rows)) = self { Some(rows) } else { None }
    }

    /// Calls `rows` only for the code that has them.
    pub fn from_code(code: u8, rows: impl FnOnce() -> Option<u8>) -> Option<Self> {
        if code == Self::GARBAGE {
            rows().filter(|&rows| rows > 0).map(|rows| Self::Input(Input::Garbage(rows)))
        } else {
            Self::BY_CODE.get(usize::from(code)).copied()
        }
    }

    pub fn input(self) -> Option<Input> {
        if let Self::Input(input) = self { Some(input) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// Whole milliseconds.
    pub at: Micros,
    pub entry: Entry,
}

/// Why a log cannot be played to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogError {
    NotALog,
    NewerVersion(u8),
    TooLarge,
    TooLong,
    Damaged {
        offset: usize,
        cause: &'static str,
    },
    /// Pieces locked with no record of it, which no real game leaves.
    MissingRecords {
        at: Micros,
    },
}

impl fmt::Display for LogError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotALog => write!(f, "damaged at byte 0, or not a tetrominotris game log"),
            Self::NewerVersion(version) => {
                write!(f, "a version {version} log, which needs a newer tetrominotris")
            }
            Self::TooLarge => write!(f, "larger than the limit of {} MiB", MAX_BYTES >> 20),
            Self::TooLong => write!(f, "longer than the limit of {MAX_HOURS} hours"),
            Self::Damaged { offset, cause } => write!(f, "damaged at byte {offset}: {cause}"),
            Self::MissingRecords { at } => {
                write!(f, "damaged at {} s into the game: records are missing", at.as_seconds())
            }
        }
    }
}

/// A log that is being written.
#[derive(Clone, Debug)]
pub struct Writer {
    sealed: Vec<u8>,
    open_block: Vec<u8>,
    checksum: u32,
    last_at: Micros,
}

impl Writer {
    /// The open block never grows past this, so that a move allocates nothing.
    const BLOCK_BYTES: usize = 512;
    const LONGEST_RECORD: usize = 11;

    pub fn new(header: &Header) -> Self {
        let mut writer = Self::continuing([MAGIC, &[VERSION]].concat(), 0, Micros::ZERO);
        writer.open_block.extend(header.to_fields().bytes());
        writer.seal();
        writer
    }

    fn continuing(sealed: Vec<u8>, checksum: u32, last_at: Micros) -> Self {
        Self { sealed, open_block: Vec::with_capacity(Self::BLOCK_BYTES), checksum, last_at }
    }

    pub fn push(&mut self, Record { at, entry }: Record) {
        if entry == Entry::Mark && at == self.last_at {
            return;
        }
        let gap = (at - self.last_at).as_millis();
        push_number(&mut self.open_block, gap << 4 | u64::from(entry.code()));
        self.open_block.extend(entry.rows());
        self.last_at = at;
        if self.open_block.len() + Self::LONGEST_RECORD > Self::BLOCK_BYTES {
            self.seal();
        }
    }

    /// Makes the records so far part of [`bytes`](Self::bytes).
    pub fn seal(&mut self) {
        if !self.open_block.is_empty() {
            self.checksum = continue_checksum(self.checksum, &self.open_block);
            push_number(&mut self.sealed, self.open_block.len() as u64);
            self.sealed.append(&mut self.open_block);
            self.sealed.extend(self.checksum.to_le_bytes());
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.sealed
    }
}

fn push_number(bytes: &mut Vec<u8>, number: u64) {
    leb128::write::unsigned(bytes, number).expect("writing to memory cannot fail");
}

fn continue_checksum(checksum: u32, payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(payload);
    hasher.finalize()
}

/// A log that has been read, as far as it is whole.
#[derive(Clone, Debug)]
pub struct GameLog {
    pub header: Header,
    pub records: Vec<Record>,
    /// What stopped the reading short of the end.
    pub damage: Option<LogError>,
    /// Carries on from the last whole block.
    pub writer: Writer,
}

impl GameLog {
    /// Fails if not even the start of the game can be had, or the log is past a limit.
    pub fn decode(mut bytes: Vec<u8>) -> Result<Self, LogError> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(LogError::TooLarge);
        }
        match bytes.strip_prefix(MAGIC).and_then(<[u8]>::first) {
            Some(&VERSION) => {}
            Some(&version) if version > VERSION => return Err(LogError::NewerVersion(version)),
            _ => return Err(LogError::NotALog),
        }
        let mut blocks = Blocks { bytes: &bytes, offset: MAGIC.len() + 1, checksum: 0 };
        let header = blocks.read(Header::from_bytes)?;
        let (mut records, mut damage) = (Vec::new(), None);
        while damage.is_none() && blocks.offset < bytes.len() {
            let whole = records.len();
            damage = blocks.read(|payload| read_records(payload, &mut records)).err();
            records.truncate(if damage.is_some() { whole } else { usize::MAX });
        }
        let last_at = records.last().map_or(Micros::ZERO, |record| record.at);
        if last_at > Micros::seconds(MAX_HOURS * 3600) {
            return Err(LogError::TooLong);
        }
        let Blocks { offset, checksum, .. } = blocks;
        bytes.truncate(offset);
        Ok(Self { header, records, damage, writer: Writer::continuing(bytes, checksum, last_at) })
    }

    /// The log, unless any of it is damaged.
    pub fn whole(self) -> Result<Self, LogError> {
        self.damage.map_or(Ok(self), Err)
    }
}

struct Blocks<'a> {
    bytes: &'a [u8],
    offset: usize,
    checksum: u32,
}

impl Blocks<'_> {
    /// Moves past the next block if it is whole and `parse` accepts it.
    fn read<T>(
        &mut self,
        parse: impl FnOnce(&[u8]) -> Result<T, &'static str>,
    ) -> Result<T, LogError> {
        let offset = self.offset;
        let damaged = |cause| LogError::Damaged { offset, cause };
        let mut rest = &self.bytes[offset..];
        let block = leb128::read::unsigned(&mut rest).ok().and_then(|length| {
            let (payload, rest) = rest.split_at_checked(length.try_into().ok()?)?;
            Some((payload, rest.split_first_chunk()?))
        });
        let (payload, (&stored, rest)) = block.ok_or(damaged("the file ends inside a block"))?;
        let checksum = continue_checksum(self.checksum, payload);
        if checksum != u32::from_le_bytes(stored) {
            return Err(damaged("the checksum does not match"));
        }
        let parsed = parse(payload).map_err(damaged)?;
        (self.offset, self.checksum) = (self.bytes.len() - rest.len(), checksum);
        Ok(parsed)
    }
}

fn read_records(mut payload: &[u8], records: &mut Vec<Record>) -> Result<(), &'static str> {
    const UNREADABLE: &str = "a record is unreadable";
    let mut at = records.last().map_or(Micros::ZERO, |record| record.at);
    while !payload.is_empty() {
        let number = leb128::read::unsigned(&mut payload).or(Err(UNREADABLE))?;
        if number >> 4 > MAX_GAP.as_millis() {
            return Err("records are more than ten minutes apart");
        }
        at += Micros::millis(number >> 4);
        let entry = Entry::from_code(number as u8 & 0xF, || payload.split_off_first().copied());
        records.push(Record { at, entry: entry.ok_or(UNREADABLE)? });
    }
    Ok(())
}
