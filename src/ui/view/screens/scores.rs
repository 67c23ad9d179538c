//! The page that shows the high-score tables.

use crate::engine::Size;
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::ui::view::page::{Page, PageLine};
use std::ops::Range;

pub(crate) const TITLE: &str = "HIGH SCORES";
pub(crate) const WIDTH: i32 = 62;

/// Formats one row of a table, leaving out the columns at the right that do not fit in `width`.
fn format_row(width: i32, cells: [&str; 8]) -> String {
    let [place, initials, result, lines, start, level, login, date] = cells;
    let mut row = format!("{place:>2} {initials:<4}{result:>10}");
    for column in [
        format!("{lines:>7}"),
        format!("{start:>6}"),
        format!("{level:>6}"),
        format!("  {login:<9.9}"),
        format!(" {date:.10}"),
    ] {
        if (row.chars().count() + column.chars().count()) as i32 + 2 > width {
            break;
        }
        row += &column;
    }
    row
}

/// Returns a heading and the given places of a table. The place `marked` is highlighted.
pub(crate) fn table_lines(
    tables: &ScoreTables,
    table: TableId,
    places: Range<usize>,
    marked: Option<usize>,
    width: i32,
) -> Vec<PageLine> {
    let kind = if table.mode.is_race() { "Time" } else { "Score" };
    let heading =
        format_row(width, ["#", "Name", kind, "Lines", "Start", "Level", "Login", "Date"]);
    let row = |place: usize| {
        let number = (place + 1).to_string();
        let label = match tables.rows(table).get(place) {
            Some(HighScore { result, initials, login, when, start_level, .. }) => {
                let start = start_level.map_or("-".into(), |level| level.to_string());
                let (lines, level) = (result.lines().to_string(), result.level.to_string());
                let (result, date) = (result.score_or_time(), when.to_string());
                format_row(
                    width,
                    [&number, initials, &result, &lines, &start, &level, login, &date],
                )
            }
            None => format_row(width, [&number, "-", "", "", "", "", "", ""]),
        };
        if marked == Some(place) { PageLine::Highlighted(label) } else { PageLine::pair(label, "") }
    };
    [PageLine::Heading(heading)].into_iter().chain(places.map(row)).collect()
}

/// The page for one high-score table, which is number `index` (from 0) out of `count`.
pub struct ScoresScreen<'a> {
    pub tables: &'a ScoreTables,
    pub table: TableId,
    pub is_own_file: bool,
    pub index: usize,
    pub count: usize,
    /// The index of the row that the cursor is on.
    pub selected: usize,
    pub is_fetching: bool,
}

impl ScoresScreen<'_> {
    pub fn page(&self, screen: Size) -> Page {
        let (width, rows) = (Page::width_on(screen, WIDTH), (screen.height - 9).max(1) as usize);
        let first = self.selected / rows * rows;
        let places = first..self.tables.places().min(first + rows);
        let selected =
            Some(self.selected).filter(|&place| place < self.tables.rows(self.table).len());
        let whose = if self.is_own_file { ", in your own file" } else { "" };
        let note = if self.is_fetching {
            "Fetching the replay".into()
        } else {
            format!("table {} of {}{whose}", self.index + 1, self.count)
        };
        let with_cursor = |line| {
            if let PageLine::Highlighted(text) = line {
                PageLine::item(text, "", true)
            } else {
                line
            }
        };
        let mut lines =
            vec![PageLine::Blank, PageLine::Title(self.table.to_string()), PageLine::Blank];
        let table = table_lines(self.tables, self.table, places, selected, width);
        lines.extend(table.into_iter().map(with_cursor));
        lines.extend([PageLine::Blank, PageLine::Note(note)]);
        let enter = if selected.is_some() { "Enter: watch   " } else { "" };
        let keys = format!("{enter}Left, Right: tables   Esc: back");
        Page { title: TITLE.into(), lines, keys, width: WIDTH }
    }
}
