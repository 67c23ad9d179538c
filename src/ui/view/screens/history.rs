//! The player's games, their bests, and a chart of recent results.

use crate::engine::{Micros, Size};
use crate::play::local_time::LocalTime;
use crate::play::ranking::PastGame;
use crate::play::result::{FormattedTime, GameResult, TableId};
use crate::play::versus::Tally;
use crate::ui::view::page::{Page, PageLine};
use std::collections::BTreeMap;

const WIDTH: i32 = 74;
/// Below this there is room for a game and its result, and little else.
const NARROW: i32 = 48;
const BEST: &str = "best";

/// The scores or times of a table's last few ranked games, oldest first.
pub fn recent(games: &[PastGame], table: TableId, count: usize) -> Vec<u64> {
    let results = games.iter().map(|game| &game.result);
    let ranked = results.filter(|result| result.table == table && result.rank_value().is_some());
    let figure = |it: &GameResult| if table.mode.is_race() { it.time.0 } else { it.score };
    let mut figures: Vec<u64> = ranked.take(count).map(figure).collect();
    figures.reverse();
    figures
}

/// A bar for each figure, as rows of text from the top down. The least figure gets the least bar.
pub fn chart(figures: &[u64], rows: usize, is_utf8: bool) -> Vec<String> {
    let chars: Vec<char> = if is_utf8 { " ▁▂▃▄▅▆▇█" } else { " _.:#" }.chars().collect();
    let steps = chars.len() - 1;
    let (least, most) = (figures.iter().min().unwrap_or(&0), figures.iter().max().unwrap_or(&0));
    let height = |figure: u64| {
        let above_least = u128::from(figure - least) * (rows * steps - 1) as u128;
        above_least.checked_div((most - least).into()).map_or(rows * steps, |it| it as usize + 1)
    };
    let ch = |figure, row: usize| chars[height(figure).saturating_sub(row * steps).min(steps)];
    (0..rows).rev().map(|row| figures.iter().map(|&figure| ch(figure, row)).collect()).collect()
}

pub struct HistoryScreen<'a> {
    /// Every game, newest first.
    pub games: &'a [PastGame],
    /// The index of each table's best game.
    pub bests: &'a BTreeMap<TableId, usize>,
    /// Indices of the games that are listed.
    pub listed: &'a [usize],
    /// Matches won and lost against each opponent.
    pub tallies: &'a BTreeMap<String, Tally>,
    pub lists_bests: bool,
    pub selected: usize,
    pub is_utf8: bool,
    /// Where the logs are, with a slash at the end.
    pub folder: &'a str,
}

impl HistoryScreen<'_> {
    pub fn page(&self, screen: Size, local_time: impl Fn(i64) -> LocalTime) -> Page {
        let width = Page::width_on(screen, WIDTH);
        let (title, other) =
            if self.lists_bests { ("PERSONAL BESTS", "all games") } else { ("HISTORY", "bests") };
        let is_unfinished = |&index: &usize| self.games[index].result.outcome.is_none();
        let enter = if self.listed.get(self.selected).is_some_and(is_unfinished) {
            "continue   w: watch"
        } else {
            "watch"
        };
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
            vec![PageLine::Heading(columns(width, ["Date", "Game", "Result", "Lines", ""]))];
        for (row, &index) in self.listed.iter().enumerate().skip(first).take(rows) {
            let game @ PastGame { result, started, .. } = &self.games[index];
            let remark = match result.is_practice {
                _ if self.bests.get(&result.table) == Some(&index) => BEST,
                true => "practice",
                false => result.outcome_name(),
            };
            let (date, game) = (local_time(*started).to_string(), game.title());
            let text = columns(
                width,
                [&date, &game, &result.headline(), &result.lines().to_string(), remark],
            );
            lines.push(PageLine::item(text, "", row == self.selected));
        }
        lines.resize(1 + rows.min(self.listed.len()), PageLine::Blank);
        lines.extend(details);
        Page {
            title: format!("{title} {}/{}", self.selected + 1, self.listed.len()),
            lines,
            keys,
            width: WIDTH,
        }
    }

    fn details(&self, index: usize, width: i32) -> Vec<PageLine> {
        let PastGame { result, file, opponent, .. } = &self.games[index];
        let statistics_line = result
            .statistics_line(self.games[index].statistics)
            .filter(|_| width >= NARROW)
            .map_or(PageLine::Blank, PageLine::Text);
        let is_race = result.table.mode.is_race();
        let figures = recent(self.games, result.table, (width - 14).max(0) as usize / 2);
        let label = |figure: Option<&u64>| match figure {
            Some(&time) if is_race => FormattedTime(Micros(time)).to_string(),
            score => score.map(u64::to_string).unwrap_or_default(),
        };
        let scale = [label(figures.iter().max()), String::new(), label(figures.iter().min())];
        let bar_row = |(row, label): (String, String)| {
            let bars: String = row.chars().flat_map(|ch| [' ', ch]).collect();
            PageLine::pair(format!("{label:>9} {bars}"), "")
        };
        let kind = if is_race { "times" } else { "scores" };
        let heading = match figures.len() {
            0 => "No ranked games".into(),
            _ if width < NARROW => format!("Recent {kind}"),
            _ => format!("Recent {kind} of this kind, newest last"),
        };
        let is_narrow = width < NARROW;
        let about =
            if is_narrow { result.outcome_name().into() } else { format!("{}{file}", self.folder) };
        if let Some(name) = opponent {
            let Tally { ours, theirs } = self.tallies.get(name).copied().unwrap_or_default();
            let heading = PageLine::Heading(format!("Matches against {name}"));
            return vec![
                PageLine::Note(about),
                statistics_line,
                heading,
                PageLine::pair("Won", ours),
                PageLine::pair("Lost", theirs),
                PageLine::Blank,
            ];
        }
        let head = [PageLine::Note(about), statistics_line, PageLine::Heading(heading)];
        head.into_iter()
            .chain(chart(&figures, scale.len(), self.is_utf8).into_iter().zip(scale).map(bar_row))
            .collect()
    }
}

fn columns(width: i32, [date, game, result, lines, remark]: [&str; 5]) -> String {
    let (room, star) = ((width - 13).max(0) as usize, if remark == BEST { '*' } else { ' ' });
    match width {
        WIDTH.. => format!("{date:<16.16}  {game:<24.24}{result:>10}{lines:>7}  {remark}"),
        NARROW.. => format!("{game:<24.24}{result:>10}  {remark}"),
        _ => format!("{game:<room$.room$}{result:>9}{star}"),
    }
}
