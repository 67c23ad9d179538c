//! Formats and parses the lines of a score file.

use crate::engine::Named;
use crate::play::fields::{self, Fields};
use crate::play::local_time::LocalTime;
use crate::play::ranking::{HighScore, StoredLog};
use crate::play::result::{GameResult, TableId};
use crate::play::standings::{Entry, ListId, ListingChoice, RatedMatch, RatedSeat};
use crate::play::versus::MatchId;
use crate::store::checksummed_line;

const MATCH_FIELD: &str = "match=";
pub(super) const UNLISTED_FIELD: &str = "unlisted=";

pub fn line_of(score: &HighScore) -> String {
    let [initials, login] = [&score.initials, &score.person].map(|it| fields::sanitize(it));
    let (when, result) = (score.when, score.result.to_fields());
    let start = fields::optional("start", score.start_level);
    let log = fields::optional("log", score.replay.map(|it| format!("{}/{}", it.offset, it.bytes)));
    checksummed_line::encode(&format!(
        "initials={initials}\tlogin={login}\twhen={when}\t{result}{start}{log}"
    ))
}

pub fn line_of_match(RatedMatch { id, ended_at, preset, seats }: &RatedMatch) -> String {
    let field = |it: &RatedSeat| format!("\tseat={} {}", it.place, fields::sanitize(&it.person));
    let (id, rules, seats) = (id.0, preset.name(), seats.iter().map(field).collect::<String>());
    checksummed_line::encode(&format!("match={id:016x}\tended={ended_at}\trules={rules}{seats}"))
}

pub fn line_of_listing(ListingChoice { person, is_unlisted }: &ListingChoice) -> String {
    let login = fields::sanitize(person);
    checksummed_line::encode(&format!("login={login}\tunlisted={is_unlisted}"))
}

pub fn parse_score(line: &str) -> Option<HighScore> {
    score_in(checksummed_line::decode(line)?)
}

pub fn parse_entry(line: &str) -> Option<Entry> {
    let fields = checksummed_line::decode(line)?;
    match fields.unread()? {
        first if first.starts_with(MATCH_FIELD) => match_in(fields).map(Entry::Match),
        first if first.starts_with("login=") => listing_in(fields).map(Entry::Listing),
        _ => score_in(fields).map(Entry::Score),
    }
}

/// Returns some texts, one of which is in every line that can matter to a list.
pub(super) fn texts_of_lines_for(list: ListId) -> Vec<String> {
    let of_list = match list {
        ListId::Ladder => MATCH_FIELD.into(),
        ListId::Table { table: TableId { day: None, preset, mode, .. }, .. } => {
            format!("rules={}\tmode={}", preset.name(), mode.name())
        }
        ListId::Table { .. } | ListId::Week { .. } => "day=".into(),
    };
    vec![of_list, UNLISTED_FIELD.into()]
}

fn score_in(mut fields: Fields) -> Option<HighScore> {
    Some(HighScore {
        initials: fields.parsed("initials")?,
        person: fields.parsed("login")?,
        when: LocalTime::parse(fields.read("when", Some)?),
        result: GameResult::from_fields(&mut fields)?,
        start_level: fields.parsed("start"),
        replay: fields.counts("log").map(|[offset, bytes]| StoredLog { offset, bytes }),
    })
}

fn match_in(mut fields: Fields) -> Option<RatedMatch> {
    let rated = RatedMatch {
        id: MatchId(fields.read("match", |id| u64::from_str_radix(id, 16).ok())?),
        ended_at: fields.parsed("ended")?,
        preset: fields.named("rules")?,
        seats: std::iter::from_fn(|| fields.read("seat", seat_in)).collect(),
    };
    rated.is_valid().then_some(rated)
}

fn seat_in(value: &str) -> Option<RatedSeat> {
    let (place, person) = value.split_once(' ')?;
    Some(RatedSeat { person: person.into(), place: place.parse().ok()? })
}

fn listing_in(mut fields: Fields) -> Option<ListingChoice> {
    Some(ListingChoice { person: fields.parsed("login")?, is_unlisted: fields.parsed("unlisted")? })
}
