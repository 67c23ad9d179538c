//! Keyframes are snapshots of a game, taken at intervals. Seeking in a replay and undoing a piece
//! both start from the nearest one, so that they need not play the log from its beginning.

use super::log::{GameLog, LogError};
use super::playhead::Playhead;

const MAX_KEYFRAMES: usize = 128;
const MIN_RECORDS_BETWEEN: usize = 2048;

#[derive(Clone, Debug)]
pub(crate) struct Keyframes {
    /// The snapshots, earliest first. The first is the start of the game, and is never removed.
    frames: Vec<Playhead>,
    records_between: usize,
}

impl Keyframes {
    pub(crate) fn new(start: &Playhead) -> Self {
        Self { frames: vec![start.clone()], records_between: MIN_RECORDS_BETWEEN }
    }

    /// Takes a snapshot of the playhead if it has played enough records since the last snapshot.
    #[inline]
    pub(crate) fn keep_if_due(&mut self, playhead: &Playhead) {
        let last = self.frames.last().map_or(0, |frame| frame.records_played);
        if playhead.records_played < last + self.records_between {
            return;
        }
        self.frames.push(playhead.clone());
        if self.frames.len() > MAX_KEYFRAMES {
            self.frames = self.frames.drain(..).step_by(2).collect();
            self.records_between *= 2;
        }
    }

    /// Plays the rest of a log on `playhead`, and keeps keyframes along the way.
    pub(crate) fn play_to_end(
        &mut self,
        playhead: &mut Playhead,
        log: &GameLog,
    ) -> Result<(), LogError> {
        while playhead.step(log)?.is_some() {
            self.keep_if_due(playhead);
        }
        Ok(())
    }

    /// Returns the last snapshot that is early enough, or else the start of the game.
    pub(crate) fn last(&self, is_early_enough: impl Fn(&Playhead) -> bool) -> &Playhead {
        &self.frames[self.frames.partition_point(is_early_enough).saturating_sub(1)]
    }

    pub(crate) fn forget_after(&mut self, playhead: &Playhead) {
        self.frames.retain(|frame| frame.records_played <= playhead.records_played);
    }
}
