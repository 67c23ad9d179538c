//! The page that lists the player's past games or personal bests, with a chart of recent results.

use crate::engine::{Micros, Size};
use crate::play::local_time::LocalTime;
use crate::play::log::Header;
use crate::play::ranking::PastGame;
use crate::play::result::{FormattedTime, GameResult, TableId};
use crate::play::versus::Tally;
use crate::ui::view::page::{Page, PageLine};
use std::collections::BTreeMap;

const WIDTH: i32 = 74;
/// On a page narrower than this, each row shows only the kind of game and its result.
const NARROW: i32 = 48;
const BEST: &str = "best";

/// Returns the scores or times of the last `count` ranked games in a table, oldest first.
pub(crate) fn recent(games: &[PastGame], table: TableId, count: usize) -> Vec<u64> {
    let results = games.iter().map(|game| &game.result);
    let ranked = results.filter(|result| result.table == table && result.rank_value().is_some());
    let value = |it: &GameResult| if table.mode.is_race() { it.time.0 } else { it.score };
    let mut values: Vec<u64> = ranked.take(count).map(value).collect();
    values.reverse();
    values
}

/// Draws a bar chart as `rows` lines of text, top first. The smallest value gets the shortest bar.
pub(crate) fn chart(values: &[u64], rows: usize, is_utf8: bool) -> Vec<String> {
    let chars: Vec<char> = if is_utf8 { " ▁▂▃▄▅▆▇█" } else { " _.:#" }.chars().collect();
    let steps = chars.len() - 1;
    let (least, most) = (values.iter().min().unwrap_or(&0), values.iter().max().unwrap_or(&0));
    let height = |value: u64| {
        let above_least = u128::from(value - least) * (rows * steps - 1) as u128;
        above_least.checked_div((most - least).into()).map_or(rows * steps, |it| it as usize + 1)
    };
    let ch = |value, row: usize| chars[height(value).saturating_sub(row * steps).min(steps)];
    (0..rows).rev().map(|row| values.iter().map(|&value| ch(value, row)).collect()).collect()
}

pub struct HistoryScreen<'a> {
    /// All of the player's games, newest first.
    pub games: &'a [PastGame],
    /// For each high-score table, the index in `games` of the player's best game of that kind.
    pub bests: &'a BTreeMap<TableId, usize>,
    /// The indices in `games` of the games to list.
    pub listed: &'a [usize],
    /// The number of matches won and lost against each opponent.
    pub tallies: &'a BTreeMap<String, Tally>,
    pub lists_bests: bool,
    pub selected: usize,
    pub is_utf8: bool,
    /// The path of the folder that holds the game logs, ending in a slash.
    pub folder: &'a str,
}

impl HistoryScreen<'_> {
    pub fn page(&self, screen: Size, local_time: impl Fn(i64) -> LocalTime) -> Page {
        let width = Page::width_on(screen, WIDTH);
        let (title, other) =
            if self.lists_bests { ("PERSONAL BESTS", "all games") } else { ("HISTORY", "bests") };
        let is_unfinished = |&index: &usize| self.games[index].result.outcome.is_none();
        let can_continue = self.listed.get(self.selected).is_some_and(is_unfinished);
        let enter = if can_continue { "continue   w: watch" } else { "watch" };
        let keys = format!("Enter: {enter}   Tab: {other}   Esc: back");
        let Some(&current) = self.listed.get(self.selected) else {
            let lines =
                vec![PageLine::Blank, PageLine::Text("No games here yet.".into()), PageLine::Blank];
            return Page { title: title.into(), lines, keys, width: WIDTH };
        };
        let details = if screen.height >= 18 { self.details(current, width) } else { Vec::new() };
        let rows = (screen.height.min(40) - 5 - details.len() as i32).max(1) as usize;
        let first = self.selected / rows * rows;
        let mut lines =
            vec![PageLine::Heading(format_row(width, ["Date", "Game", "Result", "Lines", ""]))];
        for (row, &index) in self.listed.iter().enumerate().skip(first).take(rows) {
            let game @ PastGame { result, started, .. } = &self.games[index];
            let remark = match result.is_practice {
                _ if self.bests.get(&result.table) == Some(&index) => BEST,
                true => "practice",
                false => result.outcome_name(),
            };
            let (date, game) = (local_time(*started).to_string(), game.title());
            let (headline, cleared) = (result.score_or_time(), result.lines().to_string());
            let text = format_row(width, [&date, &game, &headline, &cleared, remark]);
            lines.push(PageLine::item(text, "", row == self.selected));
        }
        lines.resize(1 + rows.min(self.listed.len()), PageLine::Blank);
        lines.extend(details);
        let title = format!("{title} {}/{}", self.selected + 1, self.listed.len());
        Page { title, lines, keys, width: WIDTH }
    }

    /// Returns four lines with the matches won and lost against a round's opponents.
    fn tally_lines(&self, names: &str) -> Vec<PageLine> {
        const LINES: usize = 4;
        let tally = |name| self.tallies.get(name).copied().unwrap_or_default();
        let mut lines = match names.split(Header::NAME_SEPARATOR).collect::<Vec<_>>()[..] {
            [name] => vec![
                PageLine::Heading(format!("Matches against {name}")),
                PageLine::pair("Won", tally(name).ours),
                PageLine::pair("Lost", tally(name).theirs),
            ],
            ref names => {
                let record =
                    |&name: &_| format!("{name} {}-{}", tally(name).ours, tally(name).theirs);
                let records: Vec<String> = names.iter().map(record).collect();
                let rows = records.chunks(3).map(|row| PageLine::pair(row.join(", "), ""));
                [PageLine::Heading("Matches won and lost".into())].into_iter().chain(rows).collect()
            }
        };
        lines.resize(LINES, PageLine::Blank);
        lines
    }

    /// Returns the lines below the list, which describe the selected game.
    fn details(&self, index: usize, width: i32) -> Vec<PageLine> {
        let PastGame { result, file, opponent, statistics, .. } = &self.games[index];
        let is_narrow = width < NARROW;
        let note =
            if is_narrow { result.outcome_name().into() } else { format!("{}{file}", self.folder) };
        let rates = result.statistics_line(*statistics).filter(|_| !is_narrow);
        let mut lines = vec![PageLine::Note(note), rates.map_or(PageLine::Blank, PageLine::Text)];
        if let Some(names) = opponent {
            return [lines, self.tally_lines(names)].concat();
        }
        let is_race = result.table.mode.is_race();
        let values = recent(self.games, result.table, (width - 14).max(0) as usize / 2);
        let kind = if is_race { "times" } else { "scores" };
        lines.push(PageLine::Heading(match values.len() {
            0 => "No ranked games".into(),
            _ if is_narrow => format!("Recent {kind}"),
            _ => format!("Recent {kind} of this kind, newest last"),
        }));
        let label = |value: Option<&u64>| match value {
            Some(&time) if is_race => FormattedTime(Micros(time)).to_string(),
            score => score.map(u64::to_string).unwrap_or_default(),
        };
        let axis = [label(values.iter().max()), String::new(), label(values.iter().min())];
        for (row, label) in chart(&values, axis.len(), self.is_utf8).iter().zip(axis) {
            let bars: String = row.chars().flat_map(|ch| [' ', ch]).collect();
            lines.push(PageLine::pair(format!("{label:>9} {bars}"), ""));
        }
        lines
    }
}

fn format_row(width: i32, [date, game, result, lines, remark]: [&str; 5]) -> String {
    let (room, star) = ((width - 13).max(0) as usize, if remark == BEST { '*' } else { ' ' });
    match width {
        WIDTH.. => format!("{date:<16.16}  {game:<24.24}{result:>10}{lines:>7}  {remark}"),
        NARROW.. => format!("{game:<24.24}{result:>10}  {remark}"),
        _ => format!("{game:<room$.room$}{result:>9}{star}"),
    }
}
