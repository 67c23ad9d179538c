//! The replay file, which holds the game logs of high scores end to end. Each line of the score
//! file says where its log is, so logs are read only one at a time, when they are needed.

use super::append_only::AppendOnlyFile;
use crate::play::log::GameLog;
use crate::play::ranking::{HighScore, StoredLog};
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;

pub(crate) const SUFFIX: &str = ".replays";
pub(crate) const MAX_LOG_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct ReplayFile(pub(crate) AppendOnlyFile);

/// The end of the replay file, where a log will go. Keep the score file locked until it is written.
pub(crate) struct ReservedSpace {
    file: File,
    pub(crate) stored: StoredLog,
}

impl ReservedSpace {
    /// Writes the log. After a failure, the file is cut back to its previous length.
    pub(crate) fn write(mut self, log: &[u8]) -> io::Result<()> {
        let written = self.file.write_all(log).and_then(|()| self.file.sync_data());
        written.inspect_err(|_| drop(self.file.set_len(self.stored.offset.into())))
    }
}

impl ReplayFile {
    /// Reserves space for a log. Returns `None` if it would end past 4 GiB, the limit of an offset.
    pub(crate) fn place_for(&self, log: &[u8]) -> io::Result<Option<ReservedSpace>> {
        let (file, bytes) = (self.0.appender()?, log.len() as u32);
        let offset =
            u32::try_from(file.metadata()?.len()).ok().filter(|it| it.checked_add(bytes).is_some());
        Ok(offset.map(|offset| ReservedSpace { file, stored: StoredLog { offset, bytes } }))
    }

    /// Reads a score's log. Returns `None` if it has none, or if the stored log is gone or damaged.
    pub(crate) fn get(&self, record: &HighScore) -> Option<GameLog> {
        let StoredLog { offset, bytes } =
            record.replay.filter(|it| it.bytes as usize <= MAX_LOG_BYTES)?;
        let mut log = vec![0; bytes as usize];
        self.0.reader().ok()?.read_exact_at(&mut log, offset.into()).ok()?;
        let log = GameLog::decode_undamaged(log).ok()?;
        (log.header.id == record.result.id).then_some(log)
    }
}
