//! The result of a game, as the summary line, the high-score tables and the history record it.

use super::fields::{Fields, join_with_slashes, optional};
use super::log::{GameId, Header};
use super::statistics::Statistics;
use crate::engine::{
    GameEngine, Micros, Mode, Named, Outcome, Preset, RuleFamily, SeedOrigin, Setup, Size,
};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::fmt;
use time::{Date, Duration, OffsetDateTime};

/// Identifies a high-score table. Only games with the same `TableId` are ranked against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TableId {
    /// The day of a daily sprint, counted from 1970. Daily tables sort last, newest first.
    pub day: Option<Reverse<u32>>,
    pub preset: Preset,
    pub mode: Mode,
    /// The number of lines to clear, if the game is a sprint that is not of the usual length.
    pub lines: Option<u32>,
    pub size: Size,
}

impl TableId {
    pub fn of(setup: &Setup) -> Self {
        let &Setup { preset, mode, size, origin, overrides, .. } = setup;
        let day = if let SeedOrigin::Daily(day) = origin { Some(Reverse(day)) } else { None };
        Self { day, preset, mode, lines: overrides.lines, size }
    }

    pub fn daily(day: u32) -> Self {
        Self::of(&Setup::daily(day))
    }

    /// Returns the day of a daily table. Any other table never ends, and so gets the largest day.
    pub(crate) fn last_day(self) -> u32 {
        self.day.map_or(u32::MAX, |Reverse(day)| day)
    }

    pub(crate) fn date(self) -> Option<Date> {
        date_of(self.day?.0)
    }

    /// Returns the table's name without the size of its board, if that is the usual size.
    pub(crate) fn short_name(self) -> String {
        let name = self.to_string();
        name.strip_suffix(&format!(" {}", Setup::DEFAULT_SIZE)).unwrap_or(&name).into()
    }
}

/// Returns the date of a day that is counted from 1970.
pub(crate) fn date_of(day: u32) -> Option<Date> {
    OffsetDateTime::UNIX_EPOCH.date().checked_add(Duration::days(day.into()))
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (preset, mode, size) = (self.preset.name(), self.mode.name(), self.size);
        match (self.date(), self.lines) {
            (Some(date), _) => write!(f, "daily {date}"),
            (_, Some(lines)) => write!(f, "{preset} {lines}-line {mode} {size}"),
            _ => write!(f, "{preset} {mode} {size}"),
        }
    }
}

/// A game's high-score table and whether the game is practice. It is displayed under the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameCategory {
    table: TableId,
    pub(crate) is_practice: bool,
}

impl GameCategory {
    pub(crate) fn of(setup: &Setup) -> Self {
        Self { table: TableId::of(setup), is_practice: setup.is_practice() }
    }

    pub(crate) fn is_ranked(self) -> bool {
        !self.is_practice && self.table.mode.has_high_scores()
    }
}

impl fmt::Display for GameCategory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.table, if self.is_practice { ", practice: no table" } else { "" })
    }
}

const UNFINISHED: &str = "unfinished";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub id: GameId,
    pub table: TableId,
    /// How the game ended, or `None` if it is unfinished.
    pub outcome: Option<Outcome>,
    pub is_practice: bool,
    pub score: u64,
    pub level: u32,
    /// The numbers of clears of one, two, three and four lines.
    pub clears: [u32; 4],
    /// The number of locked pieces of each kind, in the order T J Z O S L I.
    pub locked: [u32; 7],
    /// The length of the game, rounded down to a whole number of milliseconds.
    pub time: Micros,
}

impl GameResult {
    pub(crate) fn of(header: &Header, engine: &GameEngine, was_hinted: bool) -> Self {
        let totals = engine.scoreboard();
        Self {
            id: header.id,
            table: TableId::of(&header.setup),
            outcome: engine.outcome(),
            is_practice: was_hinted || header.setup.is_practice(),
            score: totals.score,
            level: totals.level,
            clears: totals.clears,
            locked: totals.locked,
            time: engine.now().floor_to_milli(),
        }
    }

    pub(crate) fn kind(&self) -> GameCategory {
        GameCategory { table: self.table, is_practice: self.is_practice }
    }

    pub(crate) fn outcome_name(&self) -> &'static str {
        self.outcome.map_or(UNFINISHED, Outcome::name)
    }

    pub fn lines(&self) -> u64 {
        self.clears.iter().zip(1..).map(|(&count, lines)| u64::from(count) * lines).sum()
    }

    pub fn pieces(&self) -> u64 {
        self.locked.iter().copied().map(u64::from).sum()
    }

    /// Returns whether to ask the player before giving up this game. Such a game can still rank.
    pub(crate) fn is_worth_keeping(&self) -> bool {
        let is_long_game =
            matches!(self.table.mode, Mode::Marathon | Mode::Zen) && !self.is_practice;
        is_long_game && self.is_under_way()
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.lines() > 0 || self.time >= Micros::seconds(20)
    }

    /// Returns the value that orders the game in its table (higher is better), if the game ranks.
    pub fn rank_value(&self) -> Option<u64> {
        let outcome = self.outcome?;
        let is_abandoned = outcome == Outcome::GaveUp && !self.is_worth_keeping();
        if !self.kind().is_ranked() || is_abandoned {
            None
        } else if self.table.mode.is_race() {
            (outcome == Outcome::Won).then(|| u64::MAX - self.time.0)
        } else {
            (self.score > 0).then_some(self.score)
        }
    }

    /// Returns the main number to show: the score, or for a race its time or `-` if it was not won.
    pub(crate) fn score_or_time(&self) -> String {
        match self.outcome {
            _ if !self.table.mode.is_race() => self.score.to_string(),
            Some(Outcome::Won) => FormattedTime(self.time).to_string(),
            _ => "-".into(),
        }
    }

    /// Returns a line of the statistics that are usual for the game's rules. Classic has none.
    pub fn statistics_line(&self, statistics: Statistics) -> Option<String> {
        match self.table.preset.rules().family {
            RuleFamily::Classic => None,
            RuleFamily::Nes => Some(format!("quad rate {}%", quad_rate(self.clears))),
            RuleFamily::Modern => Some(format!(
                "PPS {:.2}, KPP {:.2}, APM {:.1}, finesse faults {}",
                statistics.pieces_per_second(),
                statistics.keys_per_piece(),
                statistics.attack_per_minute(),
                statistics.faults,
            )),
        }
    }

    pub(crate) fn practice_suffix(&self) -> &'static str {
        if self.is_practice { ", practice" } else { "" }
    }

    pub fn to_fields(&self) -> String {
        let TableId { day, preset, mode, lines, size } = self.table;
        let (day, lines) = (optional("day", day.map(|day| day.0)), optional("lines", lines));
        format!(
            "id={}{day}\trules={}\tmode={}{lines}\tsize={size}\tend={}\tpractice={}\tscore={}\t\
             level={}\tclears={}\tpieces={}\tms={}",
            self.id,
            preset.name(),
            mode.name(),
            self.outcome_name(),
            self.is_practice,
            self.score,
            self.level,
            join_with_slashes(&self.clears),
            join_with_slashes(&self.locked),
            self.time.as_millis(),
        )
    }

    pub fn from_fields(fields: &mut Fields) -> Option<Self> {
        Some(Self {
            id: fields.parsed("id")?,
            table: TableId {
                day: fields.parsed("day").map(Reverse),
                preset: fields.named("rules")?,
                mode: fields.named("mode")?,
                lines: fields.parsed("lines"),
                size: fields.size("size")?,
            },
            outcome: fields.read("end", |name| {
                (name == UNFINISHED).then_some(None).or(Outcome::from_name(name).map(Some))
            })?,
            is_practice: fields.parsed("practice")?,
            score: fields.parsed("score")?,
            level: fields.parsed("level")?,
            clears: fields.counts("clears")?,
            locked: fields.counts("pieces")?,
            time: Micros::millis(fields.parsed::<u32>("ms")?.into()),
        })
    }
}

/// Writes the summary line, shortening the description to fit 80 columns unless `{:#}` is used.
impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const COLUMNS: usize = 80;
        let Self { score, level, table, .. } = self;
        let (lines, pieces, time) = (self.lines(), self.pieces(), FormattedTime(self.time));
        let totals =
            format!("Score {score}, lines {lines}, level {level}, pieces {pieces}, time {time}");
        let (practice, outcome) = (self.practice_suffix(), self.outcome_name());
        if f.alternate() {
            return write!(f, "{totals} ({table}{practice}, {outcome})");
        }
        let game = table.short_name();
        let mode = if table.day.is_some() { "daily" } else { table.mode.name() };
        let endings = [
            format!("{game}{practice}, {outcome}"),
            format!("{game}{practice}"),
            format!("{mode}{practice}"),
            if self.is_practice { "practice" } else { outcome }.to_owned(),
        ];
        let mut summaries = endings.iter().map(|ending| format!("{totals} ({ending})"));
        f.write_str(&summaries.find(|line| line.len() < COLUMNS).unwrap_or(totals))
    }
}

/// Returns the percentage of cleared lines that were cleared four at a time.
pub(crate) fn quad_rate(clears: [u32; 4]) -> u64 {
    let [singles, doubles, triples, quads] = clears.map(u64::from);
    400 * quads / (singles + 2 * doubles + 3 * triples + 4 * quads).max(1)
}

/// Displays a duration as `M:SS.mmm`, or with `{:#}` as `M:SS`.
pub(crate) struct FormattedTime(pub(crate) Micros);

impl fmt::Display for FormattedTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0.as_seconds();
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)?;
        if f.alternate() { Ok(()) } else { write!(f, ".{:03}", self.0.as_millis() % 1000) }
    }
}
