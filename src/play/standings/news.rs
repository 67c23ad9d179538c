//! What has happened in the standings since a player last looked.
//!
//! A score file only grows, so that moment is a number of lines. Two passes find who has overtaken
//! the player. The first finds the player's own bests, and the second finds who has beaten them,
//! and whether they had done so already.

use super::collector::Collector;
use super::entry::Entry;
use super::ladder::Ladder;
use super::page::{ListId, StandingsPage, StandingsQuery, Window};
use super::people::{PerPerson, PersonId};
use crate::play::ranking::HighScore;
use crate::play::result::TableId;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The news names no more than this many of the people who have overtaken the player.
const MAX_NAMED: usize = 3;
/// The news needs only the leader of the daily sprint, apart from the player's own row.
const LEADER: Window = Window::From { first: 0, count: 1 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewsQuery {
    pub today: u32,
    /// The value of [`News::lines`] in the last news that the player saw.
    pub lines_seen: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct News {
    /// The number of lines that the score file has.
    pub lines: u64,
    /// The people who most recently overtook the player, latest first.
    pub overtakings: Vec<Overtaking>,
    /// How many people have overtaken the player, including those who are not named.
    pub overtaker_count: u32,
    pub daily: StandingsPage,
    pub own_streak: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overtaking {
    pub name: String,
    pub list: ListId,
}

/// The first pass. It needs only the entries that name the player.
pub struct OwnEntries<'a> {
    player: &'a str,
    query: NewsQuery,
    bests: BTreeMap<TableId, OwnBest>,
    /// The ladder is compared with what it was after this line, if the player is on it.
    ladder_seen_until: Option<u64>,
}

struct OwnBest {
    rank_value: u64,
    /// Someone who was ahead by this line is no news. That is the later of the player's last look
    /// and the line of this game.
    seen_until: u64,
    /// Whether each person has beaten this game in the lines that have been read so far.
    is_ahead: PerPerson<bool>,
}

impl<'a> OwnEntries<'a> {
    pub fn new(query: NewsQuery, player: &'a str) -> Self {
        Self { player, query, bests: BTreeMap::new(), ladder_seen_until: None }
    }

    pub fn add(&mut self, entry: &Entry, line: u64) {
        let seen_until = line.max(self.query.lines_seen);
        match entry {
            Entry::Score(HighScore { person, result, .. }) if person == self.player => {
                let is_current =
                    result.table.day.is_none_or(|Reverse(day)| day == self.query.today);
                let best = self.bests.get(&result.table).map(|it| it.rank_value);
                if let Some(rank_value) =
                    result.rank_value().filter(|&it| is_current && Some(it) > best)
                {
                    let is_ahead = PerPerson::default();
                    self.bests.insert(result.table, OwnBest { rank_value, seen_until, is_ahead });
                }
            }
            Entry::Match(_) if entry.people().any(|it| it == self.player) => {
                self.ladder_seen_until = Some(seen_until)
            }
            _ => {}
        }
    }
}

/// The second pass, which needs every entry.
pub struct NewsCollector<'a> {
    own: OwnEntries<'a>,
    standings: Collector,
    ladder_as_seen: Option<Ladder>,
    /// Each person's latest overtaking of the player in a table.
    overtook: PerPerson<Option<TableOvertaking>>,
    /// Whether each person has a score from this program, as opposed to the C program.
    has_score: PerPerson<bool>,
    lines: u64,
}

#[derive(Clone, Copy)]
struct TableOvertaking {
    line: u64,
    table: TableId,
}

impl<'a> NewsCollector<'a> {
    pub fn new(own: OwnEntries<'a>) -> Self {
        let list = ListId::of(TableId::daily(own.query.today));
        let mut standings =
            Collector::new(StandingsQuery::Rows { list, window: LEADER }, own.player);
        standings.ladder = Some(Ladder::default());
        Self {
            own,
            standings,
            ladder_as_seen: None,
            overtook: PerPerson::default(),
            has_score: PerPerson::default(),
            lines: 0,
        }
    }

    pub fn add(&mut self, entry: &Entry, line: u64) {
        if self.ladder_as_seen.is_none() && self.own.ladder_seen_until.is_some_and(|it| line > it) {
            self.ladder_as_seen = self.standings.ladder.clone();
        }
        self.standings.add(entry, line);
        self.lines = line;
        let Entry::Score(score @ HighScore { result, .. }) = entry else { return };
        let person = self.standings.people.player_of(score);
        *self.has_score.get_mut(person) |= !score.person.is_empty();
        if let Some(own) = self.own.bests.get_mut(&result.table)
            && result.rank_value() > Some(own.rank_value)
            && !std::mem::replace(own.is_ahead.get_mut(person), true)
            && line > own.seen_until
        {
            *self.overtook.get_mut(person) = Some(TableOvertaking { line, table: result.table });
        }
    }

    /// Returns None if nobody else is in any of the standings.
    pub fn news(&self) -> Option<News> {
        let Collector { people, player, ladder, dailies, .. } = &self.standings;
        let rated = ladder.as_ref()?.ranked(people);
        let scorers = self.has_score.listed(people).filter(|(_, has_score)| **has_score);
        let mut everyone = scorers.map(|(it, _)| it).chain(rated.iter().map(|&(it, _)| it));
        if everyone.all(|it| it == *player) {
            return None;
        }

        let in_tables =
            self.overtook.listed(people).filter_map(|(person, it)| Some((person, (*it)?)));
        let mut in_tables: Vec<_> = in_tables.collect();
        in_tables.sort_by_key(|(_, it)| Reverse(it.line));
        let on_ladder = rated.iter().map(|&(person, _)| person).filter(|&person| {
            self.has_passed_on_ladder(person) == Some(true)
                && self.overtook.get(person).is_none_or(Option::is_none)
        });
        let all = in_tables.iter().map(|&(person, it)| (person, ListId::of(it.table)));
        let all = all.chain(on_ladder.map(|person| (person, ListId::Ladder)));
        let named = |(person, list)| Overtaking { name: people.name(person).into(), list };
        Some(News {
            lines: self.lines,
            overtakings: all.clone().take(MAX_NAMED).map(named).collect(),
            overtaker_count: all.count() as u32,
            daily: self.standings.page(ListId::of(TableId::daily(self.own.query.today)), LEADER),
            own_streak: dailies.as_ref()?.streak_of(*player),
        })
    }

    fn has_passed_on_ladder(&self, person: PersonId) -> Option<bool> {
        let is_ahead = |it: &Ladder| it.points_of(person) > it.points_of(self.standings.player);
        Some(is_ahead(self.standings.ladder.as_ref()?) && !is_ahead(self.ladder_as_seen.as_ref()?))
    }
}
