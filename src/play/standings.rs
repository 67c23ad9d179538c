//! The standings, which have one row for each person: their best game in a table, their last seven
//! daily sprints, or their rating from matches.
//!
//! None of this is stored. It is worked out from the entries of a score file, which pass through
//! here one at a time, so the memory that it needs grows with the people and not with the file.

mod bests;
mod collector;
mod dailies;
mod entry;
mod ladder;
mod news;
mod page;
mod people;

pub use collector::Collector;
pub(crate) use entry::Unrated;
pub use entry::{Entry, ListingChoice, RatedMatch, RatedSeat};
pub use news::{News, NewsCollector, NewsQuery, Overtaking, OwnEntries};
pub use page::{
    BestGame, DAYS_IN_WEEK, ListId, Measure, Merit, OwnStanding, Rating, Selection, Standing,
    StandingsPage, StandingsQuery, WeekRecord, Window,
};
