//! Answers a client's queries from the host's score files. Everything that a client sends is
//! checked here.

use crate::net::client_link::Response;
use crate::net::frame;
use crate::net::protocol::{Query, TableChoice, TableRows};
use crate::play::hidden_tables::TableList;
use crate::play::log::{GameId, GameLog, LogError};
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::score_report::{ScoreReport, ScoreStatus};
use crate::records::leaderboard::entry::{checked_score, refuse_untimely};
use crate::records::leaderboard::local::set_unlisted;
use crate::store::high_scores::{LoadedTables, ScoreFiles, line_of};
use crate::sys::clock::unix_time;
use crate::ui::input::Initials;
use serde::Serialize;

/// `upload` holds the bytes that the client sent just before the query, and `player` is the name
/// that they have on this host.
pub(crate) fn answer(query: Query, upload: Vec<u8>, scores: &ScoreFiles, player: &str) -> Response {
    let response = match query {
        Query::Enter { initials, ended_at } => enter(upload, initials, ended_at, scores),
        Query::Replay(id) => {
            let done =
                |log: GameLog| Response { body: log.bytes().into(), status: ScoreStatus::Done };
            scores.log_of(GameId(id)).map(done).ok_or(ScoreStatus::Refused("no such replay".into()))
        }
        Query::Tables(choice) => {
            let LoadedTables { first, list, problem, .. } = scores.load(choice.first_day());
            encoded(problem.map_or_else(|| Ok(rows_of(&first, choice, list)), Err))
        }
        Query::Standings(query) => encoded(scores.with_first(|file| file.standings(query, player))),
        Query::News(query) => encoded(scores.with_first(|file| file.news(query, player))),
        Query::SetUnlisted(is_unlisted) => encoded(set_unlisted(scores, player, is_unlisted)),
    };
    response.unwrap_or_else(|status| Response { body: Vec::new(), status })
}

fn encoded(answer: Result<impl Serialize, String>) -> Result<Response, ScoreStatus> {
    let body = frame::encode(&answer.map_err(ScoreStatus::Failed)?);
    Ok(Response { body, status: ScoreStatus::Done })
}

fn rows_of(tables: &ScoreTables, choice: TableChoice, list: TableList) -> TableRows {
    let lines = match choice {
        TableChoice::Only(table) | TableChoice::WithList(table) => {
            tables.rows(table).iter().map(line_of).collect()
        }
        TableChoice::All => tables.all_rows().map(line_of).collect(),
    };
    TableRows { lines, list: matches!(choice, TableChoice::WithList(_)).then_some(list) }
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
    let rows = rows_of(&tables, TableChoice::Only(score.result.table), TableList::default());
    Ok(Response { body: frame::encode(&rows), status })
}
