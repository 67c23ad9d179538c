//! Reads the C program's score file, which is one line in a custom base-64 encoding.
//!
//! Bytes a, b and c become four symbols. Symbol k holds bits 2k and 2k + 1 of each:
//!
//! ```text
//! bit    5      4      3      2        1        0
//!      a[2k]  b[2k]  c[2k]  a[2k+1]  b[2k+1]  c[2k+1]
//! ```

use crate::engine::{Micros, Mode, Outcome, Preset, Setup};
use crate::play::local_time::LocalTime;
use crate::play::log::GameId;
use crate::play::ranking::HighScore;
use crate::play::result::{GameResult, TableId};

const ALPHABET: &[u8; 64] = b"0AaBbC1cDdEe2FfGgH3hIiJj4KkLlM5mNnOo6PpQqR7rSsTt8UuVvW9wXxYyZz@/";
/// The encoded magic number with which every score file of the C program begins.
pub(crate) const FILE_PREFIX: &str = "m09UWOJUub";
const MAGIC_BYTES: usize = 8;
const RECORD_BYTES: usize = 76;
/// The record size of the C program's version 1.1.0, which stored no piece or clear counts.
const OLD_RECORD_BYTES: usize = 32;

/// Returns the complete records in the line, up to the first character that cannot be decoded.
pub(super) fn records(line: &str) -> Vec<HighScore> {
    let bytes = decode(line);
    let body = bytes.get(MAGIC_BYTES..).and_then(<[u8]>::split_first_chunk);
    let Some((&count, records)) = body else { return Vec::new() };
    let count = u32::from_be_bytes(count) as usize;
    // Both versions have the same magic number. In an old record that is in use, byte 12 is the
    // dash after the year. In a new one it is the top byte of a count, and byte 0 is an initial.
    let has_old_length = records.len() / OLD_RECORD_BYTES == count;
    let is_old = records.get(12) == Some(&b'-') || (has_old_length && records.first() == Some(&0));
    let size = if is_old { OLD_RECORD_BYTES } else { RECORD_BYTES };
    records
        .chunks_exact(size)
        .take(count)
        .map(|bytes| if is_old { record(&upgraded(bytes)) } else { record(bytes) })
        .collect()
}

/// Converts a version 1.1.0 record (score, level, time, initials) to the newer layout.
fn upgraded(old: &[u8]) -> Vec<u8> {
    let (score_and_level, time, initials) = (&old[..8], &old[8..28], &old[28..]);
    [initials, score_and_level, &[0; RECORD_BYTES - OLD_RECORD_BYTES], time].concat()
}

fn decode(line: &str) -> Vec<u8> {
    let value = |symbol| ALPHABET.iter().position(|&known| known == symbol);
    let values: Vec<usize> = line.bytes().map_while(value).collect();
    let byte = |group: &[usize], which: usize| {
        let two_bits = |value: usize| (value >> (5 - which) & 1) | (value >> (2 - which) & 1) << 1;
        group.iter().rev().fold(0, |byte, &value| byte << 2 | two_bits(value) as u8)
    };
    values.chunks_exact(4).flat_map(|group| [0, 1, 2].map(|which| byte(group, which))).collect()
}

fn record(bytes: &[u8]) -> HighScore {
    let number = |index: usize| u32::from_be_bytes(std::array::from_fn(|at| bytes[4 * index + at]));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches('\0').to_owned();
    HighScore {
        initials: text(&bytes[..3]),
        person: String::new(),
        when: LocalTime::parse(&text(&bytes[56..75])),
        start_level: None,
        replay: None,
        result: GameResult {
            id: GameId(0),
            table: TableId::of(&Setup::new(Preset::Classic, Mode::Marathon, 0)),
            outcome: Some(Outcome::ToppedOut),
            is_practice: false,
            score: number(1).into(),
            level: number(2),
            locked: std::array::from_fn(|piece| number(3 + piece)),
            clears: std::array::from_fn(|kind| number(10 + kind)),
            time: Micros::ZERO,
        },
    }
}
