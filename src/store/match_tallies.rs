//! Counts the player's wins and losses against each opponent, in a file that outlasts old logs.

use super::games::GamesFolder;
use super::{checksummed_line, files};
use crate::play::fields::{self, Fields};
use crate::play::versus::{Tally, Verdict};
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

fn path(games: &GamesFolder) -> PathBuf {
    games.state_folder().join("matches")
}

pub(crate) fn add(games: &GamesFolder, opponent: &str, outcome: Verdict) -> io::Result<()> {
    let line = format!("opponent={}\twon={}", fields::sanitize(opponent), outcome == Verdict::Won);
    files::append(&path(games), &checksummed_line::encode(&line))
}

pub fn tallies(games: &GamesFolder) -> BTreeMap<String, Tally> {
    let parse = |mut fields: Fields| Some((fields.parsed("opponent")?, fields.parsed("won")?));
    let mut tallies = BTreeMap::<String, Tally>::new();
    for (opponent, has_won) in checksummed_line::read_file(&path(games), parse) {
        let tally = tallies.entry(opponent).or_default();
        if has_won { tally.ours += 1 } else { tally.theirs += 1 }
    }
    tallies
}
