//! From a game's log to its row in a table.

use crate::app::moment::{SECONDS_A_DAY, local_time};
use crate::play::check;
use crate::play::log::{GameLog, LogError};
use crate::play::ranking::HighScore;
use crate::play::result::GameKind;
use crate::store::high_scores::{SavedIn, ScoreFiles};
use crate::sys::users;
use crate::ui::input::Initials;
use std::cmp::Reverse;
use std::io;

/// A daily sprint is taken this many seconds before its day, because the player's clock may be fast.
const EARLY_BY: i64 = 15 * 60;
/// A daily sprint is no longer ranked this many seconds after its day has ended.
const LATE_BY: i64 = SECONDS_A_DAY;

/// This user's row for a game that could have been played, if it can be ranked. `ended_at` is not
/// trusted, so it is kept between the start of the game's day and `now`.
pub fn checked_score(
    log: &GameLog,
    ended_at: i64,
    now: i64,
) -> Result<Option<HighScore>, LogError> {
    if !GameKind::of(&log.header.setup).is_ranked() {
        return Ok(None);
    }
    let (result, login) = (check::verify(log, u32::MAX)?, users::own_name());
    let earliest = result.table.day.map_or(0, start_of);
    Ok(result.rank_value().map(|_| HighScore {
        result,
        initials: Initials::suggesting(&login).text().into(),
        login,
        when: local_time(ended_at.max(earliest).min(now)),
        start_level: Some(log.header.setup.level),
        replay: None,
    }))
}

fn start_of(Reverse(day): Reverse<u32>) -> i64 {
    i64::from(day) * SECONDS_A_DAY
}

pub fn is_late(score: &HighScore, now: i64) -> bool {
    score.result.table.day.is_some_and(|day| now > start_of(day) + SECONDS_A_DAY + LATE_BY)
}

/// What becomes of a daily sprint that arrives outside its time. One that is in its table already can
/// still get its initials or its replay.
pub fn refuse_untimely(score: &HighScore, scores: &ScoreFiles, now: i64) -> Option<SavedIn> {
    let is_entered = || {
        let contents = scores.files().next().and_then(|file| file.read(scores.places).ok());
        contents.is_some_and(|it| it.tables.place_of(&score.result).is_some())
    };
    if now < start_of(score.result.table.day?) - EARLY_BY {
        Some(SavedIn::Nowhere(io::Error::other("its day has not come")))
    } else if is_late(score, now) && !is_entered() {
        Some(SavedIn::NotRanked("it came more than a day after its day had ended".into()))
    } else {
        None
    }
}
