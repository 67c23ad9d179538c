//! Answering a client's queries from the host's tables. Nothing that it says is believed.

use crate::app::moment::Moment;
use crate::app::rankings::entry::{checked_score, refuse_untimely};
use crate::net::client_link::Response;
use crate::net::protocol::{Completion, Query, TableChoice};
use crate::play::log::{GameId, GameLog, LogError};
use crate::play::other_sizes;
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::store::files;
use crate::store::high_scores::{SavedIn, ScoreFiles, line_of};
use crate::ui::input::Initials;

/// `upload` is what came in parts before the query.
pub fn answer(query: Query, upload: Vec<u8>, scores: &ScoreFiles, moment: Moment) -> Response {
    let answered = |body| Response { body, completion: Completion::Answered };
    let response = match query {
        Query::Enter { initials, ended_at } => {
            enter(upload, initials, ended_at, scores, moment.unix_time)
        }
        Query::Replay(id) => {
            let log = scores.log_of(GameId(id)).ok_or(Completion::Refused("no such replay".into()));
            log.map(|log| answered(log.bytes().into()))
        }
        Query::Tables(choice) => {
            let shelf = scores.shelf();
            let problem =
                Completion::Failed(shelf.problem.clone().unwrap_or("it has no score file".into()));
            shelf.first_readable().map(|tables| answered(lines(&tables, &choice))).ok_or(problem)
        }
    };
    response.unwrap_or_else(|completion| Response { body: Vec::new(), completion })
}

fn lines(tables: &ScoreTables, choice: &TableChoice) -> Vec<u8> {
    let mut wanted: Vec<TableId> = tables.tables().collect();
    match choice {
        TableChoice::Only(name) => wanted.retain(|table| table.to_string() == *name),
        TableChoice::ListedAnd(name) => {
            let unlisted = other_sizes::unlisted(tables);
            wanted.retain(|table| !unlisted.contains_key(table) || table.to_string() == *name);
        }
        TableChoice::All => {}
    }
    wanted.into_iter().flat_map(|table| tables.rows(table)).map(line_of).collect::<String>().into()
}

fn enter(
    upload: Vec<u8>,
    initials: Option<String>,
    ended_at: i64,
    scores: &ScoreFiles,
    now: i64,
) -> Result<Response, Completion> {
    let refusal = |error: LogError| match error {
        LogError::Newer(_) => Completion::Failed(error.to_string()),
        _ => Completion::Refused(format!("it is {error}")),
    };
    let log = GameLog::decode(upload).and_then(GameLog::whole).map_err(refusal)?;
    let score = checked_score(&log, ended_at, now).map_err(refusal)?;
    let score = score.ok_or(Completion::Refused("it is not a ranked game".into()))?;
    if let Some(refusal) = refuse_untimely(&score, scores, now) {
        return Err(completion_of(refusal));
    }
    let recorded = match initials.map(|it| Initials::suggesting(&it).text().into()) {
        Some(initials) => scores.record_as_named(HighScore { initials, ..score }, Some(&log)),
        None => scores.record(score, Some(&log)),
    };
    let completion = completion_of(recorded.saved_in);
    if matches!(completion, Completion::Failed(_) | Completion::Refused(_)) {
        return Err(completion);
    }
    let table = TableChoice::Only(recorded.score.result.table.to_string());
    Ok(Response { body: lines(&recorded.tables, &table), completion })
}

fn completion_of(saved_in: SavedIn) -> Completion {
    match saved_in {
        SavedIn::Nowhere(error) => Completion::Failed(files::cause(&error)),
        SavedIn::NotRanked(why) => Completion::Refused(why),
        SavedIn::WithoutReplay(error) => Completion::EnteredWithoutReplay(files::cause(&error)),
        _ => Completion::Answered,
    }
}
