//! The tables on this machine, and the scores that wait until the shared score file can be written.

use super::entry::{checked_score, is_late, refuse_untimely};
use crate::config;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::HighScore;
use crate::play::score_report::{ScoreReport, ScoreStatus};
use crate::play::standings::ListingChoice;
use crate::store::files;
use crate::store::games::GamesFolder;
use crate::store::high_scores::ScoreFiles;
use crate::store::news_seen::NewsSeen;
use crate::store::score_queue::{ScoreQueue, WaitingScore};
use crate::sys::clock::{unix_time, unix_time_of};
use crate::ui::input::Initials;
use crate::worker::PlayerNotice;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct LocalTables {
    pub(crate) scores: Arc<ScoreFiles>,
    pub(crate) games: Option<GamesFolder>,
}

impl LocalTables {
    /// Saves a score with `record`. If the score ends up in the player's own file, it is also
    /// queued for the shared file.
    pub(crate) fn enter(
        &self,
        score: HighScore,
        log: &GameLog,
        record: fn(&ScoreFiles, HighScore, Option<&GameLog>) -> ScoreReport,
    ) -> ScoreReport {
        if let Some(refusal) = refuse_untimely(&score, &self.scores, unix_time()) {
            return self.scores.report_unsaved(score, refusal);
        }
        let mut report = record(&self.scores, score, Some(log));
        match (&report.status, self.queue()) {
            (ScoreStatus::InOwnFile(_), Some(queue)) => {
                if let Err(error) = queue.put(&report.score, log) {
                    report.status = ScoreStatus::Failed(files::error_message(&error));
                }
            }
            (ScoreStatus::Done, Some(queue)) if queue.ids().contains(&log.header.id) => {
                self.dequeue(&queue, log.header.id)
            }
            _ => {}
        }
        report
    }

    fn queue(&self) -> Option<ScoreQueue> {
        let path = std::path::absolute(self.scores.shared.as_ref()?.path()).ok()?;
        Some(ScoreQueue::new(self.games.as_ref()?, path.as_os_str().as_encoded_bytes()))
    }

    pub(crate) fn news_seen(&self) -> Option<NewsSeen> {
        let path = std::path::absolute(self.scores.files().next()?.path()).ok()?;
        Some(NewsSeen::new(self.games.as_ref()?, path.as_os_str().as_encoded_bytes()))
    }

    fn dequeue(&self, queue: &ScoreQueue, id: GameId) {
        drop(self.scores.own.as_ref().map(|own| own.remove(id)));
        queue.remove(id);
    }

    /// Moves the queued scores to the shared file. Returns what to tell the player about that.
    pub(crate) fn deliver_waiting(&self) -> Option<PlayerNotice> {
        let (queue, shared) = (self.queue()?, self.scores.shared.as_ref()?);
        if config::shared_scores().is_some_and(|path| path == shared.path()) {
            self.queue_own_scores(&queue);
        }
        let (mut placed, mut warning) = (0, None);
        for waiting in queue.all() {
            let (Some(score), log) = (checked_again(&waiting), waiting.log) else { continue };
            let added = match refuse_untimely(&score, &self.scores, unix_time()) {
                Some(refusal) => Ok(self.scores.report_unsaved(score, refusal)),
                None => shared.add(&score, Some(&log), self.scores.places),
            };
            let Ok(report) = added else { break };
            match report.status {
                // A daily sprint that came too late stays in the player's own file.
                ScoreStatus::Refused(_) if is_late(&report.score, unix_time()) => {
                    queue.remove(log.header.id)
                }
                ScoreStatus::Done | ScoreStatus::Refused(_) => self.dequeue(&queue, log.header.id),
                _ => {}
            }
            placed += usize::from(report.tables.place_of(&report.score.result).is_some());
            warning = warning.or(report.warning_with_table());
        }
        let scores = if placed == 1 {
            "A score that was waiting is".into()
        } else {
            format!("{placed} scores that were waiting are")
        };
        let success =
            (placed > 0).then(|| PlayerNotice::Timed(format!("{scores} now in the shared table")));
        warning.map(PlayerNotice::Warning).or(success)
    }

    /// Queues the scores in the player's own file. Earlier releases put a score there when the
    /// shared file could not be written, but had no queue.
    fn queue_own_scores(&self, queue: &ScoreQueue) -> Option<()> {
        let own = self.scores.own.as_ref()?.read(self.scores.places).ok()?;
        let is_due = |score: &&HighScore| {
            !is_late(score, unix_time()) && !queue.has_anywhere(score.result.id)
        };
        for score in own.tables.all_rows().filter(is_due) {
            drop(self.games.as_ref()?.find(score.result.id).map(|log| queue.put(score, &log)));
        }
        Some(())
    }
}

/// The player can edit the queue, so the row is made again from the log. Only the initials and the
/// date come from the queued line, and both are checked.
fn checked_again(WaitingScore { score: claimed, log }: &WaitingScore) -> Option<HighScore> {
    let score =
        checked_score(log, unix_time_of(claimed.when).unwrap_or(i64::MAX), unix_time()).ok()??;
    Some(HighScore { initials: Initials::suggesting(&claimed.initials).text().into(), ..score })
}

/// Takes a player out of the standings and the ladder, or puts them back.
pub(crate) fn set_unlisted(
    scores: &ScoreFiles,
    player: &str,
    is_unlisted: bool,
) -> Result<(), String> {
    let choice = ListingChoice { person: player.into(), is_unlisted };
    scores.with_first(|file| file.add_listing(&choice))
}
