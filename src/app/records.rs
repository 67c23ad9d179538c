//! The record that `--replay` or `--verify` names by its id.

use super::call::Call;
use super::rankings::on_host::log_in;
use crate::config;
use crate::failure::Failure;
use crate::net::protocol::Query;
use crate::play::log::{GameId, GameLog, LogError};
use crate::store::games::GamesFolder;
use crate::store::high_scores::ScoreFiles;
use crate::sys::signals::Signals;
use std::path::Path;

pub enum RecordSource<'a> {
    Files(&'a ScoreFiles),
    Host(&'a mut Call, &'a mut Signals),
}

/// A file of the same name comes first.
pub fn id_in(path: &Path) -> Option<GameId> {
    let text = path.to_str().filter(|_| !path.exists())?;
    text.parse().ok().filter(|id: &GameId| id.to_string().eq_ignore_ascii_case(text))
}

/// Fetches a record's log, and plays it through with `play`. The player's own games count too.
pub fn played<T>(
    id: GameId,
    source: RecordSource,
    play: impl FnOnce(GameLog) -> Result<T, LogError>,
) -> Result<T, Failure> {
    let log = match source {
        RecordSource::Files(scores) => scores.log_of(id),
        RecordSource::Host(call, signals) => log_in(call.ask(Query::Replay(id.0), signals)?, id),
    };
    let log = log.or_else(|| GamesFolder::new(config::state_folder()?).find(id));
    let log = log.ok_or_else(|| {
        Failure::Other(format!("no record with a replay has the id {id}; --scores lists them"))
    })?;
    play(log).map_err(|error| {
        Failure::Other(format!("the record {id} is {error}; --scores lists others"))
    })
}
