//! What a score file already holds that bears on a new score: how much of each shared file its login
//! has used, and which games it could be a copy of.

use crate::play::ranking::{HighScore, StoredLog};
use std::collections::BTreeMap;

/// Each login's share of the score file, which is about 65,000 lines, and of the replay file, which
/// is about 40,000 sprints.
pub const LINE_BYTES_A_LOGIN: u64 = 16 << 20;
pub const REPLAY_BYTES_A_LOGIN: u64 = 64 << 20;

#[derive(Debug)]
pub struct EarlierEntries {
    login: String,
    /// How many of each piece the new game locked.
    locked: [u32; 7],
    pub line_bytes: u64,
    /// The size of the login's log at each offset. Several lines can name one log.
    logs: BTreeMap<u32, u32>,
    /// Records with replays that locked as many of each piece, earliest first.
    pub possible_originals: Vec<HighScore>,
}

impl EarlierEntries {
    pub fn before(new: &HighScore) -> Self {
        Self {
            login: new.login.clone(),
            locked: new.result.locked,
            line_bytes: 0,
            logs: BTreeMap::new(),
            possible_originals: Vec::new(),
        }
    }

    pub fn count(&mut self, score: &HighScore, line_bytes: usize) {
        if score.login == self.login {
            self.line_bytes += line_bytes as u64;
            if let Some(StoredLog { offset, bytes }) = score.replay {
                let size = self.logs.entry(offset).or_default();
                *size = bytes.max(*size);
            }
        }
        if score.replay.is_some() && score.result.locked == self.locked {
            self.possible_originals.push(score.clone());
        }
    }

    pub fn replay_bytes(&self) -> u64 {
        self.logs.values().copied().map(u64::from).sum()
    }
}
