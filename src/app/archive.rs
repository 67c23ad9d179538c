//! Where games and scores are kept, and all that follows once a game is over.

use super::moment::Moment;
use super::rankings::entry::score_of;
use super::rankings::{Rankings, Submission};
use super::services::worker::Task;
use crate::engine::Mode;
use crate::play::ranking::personal_bests;
use crate::play::result::GameResult;
use crate::play::session::Session;
use crate::store::games::Games;
use crate::store::high_scores::{Recorded, SavedIn, Shelf};
use crate::store::history;
use crate::store::log_file::LogFile;

/// It is cheap to clone, so that a job can take one to the worker.
#[derive(Clone)]
pub struct Archive {
    /// None for a player with no home.
    pub games: Option<Games>,
    pub rankings: Rankings,
}

/// What came of a finished game.
#[derive(Default)]
pub struct Settlement {
    /// For a game that can be ranked.
    pub recorded: Option<Recorded>,
    /// What will take its place, once a distant host has answered or it has been renamed.
    pub verdict: Option<Task<Recorded>>,
    /// For a game that has a table but cannot be ranked in it.
    pub shelf: Option<Task<Shelf>>,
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
            let Submission { recorded, verdict } = self.rankings.enter(score, session.log());
            (settlement.recorded, settlement.verdict) = (Some(recorded), verdict);
        } else if result.kind().is_ranked() {
            settlement.shelf = Some(self.rankings.shelf(Some(result.table)));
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
}

/// A round of a match counts even if it ended before its first piece.
pub fn is_worth_saving(result: &GameResult) -> bool {
    result.pieces() > 0 || (result.table.mode == Mode::Versus && !result.is_practice)
}
