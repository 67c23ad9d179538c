//! The tables on this machine, and the scores that wait for the shared file to be writable.

use super::entry::score_of;
use crate::app::moment::Moment;
use crate::config;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::HighScore;
use crate::store::games::Games;
use crate::store::high_scores::{HighScores, Recorded, SavedIn};
use crate::store::score_queue::{ScoreQueue, WaitingScore};
use crate::ui::input::Initials;
use std::sync::Arc;

#[derive(Clone)]
pub struct LocalTables {
    pub scores: Arc<HighScores>,
    pub games: Option<Games>,
}

impl LocalTables {
    pub fn enter(&self, score: HighScore, log: &GameLog) -> Recorded {
        self.queue_if_need_be(self.scores.record(score, log.bytes()), log)
    }

    /// Saves the initials that the player typed, or tries again with a score that went nowhere.
    pub fn rename(&self, score: HighScore, log: &GameLog) -> Recorded {
        self.queue_if_need_be(self.scores.record_as_named(score, log.bytes()), log)
    }

    fn queue(&self) -> Option<ScoreQueue> {
        let path = std::path::absolute(self.scores.shared.as_ref()?.path()).ok()?;
        Some(ScoreQueue::new(
            self.games.as_ref()?.state_folder(),
            path.as_os_str().as_encoded_bytes(),
        ))
    }

    fn queue_if_need_be(&self, mut recorded: Recorded, log: &GameLog) -> Recorded {
        match (&recorded.saved_in, self.queue()) {
            (SavedIn::OwnFile(_), Some(queue)) => {
                if let Err(error) = queue.put(&recorded.score, log) {
                    recorded.saved_in = SavedIn::Nowhere(error);
                }
            }
            (SavedIn::UsualFile, Some(queue)) if queue.ids().contains(&log.header.id) => {
                self.dequeue(&queue, log.header.id)
            }
            _ => {}
        }
        recorded
    }

    fn dequeue(&self, queue: &ScoreQueue, id: GameId) {
        drop(self.scores.own.as_ref().map(|own| own.remove(id)));
        queue.remove(id);
    }

    /// Moves the scores that could not go to the shared file there now. Returns how many have a place.
    pub fn deliver_waiting(&self, moment: Moment) -> usize {
        let (Some(queue), Some(shared)) = (self.queue(), &self.scores.shared) else { return 0 };
        if config::shared_scores().is_some_and(|path| path == shared.path()) {
            self.queue_own_scores(&queue);
        }
        let mut placed = 0;
        for WaitingScore { score: named, log } in
            queue.ids().into_iter().filter_map(|id| queue.get(id))
        {
            // The player can write the queue, so only the initials and the date are taken on trust.
            let Some(score) = score_of(&log, moment) else { continue };
            let score = HighScore {
                initials: Initials::suggesting(&named.initials).text().into(),
                when: named.when,
                ..score
            };
            let Ok(tables) = shared.add(&score, log.bytes(), self.scores.places) else { break };
            placed += usize::from(tables.place_of(&score.result).is_some());
            self.dequeue(&queue, log.header.id);
        }
        placed
    }

    /// Earlier releases put such scores in the player's own file, and queued none.
    fn queue_own_scores(&self, queue: &ScoreQueue) -> Option<()> {
        let (own, games) =
            (self.scores.own.as_ref()?.read(self.scores.places).ok()?, self.games.as_ref()?);
        for score in own.tables.all_rows().filter(|score| !queue.has_anywhere(score.result.id)) {
            drop(games.find(score.result.id).map(|log| queue.put(score, &log)));
        }
        Some(())
    }
}
