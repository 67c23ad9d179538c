//! Checks a game's log, and makes its row for a high-score table. Times here are seconds since
//! 1970.

use crate::person::guest_of;
use crate::play::check;
use crate::play::log::{GameLog, LogError};
use crate::play::ranking::HighScore;
use crate::play::result::{GameCategory, GameResult};
use crate::play::score_report::ScoreStatus;
use crate::store::high_scores::ScoreFiles;
use crate::sys::clock::{SECONDS_A_DAY, local_time};
use crate::sys::users;
use crate::ui::input::Initials;
use std::cmp::Reverse;

/// A daily sprint is accepted this many seconds before its day, because the player's clock may be
/// fast.
const EARLY_BY: i64 = 15 * 60;
/// A daily sprint is no longer ranked this many seconds after its day has ended.
const LATE_BY: i64 = SECONDS_A_DAY;

/// Plays a log through, and returns this user's row for it, or None if the game cannot be ranked.
pub fn checked_score(
    log: &GameLog,
    ended_at: i64,
    now: i64,
) -> Result<Option<HighScore>, LogError> {
    if !GameCategory::of(&log.header.setup).is_ranked() {
        return Ok(None);
    }
    let result = check::verify(log, u32::MAX)?;
    Ok(result.rank_value().map(|_| row_for(result, log, ended_at, now)))
}

/// `ended_at` may come from the player, so it is kept between the start of the game's day and now.
pub(crate) fn row_for(result: GameResult, log: &GameLog, ended_at: i64, now: i64) -> HighScore {
    let (earliest, person) = (result.table.day.map_or(0, start_of), users::own_person());
    HighScore {
        result,
        initials: Initials::suggesting(guest_of(&person).unwrap_or(&person)).text().into(),
        person,
        when: local_time(ended_at.max(earliest).min(now)),
        start_level: Some(log.header.setup.level),
        replay: None,
    }
}

fn start_of(Reverse(day): Reverse<u32>) -> i64 {
    i64::from(day) * SECONDS_A_DAY
}

/// Whether the score is of a daily sprint that is too old to be ranked.
pub(crate) fn is_late(score: &HighScore, now: i64) -> bool {
    score.result.table.day.is_some_and(|day| now > start_of(day) + SECONDS_A_DAY + LATE_BY)
}

/// Refuses a daily sprint that arrives too early or too late. A late one that has been entered
/// already is let through, so that it can still get its initials or its replay.
pub fn refuse_untimely(score: &HighScore, scores: &ScoreFiles, now: i64) -> Option<ScoreStatus> {
    let is_entered = || scores.files().next().is_some_and(|file| file.has(score, scores.places));
    if now < start_of(score.result.table.day?) - EARLY_BY {
        Some(ScoreStatus::Failed("its day has not come".into()))
    } else if is_late(score, now) && !is_entered() {
        Some(ScoreStatus::Refused("it came more than a day after its day had ended".into()))
    } else {
        None
    }
}
