//! Records a room's matches in the score file.
//!
//! Only a room does this. It is the installed program, so it can write the shared file although its
//! user cannot, and it knows who played from the system and from their own moves.

use crate::play::standings::RatedMatch;
use crate::store::high_scores::ScoreFiles;
use crate::sys::background;
use crate::sys::signals::Waker;
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// A result is announced after this long even if it is not recorded yet. The seats would otherwise
/// take the silence for a dropped link.
const LONGEST_DELAY: Duration = Duration::from_millis(1200);
/// Anyone who can read the score file can hold its lock. A room keeps trying for this long, so that
/// a loser cannot easily keep a match off the ladder.
const RETRY_PERIOD: Duration = Duration::from_secs(24 * 60 * 60);
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct LadderWriter {
    scores: Arc<ScoreFiles>,
    waker: Waker,
    /// The matches that wait for an earlier one to be written.
    waiting: VecDeque<RatedMatch>,
    is_writing: bool,
    sender: Sender<()>,
    written: Receiver<()>,
}

impl LadderWriter {
    pub(super) fn new(scores: ScoreFiles, waker: Waker) -> Self {
        let (sender, written) = mpsc::channel();
        Self {
            scores: Arc::new(scores),
            waker,
            waiting: VecDeque::new(),
            is_writing: false,
            sender,
            written,
        }
    }

    /// Starts to record a match. This waits briefly for that, so that the seats find their new
    /// ratings as soon as they are told the result.
    pub(super) fn record(&mut self, rated: RatedMatch) {
        self.waiting.push_back(rated);
        if !self.is_writing {
            self.advance();
            self.is_writing &= self.written.recv_timeout(LONGEST_DELAY).is_err();
        }
    }

    /// Starts to write the next match, once the last has been written.
    pub(super) fn advance(&mut self) {
        self.is_writing &= self.written.try_recv().is_err();
        while !self.is_writing
            && let Some(rated) = self.waiting.pop_front()
        {
            let scores = self.scores.clone();
            let write = move || write_once_unlocked(&scores, &rated);
            self.is_writing = background::run(&self.sender, &self.waker, write).is_ok();
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_writing
    }
}

/// After any error but a held lock the match stays unrated, which its players are told.
fn write_once_unlocked(scores: &ScoreFiles, rated: &RatedMatch) {
    let (Some(file), began) = (scores.files().next(), Instant::now()) else { return };
    let is_locked = |error: io::Error| error.kind() == io::ErrorKind::WouldBlock;
    while file.add_match(rated).is_err_and(is_locked) && began.elapsed() < RETRY_PERIOD {
        std::thread::sleep(RETRY_INTERVAL);
    }
}
