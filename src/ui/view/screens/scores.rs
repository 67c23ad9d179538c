//! High-score tables.

use crate::engine::Size;
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::ui::view::page::{Page, PageLine};
use std::ops::Range;

pub const TITLE: &str = "HIGH SCORES";
pub const WIDTH: i32 = 62;

/// The columns of a row, as many as the width allows.
fn columns(
    width: i32,
    [place, initials, figure, lines, start, level, login, date]: [&str; 8],
) -> String {
    let login: String = login.chars().take(9).collect();
    let date: String = date.chars().take(10).collect();
    let mut row = format!("{place:>2} {initials:<4}{figure:>10}");
    for column in [
        format!("{lines:>7}"),
        format!("{start:>6}"),
        format!("{level:>6}"),
        format!("  {login:<9}"),
        format!(" {date}"),
    ] {
        if (row.chars().count() + column.chars().count()) as i32 + 2 > width {
            break;
        }
        row += &column;
    }
    row
}

/// A heading and some of a table's places, one of which may be marked.
pub fn table_lines(
    tables: &ScoreTables,
    table: TableId,
    places: Range<usize>,
    marked: Option<usize>,
    width: i32,
) -> Vec<PageLine> {
    let figure = if table.mode.is_race() { "Time" } else { "Score" };
    let heading = columns(width, ["#", "Name", figure, "Lines", "Start", "Level", "Login", "Date"]);
    let row = |place: usize| {
        let number = (place + 1).to_string();
        let label = match tables.rows(table).get(place) {
            Some(HighScore { result, initials, login, when, start_level, .. }) => {
                let start = start_level.map_or("-".into(), |level| level.to_string());
                let (lines, level) = (result.lines().to_string(), result.level.to_string());
                columns(
                    width,
                    [
                        &number,
                        initials,
                        &result.headline(),
                        &lines,
                        &start,
                        &level,
                        login,
                        &when.to_string(),
                    ],
                )
            }
            None => columns(width, [&number, "-", "", "", "", "", "", ""]),
        };
        if marked == Some(place) { PageLine::Marked(label) } else { PageLine::pair(label, "") }
    };
    [PageLine::Heading(heading)].into_iter().chain(places.map(row)).collect()
}

/// One table among all that there are.
pub struct ScoresScreen<'a> {
    pub tables: &'a ScoreTables,
    pub table: TableId,
    pub is_own_file: bool,
    pub index: usize,
    pub count: usize,
    /// The place that the cursor is on.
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
            if let PageLine::Marked(text) = line { PageLine::item(text, "", true) } else { line }
        };
        let mut lines =
            vec![PageLine::Blank, PageLine::Title(self.table.to_string()), PageLine::Blank];
        lines.extend(
            table_lines(self.tables, self.table, places, selected, width)
                .into_iter()
                .map(with_cursor),
        );
        lines.extend([PageLine::Blank, PageLine::Note(note)]);
        let enter = if selected.is_some() { "Enter: watch   " } else { "" };
        Page {
            title: TITLE.into(),
            lines,
            keys: format!("{enter}Left, Right: tables   Esc: back"),
            width: WIDTH,
        }
    }
}
