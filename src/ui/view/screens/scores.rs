//! High-score tables.

use crate::engine::Size;
use crate::play::ranking::{HighScore, Tables};
use crate::play::result::Table;
use crate::ui::view::page::{Line, Page};
use std::ops::Range;

pub const WIDTH: i32 = 56;

/// The columns of a row, as many as the width allows.
fn columns(width: i32, [place, initials, figure, lines, level, login, date]: [&str; 7]) -> String {
    let login: String = login.chars().take(9).collect();
    let date: String = date.chars().take(10).collect();
    let mut row = format!("{place:>2} {initials:<4}{figure:>10}");
    for column in
        [format!("{lines:>7}"), format!("{level:>7}"), format!("  {login:<9}"), format!(" {date}")]
    {
        if (row.chars().count() + column.chars().count()) as i32 + 2 > width {
            break;
        }
        row += &column;
    }
    row
}

/// A heading and some of a table's places, one of which may be marked.
pub fn table_lines(
    tables: &Tables,
    table: Table,
    places: Range<usize>,
    marked: Option<usize>,
    width: i32,
) -> Vec<Line> {
    let figure = if table.mode.is_race() { "Time" } else { "Score" };
    let heading = columns(width, ["#", "Name", figure, "Lines", "Level", "Login", "Date"]);
    let row = |place: usize| {
        let number = (place + 1).to_string();
        let label = match tables.rows(table).get(place) {
            Some(HighScore { result, initials, login, when }) => {
                let (lines, level) = (result.lines().to_string(), result.level.to_string());
                columns(width, [&number, initials, &result.headline(), &lines, &level, login, when])
            }
            None => columns(width, [&number, "-", "", "", "", "", ""]),
        };
        if marked == Some(place) { Line::Marked(label) } else { Line::pair(label, "") }
    };
    [Line::Heading(heading)].into_iter().chain(places.map(row)).collect()
}

/// One table among all that there are.
pub struct Browser<'a> {
    pub tables: &'a Tables,
    pub table: Table,
    pub is_own_file: bool,
    pub index: usize,
    pub count: usize,
    pub first_place: usize,
}

impl Browser<'_> {
    pub fn rows_on(screen: Size) -> usize {
        (screen.height - 9).max(1) as usize
    }

    pub fn page(&self, screen: Size) -> Page {
        let width = Page::width_on(screen, WIDTH);
        let last = self.tables.places().min(self.first_place + Self::rows_on(screen));
        let whose = if self.is_own_file { ", in your own file" } else { "" };
        let mut lines = vec![Line::Blank, Line::Title(self.table.to_string()), Line::Blank];
        lines.extend(table_lines(self.tables, self.table, self.first_place..last, None, width));
        lines.extend([
            Line::Blank,
            Line::Note(format!("table {} of {}{whose}", self.index + 1, self.count)),
        ]);
        Page {
            title: "HIGH SCORES".into(),
            lines,
            keys: "Left, Right: tables   Esc: back".into(),
            width: WIDTH,
        }
    }
}
