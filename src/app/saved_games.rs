//! Finding the games that can be continued, and tidying up after those that cannot.

use super::archive::{Archive, is_worth_saving};
use super::live_game::LiveGame;
use super::moment::Moment;
use super::notices::Notices;
use super::recorder::Recorder;
use super::services::worker::Worker;
use crate::config;
use crate::engine::{Mode, Origin, Setup, WordSize};
use crate::play::check;
use crate::play::log::LogError;
use crate::play::session::{Game, Session};
use crate::store::games::{Games, LoadError};
use crate::store::lease::{Elsewhere, LeaseChange};
use crate::store::log_file::LogFile;
use std::io::ErrorKind;

pub struct SavedGame {
    pub game: LiveGame,
    pub elsewhere: Elsewhere,
}

pub struct Finder<'a> {
    pub archive: &'a Archive,
    pub worker: &'a Worker,
    pub notices: &'a mut Notices,
    pub word_size: WordSize,
    pub moment: Moment,
}

impl Finder<'_> {
    /// The games that `is_wanted`, last played first, and those on another login's screen last.
    pub fn find(&mut self, is_wanted: impl Fn(&Setup) -> bool) -> Vec<SavedGame> {
        let names = self.archive.games.iter().flat_map(Games::unfinished);
        let mut found: Vec<_> = names.filter_map(|name| self.open(name)).collect();
        found.retain(|saved| is_wanted(&saved.game.session.header().setup));
        found.sort_by_key(|saved| saved.elsewhere == Elsewhere::Paused);
        found
    }

    /// None if the game is being played, or cannot be.
    pub fn open(&mut self, name: String) -> Option<SavedGame> {
        let games = self.archive.games.as_ref()?;
        let mut file = match LogFile::open(games.clone(), name.clone()) {
            Ok(file) => file,
            Err(error) => {
                match error.kind() {
                    ErrorKind::NotFound => games.unmark(&name),
                    _ => self.notices.notify(format!(
                        "A saved game cannot be opened: {}",
                        LoadError::from(error)
                    )),
                }
                return None;
            }
        };
        let elsewhere = file.elsewhere();
        file.change_lease(LeaseChange::Inspect).ok()?;
        let session = self
            .play_through(&mut file)
            .map_err(|error| self.deal_with(error, &mut file, elsewhere))
            .ok()?;
        let is_over = cannot_go_on(&session);
        file.change_lease(if is_over { LeaseChange::Play } else { LeaseChange::Shelve }).ok()?;
        let recorder = Recorder::of(self.archive, Some(file), session.log().bytes().len());
        let mut game = LiveGame { session, recorder };
        if is_over {
            game.give_up(self.moment, self.worker);
            return None;
        }
        Some(SavedGame { game, elsewhere })
    }

    fn play_through(&mut self, file: &mut LogFile) -> Result<Session, LoadError> {
        let log = file.load()?;
        // A distant host's day can be ahead of ours, so the day is checked only on entering a table.
        check::setup(&log.header.setup, u32::MAX)?;
        if let Some(damage) = &log.damage {
            let name = file.name();
            self.notices.notify(format!(
                "The saved game {name} is {damage}.\nIt goes on from before that."
            ));
        }
        Ok(Session::resume(log, self.word_size)?)
    }

    fn deal_with(&mut self, error: LoadError, file: &mut LogFile, elsewhere: Elsewhere) {
        let is_empty = file.path().metadata().is_ok_and(|it| it.len() == 0);
        match error {
            // Whoever has it open is still trying to write it.
            _ if is_empty && elsewhere != Elsewhere::Closed => {}
            // Not even its setup was written, so there is nothing to lose.
            _ if is_empty => file.delete(),
            LoadError::Unreadable(_) | LoadError::Log(LogError::Newer(_)) => {
                self.notices
                    .notify(format!("The saved game {} cannot be opened: {error}", file.name()));
            }
            LoadError::Log(_) => {
                let copy = config::abbreviated(&file.damaged_path());
                self.notices.notify(format!("A saved game is {error}.\nIt is put aside as {copy}"));
                file.set_aside();
            }
        }
    }
}

/// Whether it ended before it could be settled, is a round whose opponent is long gone, or is empty.
fn cannot_go_on(session: &Session) -> bool {
    let setup = &session.header().setup;
    !is_worth_saving(&session.result())
        || session.engine().outcome().is_some()
        || (setup.mode == Mode::Versus && setup.origin != Origin::Arranged)
}
