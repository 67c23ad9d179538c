//! Where games and scores are kept, and all that follows once a game is over.

use super::moment::Moment;
use super::rankings::entry::checked_score;
use super::rankings::{Rankings, Submission};
use super::services::worker::Task;
use crate::engine::Mode;
use crate::play::ranking::personal_bests;
use crate::play::result::GameResult;
use crate::play::session::Session;
use crate::store::games::GamesFolder;
use crate::store::high_scores::{LoadedTables, Recorded, SavedIn};
use crate::store::history;

/// It is cheap to clone, so that a job can take one to the worker.
#[derive(Clone)]
pub struct Archive {
    /// None for a player with no home.
    pub games: Option<GamesFolder>,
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
    pub shelf: Option<Task<LoadedTables>>,
    pub is_personal_best: bool,
    /// Why the score of a ranked game was refused before any score file was tried.
    pub refusal: Option<SavedIn>,
}

impl Settlement {
    pub fn saved_in(&self) -> Option<&SavedIn> {
        self.recorded.as_ref().map(|it| &it.saved_in).or(self.refusal.as_ref())
    }

    /// Whether the game must be settled again at the next start.
    pub fn is_incomplete(&self) -> bool {
        matches!(self.saved_in(), Some(SavedIn::Nowhere(_) | SavedIn::WithoutReplay(_)))
    }
}

impl Archive {
    /// Enters a finished game in the tables and, if its log has a file, in the history. `ended_at` is in
    /// seconds since 1970.
    pub fn settle(
        &self,
        session: &Session,
        file: Option<String>,
        ended_at: i64,
        moment: Moment,
    ) -> Settlement {
        let (result, mut settlement) = (session.result(), Settlement::default());
        match checked_score(session.log(), ended_at, moment.unix_time) {
            Ok(Some(score)) => {
                // The score is saved before the dialog asks for initials, so that nothing there can lose it.
                let Submission { recorded, verdict } =
                    self.rankings.enter(score, session.log(), moment);
                (settlement.recorded, settlement.verdict) = (Some(recorded), verdict);
            }
            Ok(None) if result.kind().is_ranked() => {
                settlement.shelf = Some(self.rankings.read_table(result.table))
            }
            Ok(None) => {}
            Err(error) => settlement.refusal = Some(SavedIn::NotRanked(format!("it is {error}"))),
        }
        if let (Some(file), Some(games)) = (file, &self.games) {
            let game = history::add(games, session, file);
            let list = history::list(games);
            settlement.is_personal_best = personal_bests(&list).get(&result.table) == Some(&&game);
            history::prune(games, &list);
        }
        settlement
    }
}

/// A round of a match counts even if it ended before its first piece.
pub fn is_worth_saving(result: &GameResult) -> bool {
    result.pieces() > 0 || (result.table.mode == Mode::Versus && !result.is_practice)
}
