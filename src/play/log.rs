//! The game log, which stores a game as its setup followed by its timestamped inputs.
//!
//! ```text
//! file    "TTRL"  version  block(header)  block(records) ...
//! block   length  payload  CRC-32 of the payload, continued from the block before
//! ```
//!
//! New records collect in an open block, which is sealed (given its length and checksum) whenever a
//! piece locks. A truncated log therefore loses only the piece in play. See `docs/formats.md`.

mod error;
mod header;
mod record;

pub use error::{LogError, MAX_BYTES, MAX_HOURS};
pub use header::{GameId, Header};
pub use record::{LogEntry, Record};

use crate::engine::Micros;
use error::BlockError;
use std::sync::Arc;

const MAGIC: &[u8] = b"TTRL";
/// The format version of new logs. An older log is still read, and keeps its version when resumed.
const VERSION: u8 = 2;
/// The open block is sealed before it passes this size, so its buffer never has to grow.
const MAX_BLOCK_BYTES: usize = 512;

#[derive(Clone, Debug)]
pub struct GameLog {
    pub header: Header,
    /// The damage that was found in the file, if any. The log holds only the blocks before it.
    pub damage: Option<LogError>,
    version: u8,
    sealed: Vec<u8>,
    open_block: Vec<u8>,
    checksum: u32,
    start: Cursor,
    last_at: Micros,
    revision: Revision,
}

/// A token that tells whether a saved [`Cursor`] is still valid. Appending to a log keeps its
/// revision. Decoding a log or cutting it back gives it a new one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Revision(Arc<()>);

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A reader's position among a log's records. It is valid for only one `Revision` of the log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    /// The offset of the current block in the log's bytes. The open block counts as at their end.
    block: usize,
    in_payload: usize,
    /// The time of the last record read.
    pub(crate) at: Micros,
}

impl GameLog {
    pub fn new(header: Header) -> Self {
        let mut log = Self::with_bytes(header, VERSION, [MAGIC, &[VERSION]].concat(), 0);
        log.open_block.extend(log.header.to_fields().bytes());
        log.seal();
        log.start.block = log.sealed.len();
        log
    }

    fn with_bytes(header: Header, version: u8, sealed: Vec<u8>, checksum: u32) -> Self {
        Self {
            header,
            damage: None,
            version,
            sealed,
            open_block: Vec::with_capacity(MAX_BLOCK_BYTES),
            checksum,
            start: Cursor::default(),
            last_at: Micros::ZERO,
            revision: Revision::default(),
        }
    }

    /// Reads a log. It fails if the header is unreadable, or if the log is past a limit or from a
    /// newer release. Damage after the header is not an error, and is reported in `damage`.
    pub fn decode(mut bytes: Vec<u8>) -> Result<Self, LogError> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(LogError::TooLarge);
        }
        let version = match bytes.strip_prefix(MAGIC).and_then(<[u8]>::first) {
            Some(&version @ 1..=VERSION) => version,
            Some(&version @ 1..) => return Err(LogError::Newer(format!("log format {version}"))),
            _ => return Err(LogError::NotALog),
        };
        let mut blocks = BlockReader { bytes: &bytes, offset: MAGIC.len() + 1, checksum: 0 };
        let header = blocks.read(Header::from_bytes)?;
        let start = Cursor { block: blocks.offset, ..Cursor::default() };
        let (mut last_at, mut damage) = (Micros::ZERO, None);
        while damage.is_none() && blocks.offset < bytes.len() {
            match blocks.read(|payload| check_records(payload, last_at, version)) {
                Ok(at) => last_at = at,
                Err(newer @ LogError::Newer(_)) => return Err(newer),
                Err(error) => damage = Some(error),
            }
        }
        if last_at > Micros::seconds(MAX_HOURS * 3600) {
            return Err(LogError::TooLong);
        }
        let BlockReader { offset, checksum, .. } = blocks;
        bytes.truncate(offset);
        Ok(Self { damage, start, last_at, ..Self::with_bytes(header, version, bytes, checksum) })
    }

    /// Returns the log if it is undamaged, and otherwise returns the damage as an error.
    pub fn undamaged(mut self) -> Result<Self, LogError> {
        self.damage.take().map_or(Ok(self), Err)
    }

    /// Decodes a log, and treats any damage as an error.
    pub(crate) fn decode_undamaged(bytes: Vec<u8>) -> Result<Self, LogError> {
        Self::decode(bytes)?.undamaged()
    }

    pub fn push(&mut self, mut record: Record) {
        if self.version < record::LONG_CODES_SINCE
            && let LogEntry::Repeat(input) = record.entry
        {
            record.entry = LogEntry::Input(input);
        }
        if record.entry == LogEntry::TimePassed && record.at == self.last_at {
            return;
        }
        record.write(&mut self.open_block, self.last_at);
        self.last_at = self.last_at.max(record.at);
        if self.open_block.len() + Record::MAX_BYTES > MAX_BLOCK_BYTES {
            self.seal();
        }
    }

    /// Closes the open block, so that its records become part of [`bytes`](Self::bytes).
    pub fn seal(&mut self) {
        if !self.open_block.is_empty() {
            self.checksum = continue_checksum(self.checksum, &self.open_block);
            record::push_number(&mut self.sealed, self.open_block.len() as u64);
            self.sealed.append(&mut self.open_block);
            self.sealed.extend(self.checksum.to_le_bytes());
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.sealed
    }

    /// Returns the log's bytes up to the end of the header. They form a valid log with no records.
    pub fn header_bytes(&self) -> &[u8] {
        &self.sealed[..self.start.block]
    }

    /// Decodes one record from the front of `bytes`, as if it followed this log's last record.
    pub(crate) fn read_next(&self, bytes: &mut &[u8]) -> Option<Record> {
        Record::read(bytes, self.last_at, self.version).ok()
    }

    /// Truncates the log at the end of the sealed block that `cursor` is in.
    pub(crate) fn cut_after(&mut self, mut cursor: Cursor) {
        let block =
            Block::at_start_of(&self.sealed[cursor.block..]).filter(|_| cursor.in_payload > 0);
        self.sealed.truncate(cursor.block + block.map_or(0, |block| block.size));
        self.open_block.clear();
        while self.next(&mut cursor).is_some() {}
        let checksum = self.sealed.last_chunk().expect("every block ends with its checksum");
        self.checksum = u32::from_le_bytes(*checksum);
        self.last_at = cursor.at;
        self.revision = Revision::default();
    }

    pub(crate) fn last_record_at(&self) -> Micros {
        self.last_at
    }

    pub(crate) fn revision(&self) -> &Revision {
        &self.revision
    }

    /// Returns a cursor that points at the first record.
    pub fn start(&self) -> Cursor {
        self.start
    }

    /// Returns the next record, even one in the open block, and moves the cursor past it.
    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Option<Record> {
        loop {
            let block = Block::at_start_of(&self.sealed[cursor.block..]);
            let payload = block.as_ref().map_or(&self.open_block[..], |block| block.payload);
            if let mut rest @ [_, ..] = &payload[cursor.in_payload..] {
                let record = Record::read(&mut rest, cursor.at, self.version).ok()?;
                (cursor.in_payload, cursor.at) = (payload.len() - rest.len(), record.at);
                return Some(record);
            }
            (cursor.block, cursor.in_payload) = (cursor.block + block?.size, 0);
        }
    }

    pub fn records(&self) -> impl Iterator<Item = Record> {
        let mut cursor = self.start;
        std::iter::from_fn(move || self.next(&mut cursor))
    }
}

fn continue_checksum(checksum: u32, payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(payload);
    hasher.finalize()
}

/// Checks that all the records in a block can be decoded, and returns the time of the last one.
fn check_records(mut payload: &[u8], mut at: Micros, version: u8) -> Result<Micros, BlockError> {
    while !payload.is_empty() {
        at = Record::read(&mut payload, at, version)?.at;
    }
    Ok(at)
}

struct Block<'a> {
    payload: &'a [u8],
    checksum: u32,
    /// The size of the block in bytes, including its length prefix and its checksum.
    size: usize,
}

impl<'a> Block<'a> {
    #[inline]
    fn at_start_of(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = bytes;
        let length = leb128::read::unsigned(&mut rest).ok()?;
        let (payload, rest) = rest.split_at_checked(length.try_into().ok()?)?;
        let (&checksum, rest) = rest.split_first_chunk()?;
        let checksum = u32::from_le_bytes(checksum);
        Some(Self { payload, checksum, size: bytes.len() - rest.len() })
    }
}

struct BlockReader<'a> {
    bytes: &'a [u8],
    offset: usize,
    checksum: u32,
}

impl BlockReader<'_> {
    /// Parses the next block with `parse`. The reader moves on only if the block is valid.
    fn read<T>(
        &mut self,
        parse: impl FnOnce(&[u8]) -> Result<T, BlockError>,
    ) -> Result<T, LogError> {
        let offset = self.offset;
        let damaged = |cause| LogError::Damaged { offset, cause };
        let block = Block::at_start_of(&self.bytes[offset..]);
        let block = block.ok_or(damaged("the file ends inside a block"))?;
        if block.checksum != continue_checksum(self.checksum, block.payload) {
            return Err(damaged("the checksum does not match"));
        }
        let parsed = parse(block.payload).map_err(|error| match error {
            BlockError::Newer(what) => LogError::Newer(what),
            BlockError::Damaged(cause) => damaged(cause),
        })?;
        (self.offset, self.checksum) = (offset + block.size, block.checksum);
        Ok(parsed)
    }
}
