//! Counts the player's wins and losses against each opponent, in a file that outlasts old logs.

use super::games::GamesFolder;
use super::{checksummed_line, files};
use crate::play::fields::{self, Fields};
use crate::play::versus::{MatchResult, Tally, Ticket};
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::PathBuf;

struct TallyLine {
    opponent: String,
    has_won: bool,
    /// The match and the two seats. Two logins can both record one match, which must count once.
    id: Option<String>,
}

fn path(games: &GamesFolder) -> PathBuf {
    games.state_folder().join("matches")
}

/// Adds a win against each opponent who placed lower, and a loss against each who placed higher.
pub fn add(games: &GamesFolder, ticket: Ticket, result: &MatchResult) -> io::Result<()> {
    let decided = result.comparisons(ticket.seat).into_iter().filter(|(_, order)| order.is_ne());
    let lines = decided.map(|(other, order)| {
        let (opponent, won) =
            (fields::sanitize(&result.placings[other.index()].name), order == Ordering::Greater);
        let id = format!("{:016x}/{}/{}", ticket.match_id.0, ticket.seat.0, other.0);
        checksummed_line::encode(&format!("opponent={opponent}\twon={won}\tid={id}"))
    });
    let lines: String = lines.collect();
    if lines.is_empty() { Ok(()) } else { files::append(&path(games), &lines) }
}

pub fn tallies(games: &GamesFolder) -> BTreeMap<String, Tally> {
    let parse = |mut fields: Fields| {
        let (opponent, has_won) = (fields.parsed("opponent")?, fields.parsed("won")?);
        Some(TallyLine { opponent, has_won, id: fields.parsed("id") })
    };
    let (mut tallies, mut seen) = (BTreeMap::<String, Tally>::new(), HashSet::new());
    for TallyLine { opponent, has_won, id } in checksummed_line::read_file(&path(games), parse) {
        if id.is_none_or(|id| seen.insert(id)) {
            let tally = tallies.entry(opponent).or_default();
            if has_won { tally.ours += 1 } else { tally.theirs += 1 }
        }
    }
    tallies
}
