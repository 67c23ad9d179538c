//! The queue of scores that have not yet reached the shared score file or the remote host.
//!
//! Each score is a file in `waiting/`, named for its destination and its game. The file holds a
//! score line and then the game's log. The score is checked against the log when it is delivered.

use super::files;
use super::games::GamesFolder;
use super::high_scores::{line_of, parse_score};
use crate::play::log::{self, GameId, GameLog};
use crate::play::ranking::HighScore;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

pub(crate) struct WaitingScore {
    pub(crate) score: HighScore,
    pub(crate) log: GameLog,
}

#[derive(Clone, Debug)]
pub(crate) struct ScoreQueue {
    folder: PathBuf,
    /// The start of the file names for this destination.
    prefix: String,
}

impl ScoreQueue {
    /// `destination` is the path of the score file, or the name of the host, that the scores are
    /// for.
    pub(crate) fn new(games: &GamesFolder, destination: &[u8]) -> Self {
        Self {
            folder: games.state_folder().join("waiting"),
            prefix: files::short_name(destination) + "-",
        }
    }

    fn path(&self, id: GameId) -> PathBuf {
        self.folder.join(format!("{}{id}", self.prefix))
    }

    /// Adds a score to the queue. If the game is there already it is replaced, which can change its
    /// initials.
    pub(crate) fn put(&self, score: &HighScore, log: &GameLog) -> io::Result<()> {
        let bytes = [line_of(score).as_bytes(), log.bytes()].concat();
        files::replace(&self.path(score.result.id), &bytes)
    }

    pub(crate) fn remove(&self, id: GameId) {
        drop(fs::remove_file(self.path(id)));
    }

    fn names(&self) -> impl Iterator<Item = String> + use<> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter_map(|it| it.file_name().into_string().ok())
    }

    pub(crate) fn ids(&self) -> Vec<GameId> {
        self.names().filter_map(|name| name.strip_prefix(&self.prefix)?.parse().ok()).collect()
    }

    /// Whether the game is queued for any destination, and not only for this one.
    pub(crate) fn has_anywhere(&self, id: GameId) -> bool {
        self.names().any(|name| name.ends_with(&id.to_string()))
    }

    /// Reads each score that waits for this destination, and skips any that is damaged.
    pub(crate) fn all(&self) -> impl Iterator<Item = WaitingScore> {
        self.ids().into_iter().filter_map(|id| self.get(id))
    }

    fn get(&self, id: GameId) -> Option<WaitingScore> {
        let limit = log::MAX_BYTES + files::MAX_TEXT_BYTES;
        let mut line = files::read_at_most(&File::open(self.path(id)).ok()?, limit).ok()?;
        let log = line.split_off(line.iter().position(|&byte| byte == b'\n')? + 1);
        let score = parse_score(str::from_utf8(&line).ok()?)?;
        Some(WaitingScore { score, log: GameLog::decode_undamaged(log).ok()? })
    }
}
