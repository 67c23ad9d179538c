//! Formats the text that the `--scores`, `--standings` and `--history` options print.

use super::screens::history::{chart, recent};
use super::standings_text::{Figure, figures, in_columns};
use crate::engine::{Micros, Piece};
use crate::play::fields::join_with_slashes;
use crate::play::local_time::LocalTime;
use crate::play::log::GameId;
use crate::play::ranking::{HighScore, PastGame, ScoreTables, personal_bests};
use crate::play::result::{FormattedTime, TableId};
use crate::play::standings::{Merit, Standing, StandingsPage};
use crate::play::versus::Tally;
use crate::text::printable;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

/// The width of the column of piece counts, which has room for up to 99 of each piece.
const PIECES_COLUMNS: usize = 27;

/// Prints the high-score tables. `hidden` maps each table that should be left out to the only
/// login in it, and those tables are only counted.
pub(crate) fn scores(
    out: &mut impl Write,
    tables: &ScoreTables,
    hidden: &BTreeMap<TableId, &str>,
) -> io::Result<()> {
    if tables.tables().next().is_none() {
        return writeln!(out, "No scores yet.");
    }
    for table in tables.tables().filter(|table| !hidden.contains_key(table)) {
        writeln!(out, "\n{table}")?;
        writeln!(
            out,
            "  #  name     score  level  lines  1/2/3/4          time  date                 login     {:<PIECES_COLUMNS$}  start  id",
            "pieces"
        )?;
        for (score, place) in tables.rows(table).iter().zip(1..) {
            writeln!(out, "{}", printable(&score_row(score, place)))?;
        }
    }
    let mut counts = BTreeMap::<&str, usize>::new();
    hidden.values().for_each(|login| *counts.entry(login).or_default() += 1);
    for (login, count) in counts {
        let tables = format!("{count} more table(s), on other board sizes");
        writeln!(out, "\n{} alone is in {tables}; --scores all prints them", printable(login))?;
    }
    Ok(())
}

fn score_row(score: &HighScore, place: usize) -> String {
    let HighScore { result, initials, person, when, start_level, .. } = score;
    let count = |piece: Piece| format!("{}{}", piece.letter(), result.locked[piece as usize]);
    let or_dash = |is_known, text: String| if is_known { text } else { "-".into() };
    format!(
        "{place:>3}  {initials:<4}{:>10}  {:>5}  {:>5}  {:<12}{:>9}  {when:<19}  {:<8}  {:<PIECES_COLUMNS$}  {:>5}  {}",
        result.score,
        result.level,
        result.lines(),
        join_with_slashes(&result.clears),
        or_dash(result.time != Micros::ZERO, FormattedTime(result.time).to_string()),
        if person.is_empty() { "-" } else { person },
        Piece::ALL.map(count).join(" "),
        start_level.map_or("-".into(), |level| level.to_string()),
        or_dash(result.id != GameId(0), result.id.to_string()),
    )
}

/// Prints each list with all its rows. A row that is a game ends with the id of its replay.
pub(crate) fn standings(out: &mut impl Write, pages: &[StandingsPage]) -> io::Result<()> {
    const NAME_WIDTH: usize = 24;
    if pages.is_empty() {
        return writeln!(out, "Nobody is in these standings yet.");
    }
    for (index, StandingsPage { list, rows, .. }) in pages.iter().enumerate() {
        let line = |place: &str, name: &str, merit: Merit, part: fn(&Figure) -> &str| {
            let mut figures = figures(*list, merit);
            if let Merit::Game(game) = merit {
                let text = if game.id == GameId(0) { "-".into() } else { game.id.to_string() };
                figures.push(Figure { heading: "Id".into(), width: 18, text });
            }
            format!("{place:>4}  {name:<NAME_WIDTH$}{}", in_columns(&figures, part))
        };
        writeln!(out, "{}{list}", if index == 0 { "" } else { "\n" })?;
        if let Some(first) = rows.first() {
            writeln!(out, "{}", line("#", "player", first.merit, |it| &it.heading).to_lowercase())?;
        }
        for Standing { place, name, merit } in rows {
            writeln!(out, "{}", printable(&line(&place.to_string(), name, *merit, |it| &it.text)))?;
        }
    }
    Ok(())
}

/// Prints the games from oldest to newest and then the personal bests, so that the most useful
/// lines are still on the screen at the end.
pub(crate) fn history(
    out: &mut impl Write,
    games: &[PastGame],
    folder: &Path,
    local_time: impl Fn(i64) -> LocalTime,
) -> io::Result<()> {
    if games.is_empty() {
        return writeln!(out, "No games yet.");
    }
    writeln!(
        out,
        "{:<19}  {:<25}{:>10}  {:>5}  {:<20}  file",
        "date", "game", "result", "lines", "end"
    )?;
    for game @ PastGame { result, started, file, .. } in games.iter().rev() {
        let practice = result.practice_suffix();
        writeln!(
            out,
            "{}  {:<25}{:>10}  {:>5}  {:<20}  {}",
            local_time(*started),
            printable(&game.title()),
            result.score_or_time(),
            result.lines(),
            format!("{}{practice}", result.outcome_name()),
            printable(&folder.join(file).to_string_lossy()),
        )?;
    }
    let bests = personal_bests(games);
    if !bests.is_empty() {
        writeln!(out, "\nPersonal bests, and recent results from old to new")?;
    }
    for (table, best) in bests {
        let bars = chart(&recent(games, table, 30), 1, false).concat();
        let (date, name) = (local_time(best.started), table.to_string());
        let statistics = best.result.statistics_line(best.statistics);
        let statistics = statistics.map(|it| format!("  ({it})")).unwrap_or_default();
        writeln!(out, "{date}  {name:<25}{:>10}  {bars}{statistics}", best.result.score_or_time())?;
    }
    Ok(())
}

pub(crate) fn match_tallies(
    out: &mut impl Write,
    tallies: &BTreeMap<String, Tally>,
) -> io::Result<()> {
    if !tallies.is_empty() {
        writeln!(out, "\nMatches")?;
    }
    tallies.iter().try_for_each(|(name, Tally { ours, theirs })| {
        writeln!(out, "against {}: {ours} won, {theirs} lost", printable(name))
    })
}
