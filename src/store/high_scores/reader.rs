//! Reads the entries of a score file one at a time, so that a file of any size takes little memory.

use super::legacy;
use super::lines::parse_entry;
use crate::play::check;
use crate::play::ranking::HighScore;
use crate::play::standings::Entry;
use crate::store::files;
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::FileExt;
use time::Date;

pub(super) const HEADING: &str = "# tetrominotris high scores\n";
/// A file is refused if this many bytes of it hold no heading or entry. A recognised score file is
/// read whatever its size, so that nobody can lock other players out by making it grow.
const RECOGNISED_WITHIN_BYTES: u64 = 16 << 20;
const BUFFER_BYTES: usize = 32 << 10;

/// An intact line of a score file.
pub(super) struct Line {
    pub(super) entry: Entry,
    /// Lines are numbered from 1, and empty ones are not counted.
    pub(super) number: u64,
    /// Where in the file the line begins.
    pub(super) offset: u64,
    pub(super) bytes: u64,
    /// False for a score whose result no real game could have. It still counts towards a share.
    pub(super) is_possible: bool,
}

#[derive(Debug, Default)]
pub(super) struct Reader {
    /// The number of lines that were skipped because they are incomplete or damaged.
    pub(super) skipped: usize,
    /// Lines that have none of these texts are passed over unparsed, which is several times faster.
    wanted_texts: Option<Vec<String>>,
    bytes_read: u64,
    lines_read: u64,
    /// True once a heading or a valid entry has shown that this is a score file.
    is_recognised: bool,
    stops_once_recognised: bool,
}

impl Reader {
    /// Returns a reader that may leave out any line that has none of these texts.
    pub(super) fn looking_for(texts: Vec<String>) -> Self {
        Self { wanted_texts: Some(texts), ..Self::default() }
    }

    /// Reads only as far as it takes to tell that this is a score file, and fails if it is not.
    pub(super) fn recognise(file: &File) -> io::Result<()> {
        Self { stops_once_recognised: true, ..Self::default() }.read_new_lines(file, drop)
    }

    fn wants_more(&self, bytes_so_far: u64) -> bool {
        if self.is_recognised {
            !self.stops_once_recognised
        } else {
            bytes_so_far < RECOGNISED_WITHIN_BYTES
        }
    }

    /// Reads the lines that have been appended to the file since the last call.
    pub(super) fn read_new_lines(
        &mut self,
        file: &File,
        mut visit: impl FnMut(Line),
    ) -> io::Result<()> {
        let mut rest = FileTail { file, offset: self.bytes_read };
        let mut text = BufReader::with_capacity(
            BUFFER_BYTES,
            DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(&mut rest),
        );
        let (mut bytes, mut total) = (Vec::new(), 0);
        while self.wants_more(total)
            && text.by_ref().take(files::MAX_TEXT_BYTES).read_until(b'\n', &mut bytes)? > 0
        {
            let offset = self.bytes_read + total;
            total += bytes.len() as u64;
            let is_cut_short = !bytes.ends_with(b"\n");
            for line in UTF_8.decode_without_bom_handling(&bytes).0.split('\r').map(str::trim) {
                self.parse_line(line, offset, is_cut_short, &mut visit);
            }
            bytes.clear();
        }
        self.bytes_read = rest.offset;
        if self.is_recognised || self.lines_read == 0 {
            Ok(())
        } else {
            Err(io::Error::other("not a tetrominotris score file"))
        }
    }

    fn parse_line(
        &mut self,
        line: &str,
        offset: u64,
        is_cut_short: bool,
        visit: &mut impl FnMut(Line),
    ) {
        self.lines_read += u64::from(!line.is_empty());
        let is_unwanted = self
            .wanted_texts
            .as_ref()
            .is_some_and(|texts| !texts.iter().any(|it| line.contains(it.as_str())));
        if line.is_empty() || (self.is_recognised && is_unwanted) {
            return;
        }
        let number = self.lines_read;
        let opens_with = |opening: &str| {
            number == 1
                && (line.starts_with(opening) || (is_cut_short && opening.starts_with(line)))
        };
        if opens_with(legacy::FILE_PREFIX) {
            self.is_recognised = true;
            for entry in legacy::records(line).into_iter().map(Entry::Score) {
                visit(Line { entry, number, offset, bytes: 0, is_possible: true });
            }
        } else if line.starts_with('#') {
            self.is_recognised |= opens_with(HEADING.trim_end());
        } else if let Some(entry) = parse_entry(line) {
            self.is_recognised = true;
            let is_possible = !matches!(&entry, Entry::Score(score) if !is_possible(score));
            visit(Line { entry, number, offset, bytes: line.len() as u64, is_possible });
        } else {
            self.skipped += 1;
        }
    }
}

/// Reads a file from an offset without moving the file's position, which two threads may share.
struct FileTail<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for FileTail<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read_at(buffer, self.offset).inspect(|&count| self.offset += count as u64)
    }
}

/// Returns whether a score is plausible. A daily sprint must not be dated before its day, except by
/// one day, which allows for time zones.
fn is_possible(HighScore { result, when, .. }: &HighScore) -> bool {
    let eve = result.table.date().and_then(Date::previous_day);
    let is_date_possible = eve.is_some_and(|eve| when.date().is_none_or(|ended| eve <= ended));
    check::is_possible(result) && (result.table.day.is_none() || is_date_possible)
}
