//! Checks that a game is genuine. A game must pass [`verify`] to enter a high-score table.

use super::log::{GameLog, LogError};
use super::playhead::Playhead;
use super::result::{GameResult, TableId};
use crate::engine::{Goal, Micros, Outcome, Overrides, SeedOrigin, Setup};

/// Plays a log through and returns its result. `today` is in days since 1970.
pub fn verify(log: &GameLog, today: u32) -> Result<GameResult, LogError> {
    verify_setup(&log.header.setup, today)?;
    let mut end = Playhead::new(log);
    while end.step(log)?.is_some() {}
    Ok(GameResult::of(&log.header, &end.engine, end.was_hinted))
}

/// Checks that a setup matches its claim to be a random game or a daily sprint.
pub(crate) fn verify_setup(setup: &Setup, today: u32) -> Result<(), LogError> {
    let reason = match setup.origin {
        SeedOrigin::Random | SeedOrigin::Daily(_) if setup.has_custom_start() => {
            "its board or pieces are arranged, but it is not marked as practice"
        }
        SeedOrigin::Daily(day) if setup.seed != Setup::daily(day).seed => {
            "it is a daily sprint with another seed"
        }
        SeedOrigin::Daily(day) if *setup != Setup::daily(day) => {
            "it is a daily sprint under other rules"
        }
        SeedOrigin::Daily(day) if day > today => {
            "it is the daily sprint of a day that has not come"
        }
        _ => return Ok(()),
    };
    Err(LogError::Impossible(reason))
}

/// Checks that a result is plausible without its log. This is for lines already in a score file.
pub fn is_possible(result: &GameResult) -> bool {
    let (table, lines, pieces) = (result.table, result.lines(), result.pieces());
    let overrides = Overrides { lines: table.lines, ..Overrides::default() };
    let setup = Setup { size: table.size, overrides, ..Setup::new(table.preset, table.mode, 0) };
    let (rules, size) = (&setup.rules(), table.size);
    if !setup.is_within_limits() || setup.is_practice() {
        return false;
    }
    let clears: u64 = result.clears.iter().copied().map(u64::from).sum();
    let shortest_clear = rules.clear_delay.frame * rules.clear_delay.frames;
    let has_won = result.outcome == Some(Outcome::Won);
    let meets_goal = match table.mode.goal(rules) {
        Goal::Lines(goal) | Goal::Sprint(goal) => {
            has_won == (lines >= goal.into()) && lines * size.width as u64 <= 4 * pieces
        }
        Goal::Dig(goal) => !has_won || lines >= goal.into(),
        Goal::Time(limit) => has_won == (result.time >= limit) && result.time <= limit,
        Goal::Survive | Goal::Endless => !has_won,
    };
    let highest_level = u64::from(rules.levels.highest_start) + lines / 10;
    // This is a generous bound: the best clear with a combo at the final level, plus drop points.
    let max_piece_score =
        (u64::from(result.level) + 1).saturating_mul(6000 + 50 * clears).saturating_add(1000);
    meets_goal
        && table.day.is_none_or(|day| table == TableId::daily(day.0))
        && (rules.levels.lowest.into()..=highest_level).contains(&result.level.into())
        && pieces >= clears.max(1)
        && result.time + Micros::millis(1) >= shortest_clear * clears.saturating_sub(1)
        && result.score <= pieces.saturating_mul(max_piece_score).min(rules.scoring.limit)
}
