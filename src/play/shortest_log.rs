//! A log with nothing in it but its game, for a file that other players share.

use super::log::{GameLog, Header};
use super::session::Session;

/// The log as the game would have written it without a pause: its setup, its moves and one record for
/// each lock. The log must be of a finished solo game, and have passed [`verify`](super::check::verify).
pub fn of(log: &GameLog) -> GameLog {
    let mut session = Session::new(Header { opponent: None, ..log.header.clone() });
    log.records().for_each(|record| _ = session.play(record.at, record.entry));
    session.log().clone()
}
