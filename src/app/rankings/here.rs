//! The tables on this machine, and the scores that wait for the shared file to be writable.

use super::entry::{checked_score, is_late, refuse_untimely};
use crate::app::moment::unix_time_of;
use crate::app::services::worker::News;
use crate::config;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::HighScore;
use crate::store::games::GamesFolder;
use crate::store::high_scores::{Recorded, SavedIn, ScoreFiles};
use crate::store::score_queue::{ScoreQueue, WaitingScore};
use crate::ui::input::Initials;
use std::sync::Arc;

#[derive(Clone)]
pub struct LocalTables {
    pub scores: Arc<ScoreFiles>,
    pub games: Option<GamesFolder>,
}

impl LocalTables {
    pub fn enter(&self, score: HighScore, log: &GameLog, now: i64) -> Recorded {
        match refuse_untimely(&score, &self.scores, now) {
            Some(refusal) => self.scores.unrecorded(score, refusal),
            None => self.queue_if_need_be(self.scores.record(score, Some(log)), log),
        }
    }

    /// Saves the initials that the player typed, or tries again with a score that went nowhere.
    pub fn rename(&self, score: HighScore, log: &GameLog, now: i64) -> Recorded {
        match refuse_untimely(&score, &self.scores, now) {
            Some(refusal) => self.scores.unrecorded(score, refusal),
            None => self.queue_if_need_be(self.scores.record_as_named(score, Some(log)), log),
        }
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

    /// Moves the scores that could not go to the shared file there now, and says what came of that.
    pub fn deliver_waiting(&self, now: i64) -> Option<News> {
        let (queue, shared) = (self.queue()?, self.scores.shared.as_ref()?);
        if config::shared_scores().is_some_and(|path| path == shared.path()) {
            self.queue_own_scores(&queue, now);
        }
        let (mut placed, mut warning) = (0, None);
        for waiting in queue.ids().into_iter().filter_map(|id| queue.get(id)) {
            let (Some(score), log) = (believable_score(&waiting, now), waiting.log) else {
                continue;
            };
            let saved_in = match refuse_untimely(&score, &self.scores, now) {
                Some(refusal) => refusal,
                None => {
                    let Ok(added) = shared.add(&score, Some(&log), self.scores.places) else {
                        break;
                    };
                    placed += usize::from(added.tables.place_of(&score.result).is_some());
                    added.saved_in
                }
            };
            match saved_in {
                // A daily sprint that came too late stays in the player's own file.
                SavedIn::NotRanked(_) if is_late(&score, now) => queue.remove(log.header.id),
                SavedIn::UsualFile | SavedIn::NotRanked(_) => self.dequeue(&queue, log.header.id),
                _ => {}
            }
            warning = warning.or(saved_in.warning_about(score.result.table));
        }
        warning.map(News::Warning).or(match placed {
            0 => None,
            1 => Some(News::Remark("A score that was waiting is now in the shared table".into())),
            count => Some(News::Remark(format!(
                "{count} scores that were waiting are now in the shared table"
            ))),
        })
    }

    /// Earlier releases put such scores in the player's own file, and queued none.
    fn queue_own_scores(&self, queue: &ScoreQueue, now: i64) -> Option<()> {
        let (own, games) =
            (self.scores.own.as_ref()?.read(self.scores.places).ok()?, self.games.as_ref()?);
        let is_due =
            |score: &&HighScore| !is_late(score, now) && !queue.has_anywhere(score.result.id);
        for score in own.tables.all_rows().filter(is_due) {
            drop(games.find(score.result.id).map(|log| queue.put(score, &log)));
        }
        Some(())
    }
}

/// The player can write the queue, so all comes from the log but the initials and the date, and those
/// are parsed and bounded.
fn believable_score(
    WaitingScore { score: claimed, log }: &WaitingScore,
    now: i64,
) -> Option<HighScore> {
    let score = checked_score(log, unix_time_of(claimed.when).unwrap_or(now), now).ok()??;
    Some(HighScore { initials: Initials::suggesting(&claimed.initials).text().into(), ..score })
}
