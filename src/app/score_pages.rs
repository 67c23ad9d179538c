//! The pages of the High scores screen, in the order in which Left and Right go through them.

use crate::play::hidden_tables::TableList;
use crate::play::ranking::ScoreTables;
use crate::play::result::TableId;
use crate::play::standings::ListId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScorePage {
    /// A table of the best games, which has standings beside it.
    Table(TableId),
    /// A list that has no table: the ladder, the last seven days or a daily sprint.
    List(ListId),
    /// A table of the scores that wait in the player's own file.
    OwnTable(TableId),
}

impl ScorePage {
    pub(super) fn name(self) -> String {
        match self {
            Self::Table(table)
            | Self::OwnTable(table)
            | Self::List(ListId::Table { table, .. }) => table.short_name(),
            Self::List(list) => list.to_string(),
        }
    }
}

/// Returns every page. The screen opens on the table `first`, which has a page even if it is empty.
/// The ladder, the week and today's daily come just before the tables, so that they are a few keys
/// away however many past dailies there are.
pub(super) fn all(
    first: TableId,
    list: TableList,
    own: Option<&ScoreTables>,
    today: u32,
) -> Vec<ScorePage> {
    let (dailies, mut tables): (Vec<_>, Vec<_>) =
        list.tables.into_iter().partition(|it| it.day.is_some());
    tables.push(first);
    tables.sort();
    tables.dedup();
    let (today_table, daily_page) =
        (TableId::daily(today), |table| ScorePage::List(ListId::of(table)));
    let mut pages = Vec::from_iter(list.has_ladder.then_some(ScorePage::List(ListId::Ladder)));
    if !dailies.is_empty() {
        pages.extend([ScorePage::List(ListId::Week { last_day: today }), daily_page(today_table)]);
    }
    pages.extend(tables.into_iter().map(ScorePage::Table));
    pages.extend(dailies.into_iter().filter(|&table| table != today_table).map(daily_page));
    pages.extend(
        own.into_iter().flat_map(|it| TableList::of(it, false).tables).map(ScorePage::OwnTable),
    );
    pages
}
