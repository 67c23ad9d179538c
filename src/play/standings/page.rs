//! What can be asked about the standings, and the answers. A host sends these to its clients, so
//! changing them needs a new protocol version.

use crate::engine::{Micros, Mode, Preset};
use crate::play::log::GameId;
use crate::play::result::TableId;
use crate::play::versus::MatchId;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const DAYS_IN_WEEK: usize = 7;

/// One of the lists that rank people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ListId {
    Ladder,
    /// The seven daily sprints that end with this day, which is counted from 1970.
    Week {
        last_day: u32,
    },
    /// Each person's best game in a table, or their best from one starting level.
    Table {
        table: TableId,
        start: Option<u32>,
    },
}

impl ListId {
    pub fn of(table: TableId) -> Self {
        Self::Table { table, start: None }
    }
}

impl fmt::Display for ListId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ladder => write!(f, "ladder"),
            Self::Week { .. } => write!(f, "last seven days"),
            Self::Table { table, start: None } => write!(f, "{table}"),
            Self::Table { table, start: Some(level) } => write!(f, "{table}, from level {level}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StandingsQuery {
    /// Asks for one page, which has some rows of one list.
    Rows { list: ListId, window: Window },
    /// Asks for a page with all the rows of each selected list that has any.
    Whole(Selection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Window {
    /// `first` is counted from 0.
    From { first: u32, count: u32 },
    /// The rows that end with the player's own, or the top rows if theirs is among those or
    /// missing.
    UpToOwn { count: u32 },
}

/// The lists that `--standings` prints. If the rules, the mode or the starting level is given, only
/// the matching tables are selected, and neither the week nor the ladder is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub today: u32,
    pub preset: Option<Preset>,
    pub mode: Option<Mode>,
    /// If this is set, only the sprints of this many lines are selected.
    pub lines: Option<u32>,
    pub start: Option<u32>,
    /// Whether to include earlier days, and the tables on other board sizes that have one person.
    pub is_all: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingsPage {
    pub list: ListId,
    /// The number of people in the whole list.
    pub count: u32,
    /// The index in the whole list of the first of `rows`.
    pub first: u32,
    pub rows: Vec<Standing>,
    pub own: Option<OwnStanding>,
    /// The starting levels to which the list can be narrowed.
    pub start_levels: Vec<u32>,
    /// Whether the player has chosen to stay out of all the lists.
    pub is_unlisted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnStanding {
    /// The index of the player's row in the whole list.
    pub index: u32,
    pub row: Standing,
    /// The row above the player's or, if they lead, the row below.
    pub rival: Option<Standing>,
    /// On the ladder, the last match that changed the player's rating.
    pub last_match: Option<MatchId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// The best place is 1. People with equal points share a place.
    pub place: u32,
    pub name: String,
    pub merit: Merit,
}

/// What has earned someone their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Merit {
    Game(BestGame),
    Week(WeekRecord),
    Rating(Rating),
}

/// The figure by which a list is ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Time(Micros),
    Points(u64),
}

impl Merit {
    pub fn measure(&self) -> Measure {
        match *self {
            Self::Game(game) => game.measure,
            Self::Week(week) => Measure::Points(week.points.into()),
            Self::Rating(rating) => Measure::Points(rating.points.into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestGame {
    pub id: GameId,
    pub measure: Measure,
    pub lines: u32,
    pub pieces: u32,
    pub start_level: Option<u32>,
    /// The date on which the game ended, as a Julian day number.
    pub julian_day: Option<i32>,
    /// For a daily sprint, how many its player has finished in a row, up to and including it.
    pub streak: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeekRecord {
    pub points: u32,
    /// The person's place on each day, oldest first.
    pub places: [Option<u32>; DAYS_IN_WEEK],
    pub streak: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub points: u32,
    /// How the person's last match changed their points.
    pub last_change: i32,
    pub played: u32,
    pub won: u32,
}
