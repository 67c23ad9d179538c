//! Stores fields as a line with a version and a checksum, so that a half-written line is detected.

use super::files;
use crate::play::fields::Fields;
use std::fs::File;
use std::path::Path;

/// The size limit of a file for [`read_file`]. It leaves room for a million matches.
const MAX_FILE_BYTES: u64 = 64 << 20;

const VERSION: &str = "v1\t";
const CHECKSUM: &str = "\tcrc=";

pub fn encode(fields: &str) -> String {
    let line = format!("{VERSION}{fields}");
    format!("{line}{CHECKSUM}{:08x}\n", crc32fast::hash(line.as_bytes()))
}

pub fn decode(line: &str) -> Option<Fields<'_>> {
    let line = line.trim();
    let (line, checksum) = line.split_at_checked(line.len().checked_sub(CHECKSUM.len() + 8)?)?;
    let checksum = u32::from_str_radix(checksum.strip_prefix(CHECKSUM)?, 16).ok()?;
    let fields = line.strip_prefix(VERSION)?;
    (checksum == crc32fast::hash(line.as_bytes())).then(|| Fields::new(fields))
}

/// Returns the intact lines of a file that `parse` accepts. An unreadable file counts as empty.
pub(crate) fn read_file<T>(path: &Path, parse: impl Fn(Fields) -> Option<T>) -> Vec<T> {
    let bytes = File::open(path).and_then(|file| files::read_at_most(&file, MAX_FILE_BYTES));
    files::decode(&bytes.unwrap_or_default()).lines().filter_map(decode).filter_map(parse).collect()
}
