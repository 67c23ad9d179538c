//! The page that shows a high-score table or a list of standings.

use super::standings;
use crate::engine::Size;
use crate::person::shortened;
use crate::play::ranking::{HighScore, ScoreTables};
use crate::play::result::TableId;
use crate::play::standings::{ListId, StandingsPage};
use crate::ui::view::page::{Page, PageLine};
use crate::ui::view::tui_window::width_of;
use std::ops::Range;

const TITLE: &str = "HIGH SCORES";
pub(crate) const WIDTH: i32 = 62;
const BROWSER_WIDTH: i32 = 68;
const MIN_LOGIN_WIDTH: i32 = 11;

/// Formats one row of a table, leaving out the columns at the right that do not fit in `width`.
fn format_row(width: i32, cells: [&str; 8]) -> String {
    let [place, initials, result, lines, start, level, login, date] = cells;
    let login_width = (MIN_LOGIN_WIDTH + (width - WIDTH).max(0)) as usize;
    let mut row = format!("{place:>2} {initials:<4}{result:>10}");
    for column in [
        format!("{lines:>7}"),
        format!("{start:>6}"),
        format!("{level:>6}"),
        format!("  {:<login_width$}", shortened(login, login_width)),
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
            Some(HighScore { result, initials, person, when, start_level, .. }) => {
                let start = start_level.map_or("-".into(), |level| level.to_string());
                let (lines, level) = (result.lines().to_string(), result.level.to_string());
                let (result, date) = (result.score_or_time(), when.to_string());
                format_row(
                    width,
                    [&number, initials, &result, &lines, &start, &level, person, &date],
                )
            }
            None => format_row(width, [&number, "-", "", "", "", "", "", ""]),
        };
        if marked == Some(place) { PageLine::Highlighted(label) } else { PageLine::pair(label, "") }
    };
    [PageLine::Heading(heading)].into_iter().chain(places.map(row)).collect()
}

/// What the High scores screen shows at the moment.
pub enum Contents<'a> {
    Table {
        tables: &'a ScoreTables,
        table: TableId,
        is_own_file: bool,
    },
    Standings(&'a StandingsPage),
    /// The rows are still loading, or the score file cannot be read. `note` tells the player which.
    Missing {
        title: String,
        note: String,
    },
}

/// One page of the High scores screen, which is number `index` (from 0) out of `count`.
pub struct ScoresScreen<'a> {
    pub contents: Contents<'a>,
    pub index: usize,
    pub count: usize,
    /// The names of the pages to the left and to the right.
    pub neighbours: [String; 2],
    /// What the Tab key shows in place of this page, if anything.
    pub other_view: Option<&'static str>,
    /// The index of the row that the cursor is on.
    pub selected: usize,
    pub is_fetching: bool,
}

impl ScoresScreen<'_> {
    /// Returns how many rows of a list fit on one page, besides the player's own.
    pub fn rows_on(screen: Size) -> usize {
        const OTHER_ROWS: i32 = 10;
        (screen.height - OTHER_ROWS).max(1) as usize
    }

    pub(crate) fn loading_page(note: String) -> Page {
        Page { width: BROWSER_WIDTH, ..Page::loading(TITLE, note) }
    }

    pub fn page(&self, screen: Size) -> Page {
        let (width, rows) = (Page::width_on(screen, BROWSER_WIDTH), Self::rows_on(screen));
        let (name, body) = match &self.contents {
            &Contents::Table { tables, table, .. } => {
                (table.to_string(), self.table(tables, table, rows, width))
            }
            Contents::Standings(page) => (page.list.to_string(), self.standings(page, rows, width)),
            Contents::Missing { title, note } => {
                (title.clone(), vec![PageLine::Note(note.clone()), PageLine::Blank])
            }
        };
        let legend = match self.contents {
            Contents::Standings(page) => standings::legend(page).filter(|it| width_of(it) <= width),
            _ => None,
        };
        let head = [
            PageLine::Blank,
            PageLine::Title(name),
            legend.map_or(PageLine::Blank, |it| PageLine::Note(it.into())),
        ];
        let lines = head.into_iter().chain(body).chain([self.position(width)]).collect();
        let title =
            if matches!(self.contents, Contents::Standings(_)) { "STANDINGS" } else { TITLE };
        Page { title: title.into(), lines, keys: self.keys(), width: BROWSER_WIDTH }
    }

    fn table(
        &self,
        tables: &ScoreTables,
        table: TableId,
        rows: usize,
        width: i32,
    ) -> Vec<PageLine> {
        let first = self.selected / rows * rows;
        let places = first..tables.places().min(first + rows);
        let selected = Some(self.selected).filter(|&place| place < tables.rows(table).len());
        let with_cursor = |line| match line {
            PageLine::Highlighted(text) => PageLine::item(text, "", true),
            line => line,
        };
        let lines =
            table_lines(tables, table, places, selected, width).into_iter().map(with_cursor);
        lines.chain([PageLine::Blank]).collect()
    }

    /// Every page of a long list is as tall as the others, so that the frame stays where it is.
    fn standings(&self, page: &StandingsPage, rows: usize, width: i32) -> Vec<PageLine> {
        let mut lines = standings::table_lines(page, Some(self.selected), width);
        if page.count as usize > rows {
            let heading_and_own_row = 1 + usize::from(page.own.is_some());
            lines.resize(rows + heading_and_own_row, PageLine::pair("", ""));
        }
        lines.push(PageLine::Blank);
        lines.extend(
            standings::summary(page)
                .into_iter()
                .flat_map(|it| [PageLine::Text(it), PageLine::Blank]),
        );
        lines
    }

    /// Says which page this is and, if there is room, what is on each side of it.
    fn position(&self, width: i32) -> PageLine {
        if self.is_fetching {
            return PageLine::Note("Fetching the replay".into());
        }
        let is_own_file = matches!(self.contents, Contents::Table { is_own_file: true, .. });
        let whose = if is_own_file { ", in your own file" } else { "" };
        let middle = format!("table {} of {}{whose}", self.index + 1, self.count);
        let [left, right] = &self.neighbours;
        let (left, right) = (format!("< {left}"), format!("{right} >"));
        let room = (width - width_of(&middle)) / 2 - 4;
        if self.count > 1 && width_of(&left).max(width_of(&right)) <= room {
            PageLine::Columns([left, middle, right])
        } else if self.count > 1 {
            PageLine::Note(format!("< {middle} >"))
        } else {
            PageLine::Note(middle)
        }
    }

    fn keys(&self) -> String {
        let (has_replays, has_levels) = match self.contents {
            Contents::Table { tables, table, .. } => (!tables.rows(table).is_empty(), false),
            Contents::Standings(page) => (
                matches!(page.list, ListId::Table { .. }) && page.count > 0,
                !page.start_levels.is_empty(),
            ),
            Contents::Missing { .. } => (false, false),
        };
        let hints = [
            self.other_view.map(|view| format!("Tab: {view}")),
            has_levels.then(|| "s: starting level".into()),
            has_replays.then(|| "Enter: watch".into()),
            Some("Left, Right: tables".into()),
            Some("Esc: back".into()),
        ];
        hints.into_iter().flatten().collect::<Vec<_>>().join("   ")
    }
}
