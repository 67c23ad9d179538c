//! Answering a client's queries from the host's tables. Nothing that it says is believed.

use crate::app::moment::Moment;
use crate::app::rankings::entry::checked_score;
use crate::net::uplink::Response;
use crate::net::wire::{Completion, Query};
use crate::play::check;
use crate::play::log::{GameId, GameLog, LogError};
use crate::play::ranking::{HighScore, Tables};
use crate::store::files;
use crate::store::high_scores::{HighScores, SavedIn, line_of};
use crate::ui::input::Initials;

/// `upload` is what came in parts before the query.
pub fn answer(query: Query, upload: Vec<u8>, scores: &HighScores, moment: Moment) -> Response {
    let answered = |body| Response { body, completion: Completion::Answered };
    let response = match query {
        Query::Enter(initials) => enter(upload, initials, scores, moment),
        Query::Replay(id) => {
            let log = scores.log_of(GameId(id)).ok_or(Completion::Refused("no such replay".into()));
            log.map(|log| answered(log.bytes().into()))
        }
        Query::Tables(name) => {
            let shelf = scores.shelf();
            let problem =
                Completion::Failed(shelf.problem.clone().unwrap_or("it has no score file".into()));
            shelf
                .first_readable()
                .map(|tables| answered(lines(&tables, name.as_deref())))
                .ok_or(problem)
        }
    };
    response.unwrap_or_else(|completion| Response { body: Vec::new(), completion })
}

/// The rows of the table with this name, or of all.
fn lines(tables: &Tables, name: Option<&str>) -> Vec<u8> {
    let wanted = tables.tables().filter(|table| name.is_none_or(|name| table.to_string() == name));
    wanted.flat_map(|table| tables.rows(table)).map(line_of).collect::<String>().into()
}

fn enter(
    upload: Vec<u8>,
    initials: Option<String>,
    scores: &HighScores,
    moment: Moment,
) -> Result<Response, Completion> {
    let refusal = |error: LogError| match error {
        LogError::Newer(_) => Completion::Failed(error.to_string()),
        _ => Completion::Refused(error.to_string()),
    };
    let log = GameLog::decode(upload).and_then(GameLog::whole).map_err(refusal)?;
    if check::setup(&log.header.setup, u32::MAX).is_ok()
        && check::setup(&log.header.setup, moment.today()).is_err()
    {
        return Err(Completion::Failed("its day has not come there".into()));
    }
    let score = checked_score(&log, moment)
        .map_err(refusal)?
        .ok_or(Completion::Refused("not a ranked game".into()))?;
    let recorded = match initials.map(|it| Initials::suggesting(&it).text().into()) {
        Some(initials) => scores.record_as_named(HighScore { initials, ..score }, log.bytes()),
        None => scores.record(score, log.bytes()),
    };
    if let SavedIn::Nowhere(error) = &recorded.saved_in {
        return Err(Completion::Failed(files::cause(error)));
    }
    Ok(Response {
        body: lines(&recorded.tables, Some(&recorded.score.result.table.to_string())),
        completion: if recorded.are_initials_own {
            Completion::EnteredUnderOwnInitials
        } else {
            Completion::Answered
        },
    })
}
