//! From a game's log to its row in a table.

use crate::app::moment::{Moment, local_time};
use crate::engine::WordSize;
use crate::play::check;
use crate::play::log::{GameLog, LogError};
use crate::play::ranking::HighScore;
use crate::play::result::GameKind;
use crate::sys::users;
use crate::ui::input::Initials;

/// This user's row for a game that could have been played, if it can be ranked.
pub fn checked_score(log: &GameLog, moment: Moment) -> Result<Option<HighScore>, LogError> {
    if !GameKind::of(&log.header.setup).is_ranked() {
        return Ok(None);
    }
    let (result, login) =
        (check::verify(log, moment.today(), WordSize::Optimal)?, users::own_name());
    Ok(result.merit().map(|_| HighScore {
        result,
        initials: Initials::suggesting(&login).text().into(),
        login,
        when: local_time(moment.unix_time),
        start_level: Some(log.header.setup.level),
        replay: None,
    }))
}

pub fn score_of(log: &GameLog, moment: Moment) -> Option<HighScore> {
    checked_score(log, moment).ok()?
}
