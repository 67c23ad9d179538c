//! Parses and formats the lines of a score file. A reader keeps only the tables in memory.

use super::earlier_entries::EarlierEntries;
use super::legacy;
use crate::play::check;
use crate::play::fields;
use crate::play::local_time::LocalTime;
use crate::play::ranking::{HighScore, ScoreTables, StoredLog};
use crate::play::result::GameResult;
use crate::store::{checksummed_line, files};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::FileExt;
use time::Date;

pub(crate) const HEADING: &str = "# tetrominotris high scores\n";
/// A file is refused if this many bytes of it hold no heading or score. A recognised score file is
/// read whatever its size, so that nobody can lock other players out by making it grow.
const RECOGNISED_WITHIN_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub struct ScoreFileContents {
    pub tables: ScoreTables,
    /// The number of lines that were skipped because they are incomplete or damaged.
    pub skipped: usize,
    /// The number of intact lines whose results no real game could have.
    pub impossible: usize,
    /// Facts about the existing scores. They are collected only when a score is to be added.
    pub(super) earlier: Option<EarlierEntries>,
    bytes_read: u64,
    lines_read: usize,
    /// True once a heading or a valid score has shown that this is a score file.
    is_recognised: bool,
}

impl ScoreFileContents {
    pub(super) fn new(places: usize, earlier: Option<EarlierEntries>) -> Self {
        Self {
            tables: ScoreTables::new(places),
            skipped: 0,
            impossible: 0,
            earlier,
            bytes_read: 0,
            lines_read: 0,
            is_recognised: false,
        }
    }

    /// Reads the lines that have been appended to the file since the last call.
    pub(super) fn read_new_lines(&mut self, file: &File) -> io::Result<()> {
        let mut rest = FileTail { file, offset: self.bytes_read };
        let mut text = BufReader::new(
            DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(&mut rest),
        );
        let (mut bytes, mut total) = (Vec::new(), 0);
        while (self.is_recognised || total < RECOGNISED_WITHIN_BYTES)
            && text.by_ref().take(files::MAX_TEXT_BYTES).read_until(b'\n', &mut bytes)? > 0
        {
            total += bytes.len() as u64;
            let is_cut_short = !bytes.ends_with(b"\n");
            for line in String::from_utf8_lossy(&bytes).split('\r').map(str::trim) {
                self.parse_line(line, is_cut_short);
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

    fn parse_line(&mut self, line: &str, is_cut_short: bool) {
        if line.is_empty() {
            return;
        }
        self.lines_read += 1;
        let opens_with = |opening: &str| {
            self.lines_read == 1
                && (line.starts_with(opening) || (is_cut_short && opening.starts_with(line)))
        };
        if opens_with(legacy::FILE_PREFIX) {
            legacy::records(line).into_iter().for_each(|score| self.tables.enter(score));
            self.is_recognised = true;
        } else if line.starts_with('#') {
            self.is_recognised |= opens_with(HEADING.trim_end());
        } else if let Some(score) = parse_score(line) {
            self.is_recognised = true;
            self.earlier.iter_mut().for_each(|earlier| earlier.count(&score, line.len()));
            if is_possible(&score) {
                self.tables.enter(score);
            } else {
                self.impossible += 1;
            }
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

pub fn line_of(score: &HighScore) -> String {
    let [initials, login] = [&score.initials, &score.login].map(|it| fields::sanitize(it));
    let (when, result) = (score.when, score.result.to_fields());
    let start = fields::optional("start", score.start_level);
    let log = fields::optional("log", score.replay.map(|it| format!("{}/{}", it.offset, it.bytes)));
    checksummed_line::encode(&format!(
        "initials={initials}\tlogin={login}\twhen={when}\t{result}{start}{log}"
    ))
}

pub fn parse_score(line: &str) -> Option<HighScore> {
    let mut fields = checksummed_line::decode(line)?;
    Some(HighScore {
        initials: fields.parsed("initials")?,
        login: fields.parsed("login")?,
        when: LocalTime::parse(fields.read("when", Some)?),
        result: GameResult::from_fields(&mut fields)?,
        start_level: fields.parsed("start"),
        replay: fields.counts("log").map(|[offset, bytes]| StoredLog { offset, bytes }),
    })
}
