//! A solo game together with its file, and opening one that was saved earlier.

use super::log_writer::LogWriter;
use super::{Records, is_worth_saving};
use crate::config;
use crate::engine::{Game, Input, Micros, Mode, SeedOrigin, Setup};
use crate::play::check;
use crate::play::log::LogError;
use crate::play::session::Session;
use crate::store::games::LoadError;
use crate::store::held_seats;
use crate::store::lease::{LeaseChange, UseByOtherLogins};
use crate::store::log_file::{LogFile, TakenByOtherLogin};
use crate::worker::PlayerNotice;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;

#[derive(Clone)]
pub(crate) struct OpenGame {
    pub(crate) session: Session,
    pub(crate) writer: LogWriter,
}

impl OpenGame {
    pub(crate) fn new(session: Session, records: &Records) -> Self {
        Self { writer: LogWriter::new(records, session.header()), session }
    }

    /// Opens the saved game with this name, or returns None if it cannot be continued. A game that
    /// turns out to have ended is entered in the tables.
    pub(crate) fn resume(name: &str, records: &Records) -> Option<Self> {
        let mut game =
            Self::load(name, records, |text| records.worker.notify(PlayerNotice::UntilKey(text)))?;
        if is_over(&game.session) {
            game.give_up();
            return None;
        }
        Some(game)
    }

    /// Opens a saved game and plays its log through. Returns None if another login is playing it,
    /// if its log cannot be read, or if it is a round of a match that may still be rejoined.
    /// `tell` receives any message for the player.
    pub(super) fn load(name: &str, records: &Records, tell: impl Fn(String)) -> Option<Self> {
        let games = records.games.as_ref()?;
        let opened =
            LogFile::open(games.clone(), name.into()).map_err(|error| match error.kind() {
                ErrorKind::NotFound => games.unmark(name),
                _ => tell(format!("A saved game cannot be opened: {}", LoadError::from(error))),
            });
        let mut file = opened.ok()?;
        let other_logins = file.other_logins();
        file.change_lease(LeaseChange::Inspect).ok()?;
        let played_at = file.path().metadata().ok().map(|it| it.mtime());
        let played = play_through(&mut file, &tell);
        let session =
            played.map_err(|error| tidy_up(error, &mut file, other_logins).map(tell)).ok()?;
        if is_round_of_match(&session.header().setup)
            && held_seats::has_round(games, session.header().id)
        {
            return None;
        }
        // Only the login that may play a game may record its result.
        let is_over = is_over(&session);
        file.change_lease(if is_over { LeaseChange::Play } else { LeaseChange::Close }).ok()?;
        let mut writer = LogWriter::of_file(records, Some(file), session.log().bytes().len());
        writer.ended_at = played_at.filter(|_| is_over);
        Some(Self { session, writer })
    }

    /// Saves the game up to this moment, and lets another login take it over.
    pub(crate) fn pause(&mut self) {
        self.session.seal();
        self.writer.flush(&self.session);
        self.writer.change_lease(LeaseChange::Pause);
    }

    /// Takes the right to play the game again, and catches up if another login has played on.
    pub(crate) fn claim(&mut self) -> Result<(), TakenByOtherLogin> {
        if let Some(log) = self.writer.claim()? {
            let session = Session::resume(log).ok().filter(|it| it.engine().outcome().is_none());
            self.session = session.ok_or(TakenByOtherLogin)?;
        }
        Ok(())
    }

    /// Takes back the last piece. Returns false if the game does not allow that.
    pub(crate) fn undo(&mut self) -> bool {
        self.session.undo().map(|length| self.writer.cut_to(length)).is_some()
    }

    /// Ends the game where it stands. This login must have the right to play it.
    pub(crate) fn give_up(&mut self) {
        self.session.tick(Micros::ZERO, Some(Input::GiveUp));
        self.writer.finish_with_notice(&self.session);
    }

    /// Gives up a paused game, unless another login has it open or has played on.
    pub(crate) fn give_up_paused(&mut self) {
        if self.writer.claim_alone().is_ok() {
            self.give_up();
        }
    }
}

/// Whether a saved game cannot be continued.
pub(super) fn is_over(session: &Session) -> bool {
    !is_worth_saving(&session.result())
        || session.engine().outcome().is_some()
        || is_round_of_match(&session.header().setup)
}

/// A saved round of a match cannot be continued, because its opponents are not there.
pub(super) fn is_round_of_match(setup: &Setup) -> bool {
    setup.mode == Mode::Versus && setup.origin != SeedOrigin::Arranged
}

fn play_through(file: &mut LogFile, tell: impl Fn(String)) -> Result<Session, LoadError> {
    let (log, name) = (file.load()?, file.name());
    // A remote host's day can be ahead of ours, so a daily's date is checked only on entering a
    // table.
    check::verify_setup(&log.header.setup, u32::MAX)?;
    if let Some(damage) = &log.damage {
        tell(format!("The saved game {name} is {damage}.\nIt goes on from before that."));
    }
    Ok(Session::resume(log)?)
}

/// Deletes an empty log, and renames a damaged one. Returns a message for the player, if one is
/// needed.
fn tidy_up(error: LoadError, file: &mut LogFile, other_logins: UseByOtherLogins) -> Option<String> {
    if file.path().metadata().is_ok_and(|it| it.len() == 0) {
        // An empty log holds nothing to lose, unless another login is still trying to write it.
        if other_logins == UseByOtherLogins::Closed {
            file.delete();
        }
        return None;
    }
    if let LoadError::Unreadable(_) | LoadError::Log(LogError::Newer(_)) = error {
        return Some(format!("The saved game {} cannot be opened: {error}", file.name()));
    }
    let copy = config::display_path(&file.damaged_path());
    file.set_aside();
    Some(format!("A saved game is {error}.\nIt is put aside as {copy}"))
}
