//! Answers a query about the standings in one pass over the entries of a score file. It keeps only
//! what the lists that were asked for need.

use super::bests::Bests;
use super::dailies::Dailies;
use super::entry::Entry;
use super::ladder::Ladder;
use super::page::{
    BestGame, ListId, Merit, OwnStanding, Selection, Standing, StandingsPage, StandingsQuery,
    Window,
};
use super::people::{People, PersonId};
use crate::engine::Setup;
use crate::play::ranking::HighScore;
use crate::play::result::TableId;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub struct Collector {
    query: StandingsQuery,
    pub(super) people: People,
    pub(super) player: PersonId,
    bests: BTreeMap<TableId, Bests>,
    start_levels: BTreeSet<u32>,
    /// This and the ladder are None unless the query needs them.
    pub(super) dailies: Option<Dailies>,
    pub(super) ladder: Option<Ladder>,
}

/// A row of a list, before it has a name and a place.
struct Ranked {
    person: PersonId,
    merit: Merit,
}

impl Collector {
    /// `player` is the name of the person who asks.
    pub fn new(query: StandingsQuery, player: &str) -> Self {
        let (last_day, has_ladder) = match query {
            StandingsQuery::Rows { list: ListId::Ladder, .. } => (None, true),
            StandingsQuery::Rows { list: ListId::Week { last_day }, .. } => (Some(last_day), false),
            StandingsQuery::Rows { list: ListId::Table { table, .. }, .. } => {
                (table.day.map(|Reverse(day)| day), false)
            }
            StandingsQuery::Whole(selection) => (Some(selection.today), !selection.is_narrowed()),
        };
        let mut people = People::default();
        Self {
            query,
            player: people.id_of(player),
            people,
            bests: BTreeMap::new(),
            start_levels: BTreeSet::new(),
            dailies: last_day.map(Dailies::up_to),
            ladder: has_ladder.then(Ladder::default),
        }
    }

    /// `line` is the number of the entry's line in its file.
    pub fn add(&mut self, entry: &Entry, line: u64) {
        match (entry, &mut self.ladder) {
            (Entry::Score(score), _) => self.add_score(score, line),
            (Entry::Match(rated), Some(ladder)) => ladder.add(rated, &mut self.people),
            (Entry::Match(_), None) => {}
            (Entry::Listing(it), _) => self.people.set_unlisted(&it.person, it.is_unlisted),
        }
    }

    fn add_score(&mut self, score: &HighScore, line: u64) {
        let table = score.result.table;
        if let Some(dailies) = self.dailies.as_mut().filter(|_| table.day.is_some()) {
            dailies.add(self.people.player_of(score), &score.result);
        }
        let start = match self.query {
            StandingsQuery::Rows { list: ListId::Table { table: wanted, start }, .. }
                if wanted == table =>
            {
                self.start_levels
                    .extend(score.start_level.filter(|_| table.preset.has_standings_by_level()));
                start
            }
            StandingsQuery::Whole(selection) if selection.includes(table) => selection.start,
            _ => return,
        };
        if start.is_none_or(|level| score.start_level == Some(level)) {
            self.bests.entry(table).or_default().add(self.people.player_of(score), score, line);
        }
    }

    /// Returns the answer to the query, once every entry has been added.
    pub fn pages(&self) -> Vec<StandingsPage> {
        let selection = match self.query {
            StandingsQuery::Rows { list, window } => return vec![self.page(list, window)],
            StandingsQuery::Whole(selection) => selection,
        };
        let Selection { start, today, is_all, .. } = selection;
        let tables = self.bests.keys().map(|&table| ListId::Table { table, start });
        let others = [ListId::Week { last_day: today }, ListId::Ladder];
        let lists = tables.chain(others.into_iter().filter(|_| !selection.is_narrowed()));
        let min_count = |list| match list {
            ListId::Table { table, .. } if table.size != Setup::DEFAULT_SIZE && !is_all => 2,
            _ => 1,
        };
        let pages = lists.map(|list| self.page(list, Window::From { first: 0, count: u32::MAX }));
        pages.filter(|page| page.count >= min_count(page.list)).collect()
    }

    fn ranked(&self, list: ListId) -> Option<Vec<Ranked>> {
        let people = &self.people;
        Some(match list {
            ListId::Ladder => rows_of(self.ladder.as_ref()?.ranked(people), Merit::Rating),
            ListId::Week { .. } => rows_of(self.dailies.as_ref()?.week(people), Merit::Week),
            ListId::Table { table, .. } => {
                let dailies =
                    self.dailies.as_ref().filter(|it| table.day == Some(Reverse(it.last_day)));
                let with_streak = |(person, game)| {
                    (person, BestGame { streak: dailies.map(|it| it.streak_of(person)), ..game })
                };
                rows_of(self.bests.get(&table)?.ranked(people).map(with_streak), Merit::Game)
            }
        })
    }

    pub(super) fn page(&self, list: ListId, window: Window) -> StandingsPage {
        let ranked = self.ranked(list).unwrap_or_default();
        let own_index = ranked.iter().position(|row| row.person == self.player);
        let (first, count) = match window {
            Window::From { first, count } => (first, count),
            Window::UpToOwn { count } => {
                (own_index.map_or(0, |index| (index as u32 + 1).saturating_sub(count)), count)
            }
        };
        let standing = |index| self.standing(&ranked, index);
        let own = |index: usize| {
            Some(OwnStanding {
                index: index as u32,
                row: standing(index)?,
                rival: standing(index.checked_sub(1).unwrap_or(1)),
                last_match: self.ladder.as_ref().and_then(|it| it.last_match_of(self.player)),
            })
        };
        StandingsPage {
            list,
            count: ranked.len() as u32,
            first,
            rows: (first as usize..).take(count as usize).map_while(standing).collect(),
            own: own_index.and_then(own),
            start_levels: self.start_levels.iter().copied().collect(),
            is_unlisted: !self.people.is_listed(self.player),
        }
    }

    /// Of two equal games the earlier ranks higher, as in the tables. Equal points share a place.
    fn standing(&self, ranked: &[Ranked], index: usize) -> Option<Standing> {
        let &Ranked { person, merit } = ranked.get(index)?;
        let ahead = match merit {
            Merit::Game(_) => index,
            _ => ranked[..index].partition_point(|row| row.merit.measure() != merit.measure()),
        };
        Some(Standing { place: ahead as u32 + 1, name: self.people.name(person).into(), merit })
    }
}

fn rows_of<T>(
    ranked: impl IntoIterator<Item = (PersonId, T)>,
    merit: fn(T) -> Merit,
) -> Vec<Ranked> {
    ranked.into_iter().map(|(person, it)| Ranked { person, merit: merit(it) }).collect()
}

impl Selection {
    fn is_narrowed(self) -> bool {
        self.preset.is_some() || self.mode.is_some() || self.start.is_some()
    }

    fn includes(self, table: TableId) -> bool {
        self.preset.is_none_or(|preset| preset == table.preset)
            && self.mode.is_none_or(|mode| mode == table.mode)
            && self.lines.is_none_or(|lines| {
                lines == table.lines.unwrap_or(table.preset.rules().sprint_lines)
            })
            && (self.start.is_none() || table.preset.has_standings_by_level())
            && (self.is_all || table.day.is_none_or(|Reverse(day)| day == self.today))
    }
}
