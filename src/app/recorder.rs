//! Keeping a game's log on disk, and all that follows once the game is over.

use super::context::Context;
use super::local_time;
use crate::config;
use crate::engine::Mode;
use crate::play::ranking::{HighScore, PastGame, personal_bests};
use crate::play::result::GameResult;
use crate::play::session::Session;
use crate::store::games::LogFile;
use crate::store::high_scores::{Recorded, Whereabouts};
use crate::store::{files, history};
use crate::sys::users;
use crate::ui::screens::result::Initials;
use std::io;

#[derive(Default)]
pub struct Recorder {
    /// None until the first save, or for good if none can be made.
    pub file: Option<LogFile>,
    /// The length of the log at the last attempt, so that a failure is retried only at a lock.
    tried: usize,
}

/// What came of a finished game.
pub struct Settlement {
    /// For a game that can be ranked.
    pub entry: Option<Entry>,
    pub is_personal_best: bool,
}

pub struct Entry {
    pub score: HighScore,
    pub recorded: Recorded,
}

impl Recorder {
    pub fn of(file: LogFile) -> Self {
        Self { file: Some(file), tried: 0 }
    }

    /// Writes what is new. A failure costs one message in a run, and the game goes on.
    pub fn save(&mut self, context: &mut Context, session: &Session) {
        let length = session.log_bytes().len();
        if std::mem::replace(&mut self.tried, length) == length {
            return;
        }
        if let Err(error) = self.try_to_save(context, session)
            && !std::mem::replace(&mut context.has_failed_to_save, true)
        {
            let place = context
                .games
                .as_ref()
                .map(|it| format!(" in {}", config::abbreviated(it.state_folder())));
            let (place, cause) = (place.unwrap_or_default(), files::cause(&error));
            context.warn(format!("Games cannot be saved{place}: {cause}"));
        }
    }

    fn try_to_save(&mut self, context: &Context, session: &Session) -> io::Result<()> {
        let games = context.games.as_ref().ok_or_else(files::no_home)?;
        let file = match self.file.take() {
            Some(file) => file,
            None => games.create(session.header())?,
        };
        self.file.insert(file).save(session.log_bytes())
    }

    /// Enters a finished game in the tables and the history. Its log stays marked as unfinished
    /// until both are done, so that after a crash the next start does them, and only once.
    pub fn settle(mut self, context: &mut Context, session: &Session) -> Settlement {
        let result = session.result();
        context.last_result = Some(result.clone());
        if result.pieces() == 0 && result.table.mode != Mode::Versus {
            self.file.into_iter().for_each(LogFile::delete);
            return Settlement { entry: None, is_personal_best: false };
        }
        self.save(context, session);
        let entry = result.merit().map(|_| enter(context, &result));
        let mut is_personal_best = false;
        if let (Some(file), Some(games)) = (self.file, &context.games) {
            let game =
                PastGame { result, started: session.header().started, file: file.name().into() };
            history::add(games, &game);
            let list = history::list(games);
            is_personal_best = personal_bests(&list).get(&game.result.table) == Some(&&game);
            history::prune(games, &list);
            if !entry
                .as_ref()
                .is_some_and(|it| matches!(it.recorded.whereabouts, Whereabouts::Nowhere(_)))
            {
                file.finish();
            }
        }
        Settlement { entry, is_personal_best }
    }
}

/// The score is saved at once under suggested initials, so that nothing can lose it in the dialog.
fn enter(context: &Context, result: &GameResult) -> Entry {
    let login = users::own_name();
    let last_used = context.scores.initials_of(&login);
    let score = HighScore {
        initials: Initials::suggesting(last_used.as_ref().unwrap_or(&login)).text().into(),
        result: result.clone(),
        when: local_time(context.unix_time),
        login,
    };
    Entry { recorded: context.scores.record(&score), score }
}

impl Entry {
    /// What the player should know, if the score did not go where it should.
    pub fn warning(&self, context: &Context) -> Option<String> {
        match &self.recorded.whereabouts {
            Whereabouts::AsUsual => None,
            Whereabouts::OwnFile(error) => Some(format!(
                "The shared score file cannot be written ({}), so this is saved in your own file, {}",
                files::cause(error),
                config::abbreviated(context.scores.own.as_ref()?.path()),
            )),
            Whereabouts::Nowhere(error) => {
                Some(format!("This score is not saved: {}", files::cause(error)))
            }
        }
    }
}
