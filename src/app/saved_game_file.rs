//! Opening one saved game, and tidying up if it cannot be continued. It works on any thread.

use super::archive::{Archive, is_worth_saving};
use super::live_game::LiveGame;
use super::recorder::Recorder;
use crate::config;
use crate::engine::{Game, Mode, SeedOrigin, Setup};
use crate::play::check;
use crate::play::log::LogError;
use crate::play::session::Session;
use crate::store::games::LoadError;
use crate::store::lease::{LeaseChange, OtherLogins};
use crate::store::log_file::LogFile;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;

pub enum Opened {
    Unfinished(LiveGame),
    /// The game cannot be continued. This login holds its lease, and so may record its result.
    Over(LiveGame),
}

/// Opens a saved game and plays its log through. Returns None if another login is playing it, or if its
/// log cannot be read. Any message for the player is put in `notice`.
pub fn open(archive: &Archive, name: &str, notice: &mut Option<String>) -> Option<Opened> {
    let games = archive.games.as_ref()?;
    let mut file = match LogFile::open(games.clone(), name.into()) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            games.unmark(name);
            return None;
        }
        Err(error) => {
            *notice = Some(format!("A saved game cannot be opened: {}", LoadError::from(error)));
            return None;
        }
    };
    let other_logins = file.other_logins();
    file.change_lease(LeaseChange::Inspect).ok()?;
    let played_at = file.path().metadata().ok().map(|it| it.mtime());
    let session = match play_through(&mut file, notice) {
        Ok(session) => session,
        Err(error) => {
            *notice = deal_with(error, &mut file, other_logins);
            return None;
        }
    };
    let is_over = !is_worth_saving(&session.result())
        || session.engine().outcome().is_some()
        || is_round_of_match(&session.header().setup);
    file.change_lease(if is_over { LeaseChange::Play } else { LeaseChange::Close }).ok()?;
    let mut recorder = Recorder::of(archive, Some(file), session.log().bytes().len());
    recorder.ended_at = played_at.filter(|_| is_over);
    let game = LiveGame { session, recorder };
    Some(if is_over { Opened::Over(game) } else { Opened::Unfinished(game) })
}

/// A saved round of a match cannot be continued, because its opponent is long gone.
pub fn is_round_of_match(setup: &Setup) -> bool {
    setup.mode == Mode::Versus && setup.origin != SeedOrigin::Arranged
}

fn play_through(file: &mut LogFile, notice: &mut Option<String>) -> Result<Session, LoadError> {
    let log = file.load()?;
    // A distant host's day can be ahead of ours, so the day is checked only on entering a table.
    check::setup(&log.header.setup, u32::MAX)?;
    if let Some(damage) = &log.damage {
        let name = file.name();
        *notice = Some(format!("The saved game {name} is {damage}.\nIt goes on from before that."));
    }
    Ok(Session::resume(log)?)
}

/// Deletes an empty log and puts a damaged one aside. Returns a message for the player, if one is due.
fn deal_with(error: LoadError, file: &mut LogFile, other_logins: OtherLogins) -> Option<String> {
    let is_empty = file.path().metadata().is_ok_and(|it| it.len() == 0);
    match error {
        // Whoever has it open is still trying to write it.
        _ if is_empty && other_logins != OtherLogins::Closed => None,
        // Not even its setup was written, so there is nothing to lose.
        _ if is_empty => {
            file.delete();
            None
        }
        LoadError::Unreadable(_) | LoadError::Log(LogError::Newer(_)) => {
            Some(format!("The saved game {} cannot be opened: {error}", file.name()))
        }
        LoadError::Log(_) => {
            let copy = config::abbreviated(&file.damaged_path());
            file.set_aside();
            Some(format!("A saved game is {error}.\nIt is put aside as {copy}"))
        }
    }
}
