//! Records a room's matches in the score file.
//!
//! Only a room does this. It is the installed program, so it can write the shared file although its
//! user cannot, and it knows who played from the system and from their own moves.

use crate::engine::Micros;
use crate::net::room::Room;
use crate::play::standings::RatedMatch;
use crate::play::versus::MatchId;
use crate::store::high_scores::ScoreFiles;
use crate::sys::background;
use crate::sys::clock;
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

/// A choice to be unlisted keeps someone out of a match only if it is in the score file by this
/// time in the match. That allows for a game that has just started, but not for a player who is
/// losing.
const CHOICES_CLOSE_AFTER: Micros = Micros::seconds(5);

struct MatchUnderWay {
    id: MatchId,
    began_at: Micros,
    /// The size that the score file had [`CHOICES_CLOSE_AFTER`] into the match. It is None until
    /// then.
    choices_until: Option<u64>,
}

struct MatchToWrite {
    rated: RatedMatch,
    choices_until: u64,
}

pub(super) struct LadderWriter {
    scores: Arc<ScoreFiles>,
    waker: Waker,
    /// The matches that wait for an earlier one to be written.
    waiting: VecDeque<MatchToWrite>,
    under_way: Option<MatchUnderWay>,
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
            under_way: None,
            is_writing: false,
            sender,
            written,
        }
    }

    /// Records the match that has just ended in a room, if one has. Call this whenever the room has
    /// run.
    pub(super) fn follow(&mut self, room: &mut Room, now: Micros) {
        if let Some(state) = room.take_ended_match()
            && let Some(rated) = RatedMatch::of(&state, clock::unix_time())
        {
            let noted = self.under_way.take().and_then(|it| it.choices_until);
            self.record(MatchToWrite {
                rated,
                choices_until: noted.unwrap_or_else(|| file_size(&self.scores)),
            });
        }
        self.advance();
        let id = room.current_match().map(|state| state.id);
        self.under_way.take_if(|it| Some(it.id) != id);
        if let Some(id) = id {
            let noted = self.under_way.get_or_insert(MatchUnderWay {
                id,
                began_at: now,
                choices_until: None,
            });
            if now >= noted.began_at + CHOICES_CLOSE_AFTER {
                noted.choices_until.get_or_insert_with(|| file_size(&self.scores));
            }
        }
    }

    /// Starts to write a match. This waits briefly for that, so that the seats find their new
    /// ratings as soon as they are told the result.
    fn record(&mut self, finished: MatchToWrite) {
        self.waiting.push_back(finished);
        if !self.is_writing {
            self.advance();
            self.is_writing &= self.written.recv_timeout(LONGEST_DELAY).is_err();
        }
    }

    /// Starts to write the next match, once the last has been written.
    fn advance(&mut self) {
        self.is_writing &= self.written.try_recv().is_err();
        while !self.is_writing
            && let Some(finished) = self.waiting.pop_front()
        {
            let scores = self.scores.clone();
            let write = move || write_once_unlocked(&scores, &finished);
            self.is_writing = background::run(&self.sender, &self.waker, write).is_ok();
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_writing
    }
}

fn file_size(scores: &ScoreFiles) -> u64 {
    scores.with_first(|file| file.path().metadata()).map_or(0, |it| it.len())
}

/// After any error but a held lock the match stays unrated, which its players are told.
fn write_once_unlocked(scores: &ScoreFiles, MatchToWrite { rated, choices_until }: &MatchToWrite) {
    let (Some(file), began) = (scores.files().next(), Instant::now()) else { return };
    let is_locked = |error: io::Error| error.kind() == io::ErrorKind::WouldBlock;
    while file.add_match(rated, *choices_until).is_err_and(is_locked)
        && began.elapsed() < RETRY_PERIOD
    {
        std::thread::sleep(RETRY_INTERVAL);
    }
}
