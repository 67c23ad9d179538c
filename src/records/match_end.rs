//! Records how a match ended, whether the player saw that or learns of it in a later run. This
//! reads and writes files, so the game calls it on the worker.

use crate::config;
use crate::engine::{Game, Input, Micros};
use crate::net::host::HostName;
use crate::play::session::Session;
use crate::play::versus::{EndedMatch, Ticket};
use crate::store::games::{GamesFolder, read_log};
use crate::store::lease::LeaseChange;
use crate::store::log_file::LogFile;
use crate::store::{held_seats, history, match_tallies};
use crate::sys::hub_files::Lobby;
use crate::sys::users;

/// Returns a name for where rooms are, so that a seat is looked for only on the host that has it.
pub(crate) fn place_of(host: Option<&HostName>) -> String {
    let here = || {
        let machine = users::host_name();
        format!("{machine} {}", config::lobby_name())
    };
    host.map_or_else(here, |host| host.to_string())
}

/// Adds the result to the tallies, and ends any log of the match that was cut short. Returns
/// whether the result is now stored.
pub(crate) fn record(games: &GamesFolder, ticket: Ticket, ended: &EndedMatch) -> bool {
    games.marked().for_each(|name| _ = end_round(games, name, ticket, ended));
    let is_stored =
        ended.result.as_ref().is_none_or(|it| match_tallies::add(games, ticket, it).is_ok());
    if is_stored {
        held_seats::remove(games, ticket);
    }
    is_stored
}

/// Records the matches on this machine that have ended since the player dropped out of them.
pub(crate) fn record_missed_here(games: &GamesFolder) {
    for seat in held_seats::list(games, &place_of(None)) {
        let ended =
            Lobby::from_environment().folder(seat.room).read_results().end_of(seat.ticket.match_id);
        ended.inspect(|ended| _ = record(games, seat.ticket, ended));
    }
}

/// Ends an unfinished log as the referee ended its round. A round that was never decided is deleted.
fn end_round(games: &GamesFolder, name: String, ticket: Ticket, ended: &EndedMatch) -> Option<()> {
    let round = ticket.round_of(read_log(&games.path(&name)).ok()?.header.id)?;
    let mut file = LogFile::open(games.clone(), name.clone()).ok()?;
    file.change_lease(LeaseChange::Play).ok()?;
    let Some(&winner) = ended.result.as_ref().and_then(|it| it.round_winners.get(round)) else {
        file.delete();
        return None;
    };
    let mut session = Session::resume(file.load().ok()?).ok()?;
    let saved = session.log().bytes().len();
    session.tick(
        Micros::ZERO,
        Some(if winner == Some(ticket.seat) { Input::Win } else { Input::GiveUp }),
    );
    file.append(&session.log().bytes()[saved..]).ok()?;
    history::add(games, &session, name);
    file.finish();
    Some(())
}
