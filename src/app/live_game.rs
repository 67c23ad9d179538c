//! A solo game that is not over, and whose it is when one account has several logins.

use super::context::Context;
use super::recorder::Recorder;
use crate::config;
use crate::engine::{Input, Micros, Mode, Origin, Setup};
use crate::play::log::LogError;
use crate::play::session::{Game, Session};
use crate::store::games::{LoadError, LogFile};
use std::io::ErrorKind;

pub struct LiveGame {
    pub session: Session,
    pub recorder: Recorder,
    is_claimed: bool,
}

/// A game that can be continued.
pub struct Saved {
    pub game: LiveGame,
    /// It is paused on the screen of another login, perhaps one whose connection has died.
    pub is_open_elsewhere: bool,
}

/// Another login has the game, or has finished it.
pub struct Taken;

impl LiveGame {
    pub fn new(context: &mut Context, setup: Setup) -> Self {
        Self::of(Session::new(context.new_header(setup), context.word_size()))
    }

    pub fn of(session: Session) -> Self {
        Self { session, recorder: Recorder::default(), is_claimed: true }
    }

    pub fn save(&mut self, context: &mut Context) {
        if self.is_claimed {
            self.recorder.save(context, &self.session);
        }
    }

    /// Saves the game up to this moment, and lets another login take it over.
    pub fn park(&mut self, context: &mut Context) {
        self.session.seal();
        self.save(context);
        context.last_result = Some(self.session.result());
        self.recorder.file.iter().for_each(LogFile::release);
        self.is_claimed = false;
    }

    /// Takes the game back, as it now stands if another login has played on.
    pub fn claim(&mut self, context: &Context) -> Result<(), Taken> {
        if let Some(file) = self.recorder.file.as_mut().filter(|_| !self.is_claimed) {
            if !file.claim() {
                return Err(Taken);
            }
            if file.has_moved_on() {
                let session =
                    file.load().ok().and_then(|log| Session::resume(log, context.word_size()).ok());
                self.session = session.filter(|it| it.engine().outcome().is_none()).ok_or(Taken)?;
            }
        }
        self.is_claimed = true;
        Ok(())
    }

    /// Ends the game where it stands, unless another login has made it its own.
    pub fn give_up(mut self, context: &mut Context) {
        let is_ours = |file: &LogFile| file.claim() && !file.has_moved_on();
        if self.is_claimed || self.recorder.file.as_ref().is_none_or(is_ours) {
            self.session.tick(Micros::ZERO, Some(Input::GiveUp));
            self.recorder.settle(context, &self.session);
        }
    }
}

/// The last played of the unfinished games that `is_wanted`, preferring one that no login has open.
pub fn find_saved(
    context: &mut Context,
    is_wanted: impl Fn(&Context, &Setup) -> bool,
) -> Option<Saved> {
    let games = context.games.clone()?;
    let mut open_elsewhere = None;
    for name in games.unfinished() {
        let file = match games.open(&name) {
            Ok(file) => file,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                games.unmark(&name);
                continue;
            }
            Err(error) => {
                context
                    .notify(format!("A saved game cannot be opened: {}", LoadError::from(error)));
                continue;
            }
        };
        let is_open_elsewhere = file.is_open_elsewhere();
        let game = if file.claim_at_once() { revive(context, file, &is_wanted) } else { None };
        match game.map(|game| Saved { game, is_open_elsewhere }) {
            Some(saved) if !is_open_elsewhere => return Some(saved),
            saved => open_elsewhere = open_elsewhere.or(saved),
        }
    }
    open_elsewhere
}

/// Loads a claimed log. One that turns out to be over, or cannot go on alone, is settled.
fn revive(
    context: &mut Context,
    mut file: LogFile,
    is_wanted: impl Fn(&Context, &Setup) -> bool,
) -> Option<LiveGame> {
    let (name, copy) = (file.name().to_owned(), file.damaged_path());
    let loaded = file.load().and_then(|log| {
        if let Some(damage) = log.damage {
            context.notify(format!(
                "The saved game {name} is {damage}.\nIt goes on from before that."
            ));
        }
        let setup = &log.header.setup;
        let is_round = setup.mode == Mode::Versus && setup.origin != Origin::Arranged;
        let session = (is_round || is_wanted(context, setup))
            .then(|| Session::resume(log, context.word_size()));
        Ok(session.transpose()?.map(|session| (session, is_round)))
    });
    match loaded {
        Ok(Some((session, is_round))) if is_round || session.engine().outcome().is_some() => {
            LiveGame { session, recorder: Recorder::of(file), is_claimed: true }.give_up(context);
            context.last_result = None;
        }
        Ok(Some((session, _))) => {
            file.abandon();
            return Some(LiveGame { session, recorder: Recorder::of(file), is_claimed: false });
        }
        Ok(None) => {}
        // Not even its setup was written, so there is nothing to lose.
        Err(_) if file.is_empty() => file.delete(),
        Err(error @ (LoadError::Unreadable(_) | LoadError::Log(LogError::NewerVersion(_)))) => {
            context.notify(format!("The saved game {name} cannot be opened: {error}"));
        }
        Err(error) => {
            context.notify(format!(
                "A saved game is {error}.\nIt is put aside as {}",
                config::abbreviated(&copy)
            ));
            file.set_aside();
        }
    }
    None
}
