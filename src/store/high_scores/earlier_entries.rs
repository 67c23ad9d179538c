//! Collects what must be known about a score file before adding a score: how much of its quota the
//! score's login has used, and which earlier games the new one could be a copy of.

use crate::play::ranking::{HighScore, StoredLog};
use std::collections::BTreeMap;

/// Each login's quota in the shared score file, which is about 65,000 lines, and in the replay
/// file, which is about 40,000 sprints.
pub(crate) const LINE_BYTES_PER_LOGIN: u64 = 16 << 20;
pub(crate) const REPLAY_BYTES_PER_LOGIN: u64 = 64 << 20;

#[derive(Debug)]
pub(crate) struct EarlierEntries {
    login: String,
    /// The number of pieces of each kind that the new game locked.
    locked: [u32; 7],
    pub(crate) line_bytes: u64,
    /// The size of each of the login's stored logs, by offset. Several lines can refer to one log.
    logs: BTreeMap<u32, u32>,
    /// The earlier scores that have a replay and the same piece counts as the new game, in order.
    pub(crate) possible_originals: Vec<HighScore>,
}

impl EarlierEntries {
    pub(crate) fn before(new: &HighScore) -> Self {
        Self {
            login: new.login.clone(),
            locked: new.result.locked,
            line_bytes: 0,
            logs: BTreeMap::new(),
            possible_originals: Vec::new(),
        }
    }

    pub(crate) fn count(&mut self, score: &HighScore, line_bytes: usize) {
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

    pub(crate) fn replay_bytes(&self) -> u64 {
        self.logs.values().copied().map(u64::from).sum()
    }
}
