//! Scores that have yet to reach the table that they were played for.
//!
//! Each is a file in `waiting/`: a line as in a score file, and then the game's log, which is what
//! the table believes. The file's name says which table, and which game.

use super::files;
use super::games::GamesFolder;
use super::high_scores::{line_of, score_in};
use crate::play::log::{self, GameId, GameLog};
use crate::play::ranking::HighScore;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

pub struct WaitingScore {
    pub score: HighScore,
    pub log: GameLog,
}

#[derive(Clone, Debug)]
pub struct ScoreQueue {
    folder: PathBuf,
    /// How the names of this destination's files begin.
    prefix: String,
}

impl ScoreQueue {
    /// `destination` names a score file or a host.
    pub fn new(games: &GamesFolder, destination: &[u8]) -> Self {
        Self {
            folder: games.state_folder().join("waiting"),
            prefix: format!("{:08x}-", crc32fast::hash(destination)),
        }
    }

    fn path(&self, id: GameId) -> PathBuf {
        self.folder.join(format!("{}{id}", self.prefix))
    }

    /// A score that is waiting already is replaced, which can change its initials.
    pub fn put(&self, score: &HighScore, log: &GameLog) -> io::Result<()> {
        files::replace(
            &self.path(score.result.id),
            &[line_of(score).as_bytes(), log.bytes()].concat(),
        )
    }

    pub fn remove(&self, id: GameId) {
        drop(fs::remove_file(self.path(id)));
    }

    fn names(&self) -> impl Iterator<Item = String> + use<> {
        fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|it| it.file_name().into_string().ok())
    }

    pub fn ids(&self) -> Vec<GameId> {
        self.names().filter_map(|name| name.strip_prefix(&self.prefix)?.parse().ok()).collect()
    }

    /// Whether the game waits for this destination or any other.
    pub fn has_anywhere(&self, id: GameId) -> bool {
        self.names().any(|name| name.ends_with(&id.to_string()))
    }

    /// Reads each score that waits for this destination, and skips any that is damaged.
    pub fn all(&self) -> impl Iterator<Item = WaitingScore> {
        self.ids().into_iter().filter_map(|id| self.get(id))
    }

    fn get(&self, id: GameId) -> Option<WaitingScore> {
        let limit = log::MAX_BYTES + files::MAX_TEXT_BYTES;
        let mut line = files::read_at_most(&File::open(self.path(id)).ok()?, limit).ok()?;
        let log = line.split_off(line.iter().position(|&byte| byte == b'\n')? + 1);
        let score = score_in(str::from_utf8(&line).ok()?)?;
        Some(WaitingScore { score, log: GameLog::decode(log).and_then(GameLog::whole).ok()? })
    }
}
