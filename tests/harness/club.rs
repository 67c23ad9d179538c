//! The entries of a score file that several people share, made without playing their games.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;
use tetrominotris::engine::{Micros, Mode, Outcome, Preset, RandomStream, Setup};
use tetrominotris::play::local_time::LocalTime;
use tetrominotris::play::log::GameId;
use tetrominotris::play::ranking::HighScore;
use tetrominotris::play::result::{GameResult, TableId};
use tetrominotris::play::standings::{Entry, ListingChoice, RatedMatch, RatedSeat};
use tetrominotris::play::versus::MatchId;
use tetrominotris::store::high_scores::{line_of, line_of_listing, line_of_match};

pub fn today() -> u32 {
    (SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() / (24 * 60 * 60)) as u32
}

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1 << 60);
    NEXT.fetch_add(1, Relaxed)
}

pub fn table(preset: Preset, mode: Mode) -> TableId {
    TableId::of(&Setup::new(preset, mode, 0))
}

/// Returns a sprint that was won in this many milliseconds. No two have the same result.
pub fn sprint_score(person: &str, table: TableId, millis: u64) -> HighScore {
    let id = new_id();
    let result = GameResult {
        id: GameId(id),
        table,
        outcome: Some(Outcome::Won),
        is_practice: false,
        score: 5000 + id % 1_000_000,
        level: 5,
        clears: [4, 2, 0, 8],
        locked: [15; 7],
        time: Micros::millis(millis),
    };
    let (initials, when) = ("ABC".into(), LocalTime::parse("2199-01-02 03:04:05"));
    HighScore { result, initials, person: person.into(), when, start_level: Some(1), replay: None }
}

pub fn sprint(person: &str, millis: u64) -> Entry {
    Entry::Score(sprint_score(person, table(Preset::Modern, Mode::Sprint), millis))
}

pub fn daily(person: &str, day: u32, millis: u64) -> Entry {
    Entry::Score(sprint_score(person, TableId::daily(day), millis))
}

pub fn marathon_score(person: &str, preset: Preset, start: u32, points: u64) -> HighScore {
    let mut score = sprint_score(person, table(preset, Mode::Marathon), 400_000);
    let time = score.result.time + Micros::millis(score.result.id.0 % 1_000_000);
    let outcome = Some(Outcome::ToppedOut);
    score.result = GameResult { outcome, score: points, level: start, time, ..score.result };
    HighScore { start_level: Some(start), ..score }
}

pub fn marathon(person: &str, preset: Preset, start: u32, points: u64) -> Entry {
    Entry::Score(marathon_score(person, preset, start, points))
}

/// Returns a match that these people finished in this order.
pub fn rated_match(people: &[&str]) -> RatedMatch {
    let seats = people.iter().zip(1..).map(|(&it, place)| RatedSeat { person: it.into(), place });
    let (id, preset) = (MatchId(new_id()), Preset::Modern);
    RatedMatch { id, ended_at: 0, preset, seats: seats.collect() }
}

pub fn finished(people: &[&str]) -> Entry {
    Entry::Match(rated_match(people))
}

pub fn unlisted(person: &str, is_unlisted: bool) -> Entry {
    Entry::Listing(ListingChoice { person: person.into(), is_unlisted })
}

pub fn text_of(entries: impl IntoIterator<Item = Entry>) -> String {
    let line = |entry| match entry {
        Entry::Score(score) => line_of(&score),
        Entry::Match(rated) => line_of_match(&rated),
        Entry::Listing(choice) => line_of_listing(&choice),
    };
    entries.into_iter().map(line).collect()
}

/// Returns the entries of a busy host, where each day up to `last_day` adds `per_day` of them.
pub fn busy_host(
    people: &[String],
    days: u32,
    per_day: u32,
    last_day: u32,
) -> impl Iterator<Item = Entry> {
    let mut random = RandomStream::new(people.len() as u64);
    (0..days * per_day).map(move |index| {
        let (first, gap) = (random.below(people.len()), 1 + random.below(people.len() - 1));
        let (person, other) = (&*people[first], &*people[(first + gap) % people.len()]);
        let figure = 40_000 + random.below(100_000) as u64;
        match random.below(10) {
            0..4 => daily(person, last_day + 1 - days + index / per_day, figure),
            4..6 => sprint(person, figure),
            6 => marathon(person, Preset::Classic, 0, figure),
            7 => marathon(person, Preset::Nes, random.pick(&[0, 9, 18]), figure),
            _ => finished(&[person, other]),
        }
    })
}
