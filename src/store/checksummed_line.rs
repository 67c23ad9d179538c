//! A line of fields with a version in front and a checksum behind, which shows a half-written one.

use crate::play::fields::Fields;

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
