//! The player's matches won and lost against each opponent. It outlasts the logs of their rounds.

use super::games::GamesFolder;
use super::{checksummed_line, files};
use crate::play::fields::{self, Fields};
use crate::play::versus::{Tally, Verdict};
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::PathBuf;

/// Room for a million matches.
const MAX_BYTES: u64 = 64 << 20;

fn path(games: &GamesFolder) -> PathBuf {
    games.state_folder().join("matches")
}

pub fn add(games: &GamesFolder, opponent: &str, outcome: Verdict) -> io::Result<()> {
    let line = format!("opponent={}\twon={}", fields::value(opponent), outcome == Verdict::Won);
    files::append(&path(games), &checksummed_line::encode(&line))
}

pub fn tallies(games: &GamesFolder) -> BTreeMap<String, Tally> {
    let read = File::open(path(games)).and_then(|it| files::read_at_most(&it, MAX_BYTES));
    let mut tallies = BTreeMap::<String, Tally>::new();
    let mut count = |mut fields: Fields| {
        let (opponent, has_won) = (fields.parsed("opponent")?, fields.parsed("won")?);
        let tally = tallies.entry(opponent).or_default();
        *if has_won { &mut tally.ours } else { &mut tally.theirs } += 1;
        Some(())
    };
    let text = files::decode(&read.unwrap_or_default());
    text.lines().filter_map(checksummed_line::decode).for_each(|fields| _ = count(fields));
    tallies
}
