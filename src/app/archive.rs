//! Where games and scores are kept, and all that follows once a game is over.

use super::moment::{Moment, local_time};
use crate::config;
use crate::engine::{Mode, WordSize};
use crate::play::check;
use crate::play::log::{GameId, GameLog};
use crate::play::ranking::{HighScore, Tables, personal_bests};
use crate::play::result::{GameKind, GameResult};
use crate::play::session::Session;
use crate::store::games::Games;
use crate::store::high_scores::{HighScores, Recorded, SavedIn};
use crate::store::log_file::LogFile;
use crate::store::score_queue::{ScoreQueue, WaitingScore};
use crate::store::{files, history};
use crate::sys::users;
use crate::ui::input::Initials;
use std::sync::Arc;

/// It is cheap to clone, so that a job can take one to the worker.
#[derive(Clone)]
pub struct Archive {
    /// None for a player with no home.
    pub games: Option<Games>,
    pub scores: Arc<HighScores>,
}

/// What came of a finished game.
#[derive(Default)]
pub struct Settlement {
    /// For a game that can be ranked.
    pub recorded: Option<Recorded>,
    /// For a game that has a table but cannot be ranked in it.
    pub tables: Option<Tables>,
    pub is_personal_best: bool,
}

impl Archive {
    /// Enters a finished game in the tables and the history. Its log stays marked as unfinished
    /// until both are done, so that after a crash the next start does them, and only once.
    pub fn settle(
        &self,
        session: &Session,
        file: Option<&mut LogFile>,
        moment: Moment,
    ) -> Settlement {
        let (result, mut settlement) = (session.result(), Settlement::default());
        if !is_worth_saving(&result) {
            if let Some(file) = file {
                file.delete();
            }
            return settlement;
        }
        if let Some(score) = score_of(session.log(), moment) {
            // The score is saved before the dialog asks for initials, so that nothing there can lose it.
            settlement.recorded =
                Some(self.queue_if_need_be(self.scores.record(score), session.log()));
        } else if result.kind().is_ranked() {
            settlement.tables = Some(self.scores.tables());
        }
        if let (Some(file), Some(games)) = (file, &self.games) {
            let game = history::add(games, session, file.name().into());
            let list = history::list(games);
            settlement.is_personal_best = personal_bests(&list).get(&result.table) == Some(&&game);
            history::prune(games, &list);
            if !matches!(settlement.recorded, Some(Recorded { saved_in: SavedIn::Nowhere(_), .. }))
            {
                file.finish();
            }
        }
        settlement
    }

    /// Saves the initials that the player typed, or tries again with a score that went nowhere.
    pub fn rename(&self, score: HighScore, log: &GameLog) -> Recorded {
        self.queue_if_need_be(self.scores.record_as_named(score), log)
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
            let Ok(tables) = shared.add(&score, self.scores.places) else { break };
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

    /// What the player should know, if a score did not go where it should.
    pub fn warning_about(&self, recorded: &Recorded) -> Option<String> {
        match &recorded.saved_in {
            SavedIn::UsualFile => None,
            SavedIn::OwnFile(error) => Some(format!(
                "The shared score file cannot be written ({}), so this waits in your own file until the next start",
                files::cause(error),
            )),
            SavedIn::Nowhere(error) => {
                Some(format!("This score is not saved: {}", files::cause(error)))
            }
        }
    }
}

/// A round of a match counts even if it ended before its first piece.
pub fn is_worth_saving(result: &GameResult) -> bool {
    result.pieces() > 0 || (result.table.mode == Mode::Versus && !result.is_practice)
}

/// This user's row for a game, if it could have been played and can be ranked.
pub fn score_of(log: &GameLog, moment: Moment) -> Option<HighScore> {
    Some(&log.header.setup).filter(|setup| GameKind::of(setup).is_ranked())?;
    let result = check::verify(log, moment.today(), WordSize::Optimal)
        .ok()
        .filter(|it| it.merit().is_some())?;
    let login = users::own_name();
    let initials = Initials::suggesting(&login).text().into();
    Some(HighScore { result, initials, login, when: local_time(moment.unix_time) })
}
