//! Finds the log that `--replay`, `--verify` or `--export` names, by its path or by its game's id.

use crate::config;
use crate::failure::Failure;
use crate::play::log::{GameId, GameLog, LogError};
use crate::play::replay::{OpponentReplay, Replay, ReplayWithOpponents};
use crate::play::versus::MAX_SEATS;
use crate::store::games::{GamesFolder, LoadError, opponent_log, read_log};
use std::path::Path;

/// Reads an argument as a game's id, unless a file has that name.
pub(crate) fn id_in(path: &Path) -> Option<GameId> {
    let text = path.to_str().filter(|_| !path.exists())?;
    text.parse().ok().filter(|id: &GameId| id.to_string().eq_ignore_ascii_case(text))
}

/// Plays the game with this id through with `play`. `from_tables` is its log, if a score table has
/// that. Otherwise the log is looked for among the player's own games.
pub(crate) fn play_record<T>(
    id: GameId,
    from_tables: Option<GameLog>,
    play: impl FnOnce(GameLog) -> Result<T, LogError>,
) -> Result<T, Failure> {
    let log = from_tables.or_else(|| GamesFolder::new(config::state_folder()?).find(id));
    let missing = || format!("no record with a replay has the id {id}; --scores lists them");
    let unplayable = |error| format!("the record {id} is {error}; --scores lists others");
    log.ok_or_else(missing).and_then(|log| play(log).map_err(unplayable)).map_err(Failure::Other)
}

/// Reads a log from a file, and plays it through with `play`.
pub(crate) fn play_file<T>(
    path: &Path,
    play: impl FnOnce(GameLog) -> Result<T, LogError>,
) -> Result<T, Failure> {
    read_log(path).and_then(|log| play(log).map_err(LoadError::Log)).map_err(|error| {
        Failure::Other(format!("{}: {error}; --history lists your game logs", path.display()))
    })
}

/// Opens a log for watching. A round of a match comes with the other boards that were kept.
pub(crate) fn replay_of_file(path: &Path) -> Result<ReplayWithOpponents, Failure> {
    let ours = play_file(path, Replay::new)?;
    let opponent = |(index, name): (usize, &str)| {
        let replay = play_file(&opponent_log(path, index), Replay::new).ok()?;
        (replay.header().setup == ours.header().setup)
            .then(|| OpponentReplay { name: name.into(), replay })
    };
    let others =
        ours.header().opponents().take(MAX_SEATS - 1).enumerate().filter_map(opponent).collect();
    Ok(ReplayWithOpponents { ours, others })
}
