//! The logs of a score file's records, end to end in a file beside it. Each record's line says
//! where its log is, so this file is read only to watch one.

use super::append_only::AppendOnlyFile;
use crate::play::log::GameLog;
use crate::play::ranking::{HighScore, StoredLog};
use std::io::Write;
use std::os::unix::fs::FileExt;

pub const SUFFIX: &str = ".replays";
const MOST_BYTES_A_LOG: usize = 1 << 20;
const MOST_BYTES: u64 = 256 << 20;

#[derive(Debug)]
pub struct ReplayFile(pub AppendOnlyFile);

impl ReplayFile {
    /// The score file must be locked. None if the log cannot be kept, which costs its record nothing.
    pub fn add(&self, log: &[u8]) -> Option<StoredLog> {
        let mut file =
            (1..=MOST_BYTES_A_LOG).contains(&log.len()).then(|| self.0.appender())?.ok()?;
        let offset =
            Some(file.metadata().ok()?.len()).filter(|it| it + log.len() as u64 <= MOST_BYTES)?;
        file.write_all(log).ok()?;
        Some(StoredLog { offset: offset as u32, bytes: log.len() as u32 })
    }

    pub fn sync(&self) {
        drop(self.0.reader().and_then(|file| file.sync_data()));
    }

    /// None if the record has no log, or the file has been emptied or damaged since.
    pub fn get(&self, record: &HighScore) -> Option<GameLog> {
        let StoredLog { offset, bytes } =
            record.replay.filter(|it| it.bytes as usize <= MOST_BYTES_A_LOG)?;
        let mut log = vec![0; bytes as usize];
        self.0.reader().ok()?.read_exact_at(&mut log, offset.into()).ok()?;
        GameLog::decode(log)
            .and_then(GameLog::whole)
            .ok()
            .filter(|log| log.header.id == record.result.id)
    }
}
