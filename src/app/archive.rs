//! Where games and scores are kept, and all that follows once a game is over.

use crate::config;
use crate::engine::Mode;
use crate::play::ranking::{HighScore, PastGame, Tables, personal_bests};
use crate::play::session::Session;
use crate::store::games::Games;
use crate::store::high_scores::{HighScores, Recorded, SavedIn};
use crate::store::log_file::LogFile;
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
        when: String,
    ) -> Settlement {
        let (result, mut settlement) = (session.result(), Settlement::default());
        if result.pieces() == 0 && result.table.mode != Mode::Versus {
            if let Some(file) = file {
                file.delete();
            }
            return settlement;
        }
        if result.merit().is_some() {
            // The score is saved before the dialog asks for initials, so that nothing there can lose it.
            let login = users::own_name();
            let initials = Initials::suggesting(&login).text().into();
            settlement.recorded =
                Some(self.scores.record(HighScore { result, initials, login, when }));
        } else if !result.is_practice && result.table.mode.has_table() {
            settlement.tables = Some(self.scores.tables());
        }
        if let (Some(file), Some(games)) = (file, &self.games) {
            let game = PastGame::of(session, file.name().into());
            history::add(games, &game);
            let list = history::list(games);
            settlement.is_personal_best =
                personal_bests(&list).get(&game.result.table) == Some(&&game);
            history::prune(games, &list);
            if !matches!(settlement.recorded, Some(Recorded { saved_in: SavedIn::Nowhere(_), .. }))
            {
                file.finish();
            }
        }
        settlement
    }

    /// What the player should know, if a score did not go where it should.
    pub fn warning_about(&self, recorded: &Recorded) -> Option<String> {
        match &recorded.saved_in {
            SavedIn::UsualFile => None,
            SavedIn::OwnFile(error) => Some(format!(
                "The shared score file cannot be written ({}), so this is saved in your own file, {}",
                files::cause(error),
                config::abbreviated(self.scores.own.as_ref()?.path()),
            )),
            SavedIn::Nowhere(error) => {
                Some(format!("This score is not saved: {}", files::cause(error)))
            }
        }
    }
}
