//! The results of the player's past games. An index file caches them, so that the logs need not all
//! be played through. A line that is missing or out of date is rebuilt from the game's log.

use super::games::{GamesFolder, delete_log, read_log};
use super::{checksummed_line, files};
use crate::engine::{Micros, Mode, Outcome};
use crate::play::check;
use crate::play::fields::{self, Fields};
use crate::play::ranking::{PastGame, personal_bests};
use crate::play::result::GameResult;
use crate::play::session::Session;
use crate::play::statistics::Statistics;
use std::collections::HashSet;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

/// The number of finished games to keep besides personal bests. Restarts have a second such quota.
pub const GAMES_KEPT: usize = 1000;

/// Returns every game, newest first, and adds to the index any that it lacks.
pub fn list(games: &GamesFolder) -> Vec<PastGame> {
    let mut unlisted: HashSet<String> = games.names().into_iter().collect();
    let marked: HashSet<String> = games.marked().collect();
    // A game that is marked as unfinished may have been continued, even after its end by an undo.
    // So its index line is trusted only if its log has not changed since the line was written.
    let is_current = |game: &PastGame| {
        let is_unchanged = |log: Metadata| log.len() == game.log_bytes && log.mtime() == game.ended;
        (is_finished(game) && !marked.contains(&game.file))
            || games.path(&game.file).metadata().is_ok_and(is_unchanged)
    };
    // The newest line goes first. That also orders games which started in the same second.
    let mut list = checksummed_line::read_file(&index_path(games), parse_line);
    let mut seen = HashSet::new();
    list.reverse();
    list.retain(|game| {
        seen.insert(game.file.clone()) && is_current(game) && unlisted.remove(&game.file)
    });
    let found: Vec<_> = unlisted.into_iter().filter_map(|name| play_through(games, name)).collect();
    for game in found.iter().filter(|game| !is_finished(game)) {
        drop(games.mark_unfinished(&game.file));
    }
    if !found.is_empty() {
        drop(files::append(&index_path(games), &String::from_iter(found.iter().map(line_of))));
    }
    list.splice(..0, found);
    list.sort_by_key(|game| std::cmp::Reverse(game.started));
    list
}

/// Adds a game to the index. Its log must just have been written in full.
pub(crate) fn add(games: &GamesFolder, session: &Session, file: String) -> PastGame {
    let game = describe(games, session, file);
    drop(files::append(&index_path(games), &line_of(&game)));
    game
}

fn describe(games: &GamesFolder, session: &Session, file: String) -> PastGame {
    let ended = games.path(&file).metadata().map_or(session.header().started, |it| it.mtime());
    PastGame::of(session, file, ended)
}

/// Deletes the oldest finished games beyond [`GAMES_KEPT`]. Restarts and the rounds of matches are
/// each counted apart, so that they cannot push out solo games. `list` must come from [`list`].
pub fn prune(games: &GamesFolder, list: &[PastGame]) {
    let bests = personal_bests(list);
    let is_best =
        |game: &PastGame| bests.get(&game.result.table).is_some_and(|it| it.file == game.file);
    let mut ordinary: Vec<_> =
        list.iter().filter(|game| is_finished(game) && !is_best(game)).collect();
    ordinary.sort_by_key(|game| std::cmp::Reverse(game.ended));
    let (restarts, real): (Vec<_>, Vec<_>) =
        ordinary.into_iter().partition(|game| is_restart(&game.result));
    let (rounds, solo): (Vec<_>, Vec<_>) =
        real.into_iter().partition(|game| game.result.table.mode == Mode::Versus);
    let too_old =
        [restarts, rounds, solo].into_iter().flat_map(|games| games.into_iter().skip(GAMES_KEPT));
    let expired: HashSet<&str> = too_old.map(|game| game.file.as_str()).collect();
    if !expired.is_empty() {
        expired.iter().for_each(|name| delete_log(games.path(name)));
        let kept = list.iter().rev().filter(|game| !expired.contains(game.file.as_str()));
        drop(files::replace(&index_path(games), kept.map(line_of).collect::<String>().as_bytes()));
    }
}

/// Returns whether a solo game was given up without being worth keeping, which counts as a restart.
fn is_restart(result: &GameResult) -> bool {
    result.outcome == Some(Outcome::GaveUp)
        && result.table.mode != Mode::Versus
        && !result.is_worth_keeping()
}

fn is_finished(game: &PastGame) -> bool {
    game.result.outcome.is_some()
}

fn index_path(games: &GamesFolder) -> PathBuf {
    games.state_folder().join("history")
}

fn parse_line(mut fields: Fields) -> Option<PastGame> {
    let (file, started) = (fields.parsed("file")?, fields.parsed("started")?);
    let result = GameResult::from_fields(&mut fields)?;
    let log_bytes = fields.parsed("bytes")?;
    let ended = fields.parsed("ended")?;
    let opponent = fields.parsed("opponent");
    // An older line that has no `totals` field is dropped, so its log is played through again.
    let [presses, attack, faults, millis] = fields.counts("totals")?;
    let time = Micros::millis(millis.into());
    let statistics = Statistics { pieces: result.pieces() as u32, presses, attack, faults, time };
    Some(PastGame { file, started, ended, result, log_bytes, opponent, statistics })
}

fn play_through(games: &GamesFolder, file: String) -> Option<PastGame> {
    let session = Session::resume(read_log(&games.path(&file)).ok()?).ok()?;
    check::verify_setup(&session.header().setup, u32::MAX).ok()?;
    Some(describe(games, &session, file))
}

fn line_of(game: &PastGame) -> String {
    let PastGame { file, started, ended, result, log_bytes, opponent, statistics } = game;
    let Statistics { presses, attack, faults, time, .. } = *statistics;
    let totals = fields::join_with_slashes(&[presses, attack, faults, time.as_millis() as u32]);
    let opponent = fields::optional("opponent", opponent.as_deref().map(fields::sanitize));
    let result = result.to_fields();
    checksummed_line::encode(&format!(
        "file={file}\tstarted={started}\t{result}\tbytes={log_bytes}\tended={ended}{opponent}\t\
         totals={totals}"
    ))
}
