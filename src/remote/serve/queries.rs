//! Answers a client's queries from the host's score files. Everything that a client sends is
//! checked here.

use crate::net::client_link::Response;
use crate::net::protocol::{Query, TableChoice};
use crate::play::hidden_tables;
use crate::play::log::{GameId, GameLog, LogError};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::play::score_report::{ScoreReport, ScoreStatus};
use crate::records::leaderboard::entry::{checked_score, refuse_untimely};
use crate::store::high_scores::{ScoreFiles, line_of};
use crate::sys::clock::unix_time;
use crate::ui::input::Initials;

/// `upload` holds the bytes that the client sent just before the query.
pub(crate) fn answer(query: Query, upload: Vec<u8>, scores: &ScoreFiles) -> Response {
    let done = |body| Response { body, status: ScoreStatus::Done };
    let response = match query {
        Query::Enter { initials, ended_at } => enter(upload, initials, ended_at, scores),
        Query::Replay(id) => {
            let log = scores.log_of(GameId(id)).map(|log| done(log.bytes().into()));
            log.ok_or(ScoreStatus::Refused("no such replay".into()))
        }
        Query::Tables(choice) => {
            let loaded = scores.load();
            let problem = loaded.problem.clone().unwrap_or("it has no score file".into());
            let lines = loaded.first_readable().map(|tables| done(score_lines(&tables, &choice)));
            lines.ok_or(ScoreStatus::Failed(problem))
        }
    };
    response.unwrap_or_else(|status| Response { body: Vec::new(), status })
}

fn score_lines(tables: &ScoreTables, choice: &TableChoice) -> Vec<u8> {
    let unlisted = hidden_tables::unlisted(tables);
    let is_chosen = |table: &TableId| match choice {
        TableChoice::Only(name) => table.to_string() == *name,
        TableChoice::ListedAnd(name) => !unlisted.contains_key(table) || table.to_string() == *name,
        TableChoice::All => true,
    };
    let rows = tables.tables().filter(is_chosen).flat_map(|table| tables.rows(table));
    rows.map(line_of).collect::<String>().into()
}

fn enter(
    upload: Vec<u8>,
    initials: Option<String>,
    ended_at: i64,
    scores: &ScoreFiles,
) -> Result<Response, ScoreStatus> {
    let refusal = |error: LogError| match error {
        LogError::Newer(_) => ScoreStatus::Failed(error.to_string()),
        _ => ScoreStatus::Refused(format!("it is {error}")),
    };
    let log = GameLog::decode_undamaged(upload).map_err(refusal)?;
    let score = checked_score(&log, ended_at, unix_time()).map_err(refusal)?;
    let score = score.ok_or(ScoreStatus::Refused("it is not a ranked game".into()))?;
    refuse_untimely(&score, scores, unix_time()).map_or(Ok(()), Err)?;
    let ScoreReport { score, tables, status } =
        match initials.map(|it| Initials::suggesting(&it).text().into()) {
            Some(initials) => scores.record_as_named(HighScore { initials, ..score }, Some(&log)),
            None => scores.record(score, Some(&log)),
        };
    if matches!(status, ScoreStatus::Failed(_) | ScoreStatus::Refused(_)) {
        return Err(status);
    }
    let body = score_lines(&tables, &TableChoice::Only(score.result.table.to_string()));
    Ok(Response { body, status })
}
