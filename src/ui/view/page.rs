//! Pages are menus, dialogs and lists. Their lines wrap and scroll to fit the available space.

use super::canvas::{Canvas, Rect, Style};
use super::layout::Layout;
use super::panels::banner;
use super::scale::Scale;
use super::skin::Skin;
use super::tiles::{Block, GridPainter};
use super::tui_window::{Align, Window, width_of};
use crate::engine::{Named, Position, Size};
use crate::text::wrap;
use crate::ui::input::ChoiceList;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PageLine {
    /// An empty line. Empty lines are dropped first when the page is too tall.
    Blank,
    Title(String),
    /// Centred text that wraps.
    Text(String),
    /// Dim, centred text that wraps.
    Note(String),
    Heading(String),
    /// Dim, indented text that wraps, and that says more about the line above it.
    Detail(String),
    Pair {
        label: String,
        value: String,
    },
    /// A label and a value that the player can select with the cursor.
    Item {
        label: String,
        value: String,
        is_selected: bool,
    },
    /// A value on the left, a label in the centre, and a value on the right.
    Columns([String; 3]),
    /// One screen row of large digits. In `rows`, `#` is a block and a space separates two digits.
    Blocks {
        rows: Vec<String>,
        scale: Scale,
        color: DigitColor,
    },
    /// A highlighted line that is not under the cursor.
    Highlighted(String),
}

/// The colour of large digits: the accent colour, a rainbow for good news, or red for bad news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigitColor {
    Plain,
    Good,
    Bad,
}

impl PageLine {
    pub(crate) fn pair(label: impl ToString, value: impl ToString) -> Self {
        Self::Pair { label: label.to_string(), value: value.to_string() }
    }

    pub(crate) fn item(label: impl ToString, value: impl ToString, is_selected: bool) -> Self {
        Self::Item { label: label.to_string(), value: value.to_string(), is_selected }
    }

    pub(crate) fn choices<T: Named>(list: ChoiceList<T>) -> impl Iterator<Item = Self> {
        list.choices.iter().map(move |&it| Self::item(it.name(), "", it == list.selected))
    }

    /// Creates an item whose value the player changes with the left and right arrow keys.
    pub(crate) fn choice(
        label: impl ToString,
        value: impl std::fmt::Display,
        is_selected: bool,
    ) -> Self {
        let value = if is_selected { format!("<{value}>") } else { format!("{value} ") };
        Self::item(label, value, is_selected)
    }

    fn wrapped(&self, width: i32) -> Vec<Self> {
        let wrap_as =
            |text, kind: fn(String) -> Self| wrap(text, width).into_iter().map(kind).collect();
        match self {
            Self::Text(text) => wrap_as(text, Self::Text),
            Self::Note(text) => wrap_as(text, Self::Note),
            Self::Detail(text) => wrap(text, width - 5).into_iter().map(Self::Detail).collect(),
            Self::Title(text) if width_of(text) > width => wrap_as(text, Self::Title),
            Self::Item { label, value, is_selected }
                if !value.is_empty() && width_of(label) + width_of(value) + 4 > width =>
            {
                let label_line = |(row, text)| Self::item(text, "", *is_selected && row == 0);
                let values = wrap(value, width - 1).into_iter().map(|text| Self::pair("", text));
                wrap(label, width - 2).iter().enumerate().map(label_line).chain(values).collect()
            }
            other => vec![other.clone()],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub(crate) title: String,
    pub lines: Vec<PageLine>,
    /// Key hints for the bottom edge, separated by three spaces. The last is never dropped to fit.
    pub(crate) keys: String,
    /// The preferred width of the lines, in columns.
    pub(crate) width: i32,
}

impl Page {
    /// The number of columns that the frame and the margins take, on both sides together.
    const BORDER_COLUMNS: i32 = 4;

    /// Creates a placeholder page, which is shown while the real contents are loading.
    pub(crate) fn loading(title: &str, note: String) -> Self {
        const WIDTH: i32 = 62;
        let lines = vec![PageLine::Blank, PageLine::Note(note), PageLine::Blank];
        Self { title: title.into(), lines, keys: "Esc: back".into(), width: WIDTH }
    }

    /// Returns the width that a page's lines get on this screen, which is at most `wanted`.
    pub(crate) fn width_on(screen: Size, wanted: i32) -> i32 {
        wanted.min(screen.width - Self::BORDER_COLUMNS)
    }

    /// Draws the page in a box in the middle of the screen, over whatever is already there.
    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        self.draw_under_banner(canvas, skin, 0);
    }

    /// Clears the screen and draws the page, with the banner above it if there is room.
    pub fn draw_full_screen(&self, canvas: &mut Canvas, skin: &Skin) {
        canvas.clear();
        self.draw_over(canvas, skin);
    }

    /// Draws the page like [`draw_full_screen`](Self::draw_full_screen), without clearing the
    /// screen first.
    pub(crate) fn draw_over(&self, canvas: &mut Canvas, skin: &Skin) {
        self.draw_under_banner(canvas, skin, i32::MAX);
    }

    /// Draws the page's lines in the middle of `area`, without a frame, a title or key hints.
    pub(crate) fn draw_bare(&self, canvas: &mut Canvas, area: Rect, skin: &Skin) {
        let lines = self.fitted(area.size());
        let area = area.centered(Size::new(area.width, lines.len() as i32));
        draw_lines(Window::new(canvas, area), &lines, skin);
    }

    fn draw_under_banner(&self, canvas: &mut Canvas, skin: &Skin, most_banner_rows: i32) {
        let screen = Rect::of(canvas.size());
        let width = Self::width_on(screen.size(), self.width);
        let lines = self.fitted(Size::new(width, screen.height - 2));
        let size = Size::new(width + Self::BORDER_COLUMNS, lines.len() as i32 + 2);
        let space = Size::new(screen.width, most_banner_rows.min(screen.height - size.height));
        let banner_rows = banner::rows_within(space);
        let all = screen.centered(Size::new(screen.width, banner_rows + size.height));
        banner::draw(canvas, all.rows(0, banner_rows), skin);
        let area = all.rows(banner_rows, size.height).centered(size);
        let title = if self.title.is_empty() { String::new() } else { format!(" {} ", self.title) };
        let inside = Window::new(canvas, area).framed(&title, Align::Center, skin.accent());
        draw_lines(inside.inset(1, 0), &lines, skin);
        let mut hints = self.keys.split("   ").filter(|hint| !hint.is_empty()).collect::<Vec<_>>();
        while hints.len() > 1 && width_of(&hints.join("   ")) > width {
            hints.remove(hints.len() - 2);
        }
        if !hints.is_empty() {
            let mut edge = Window::new(canvas, area.inset(1, 0).rows(area.height - 1, 1));
            edge.shortened_line(
                0,
                Align::Center,
                format_args!(" {} ", hints.join("   ")),
                Style::PLAIN,
            );
        }
    }

    /// Draws the page inside the well if it fits there, and otherwise on a cleared screen.
    pub fn draw_in_well(&self, canvas: &mut Canvas, layout: &Layout, skin: &Skin) {
        const WIDEST: i32 = 28;
        let well = layout.well;
        let needed = self.lines.iter().filter(|&line| *line != PageLine::Blank).count() as i32;
        if !well.size().encloses(Size::new(self.width, needed)) {
            return self.draw_full_screen(canvas, skin);
        }
        Window::new(canvas, layout.well_and_headroom()).fill(Style::PLAIN);
        if layout.banner.is_none() && layout.headroom > 0 {
            banner::draw(canvas, well.rows(-layout.headroom, 1), skin);
        }
        self.draw_bare(canvas, well.centered(Size::new(WIDEST, well.height)), skin);
    }

    /// Fits the lines into `room`: wraps them, drops blank ones, then scrolls to show the cursor.
    fn fitted(&self, room: Size) -> Vec<PageLine> {
        let mut lines: Vec<_> = self.lines.iter().flat_map(|it| it.wrapped(room.width)).collect();
        let rows = room.height.max(0) as usize;
        while lines.len() > rows
            && let Some(blank) = lines.iter().rposition(|line| *line == PageLine::Blank)
        {
            lines.remove(blank);
        }
        let is_selected = |line: &_| matches!(line, &PageLine::Item { is_selected: true, .. });
        let cursor = lines.iter().position(is_selected).unwrap_or(0);
        let first = (cursor + 2).min(lines.len()).saturating_sub(rows).min(cursor);
        let end = first + rows;
        if lines.len() > end && rows > 2 && cursor != end - 1 {
            lines[end - 1] = PageLine::Note("...".into());
        }
        lines.into_iter().skip(first).take(rows).collect()
    }
}

fn draw_lines(mut window: Window, lines: &[PageLine], skin: &Skin) {
    for (line, y) in lines.iter().zip(0..) {
        let mut row = |ch: char, label: &str, value: &str, style| {
            window.fill_row(y, ' ', style);
            window.line(y, Align::Left, format_args!("{ch} {label}"), style);
            if !value.is_empty() {
                window.line(y, Align::Right, format_args!("{value} "), style);
            }
        };
        match line {
            PageLine::Blank => {}
            PageLine::Pair { label, value }
            | PageLine::Item { label, value, is_selected: false } => {
                row(' ', label, value, Style::PLAIN);
            }
            PageLine::Item { label, value, .. } => row('>', label, value, Style::REVERSE),
            PageLine::Columns([left, label, right]) => {
                row(' ', left, &format!("{right} "), Style::PLAIN);
                window.line(y, Align::Center, label, Style::DIM);
            }
            &PageLine::Blocks { ref rows, scale, color } => {
                let cells = Size::new(rows[0].len() as i32, rows.len() as i32);
                let block_at = |at: Position| {
                    let (before, rest) = rows[at.y as usize].split_at(at.x as usize);
                    let color = match color {
                        DigitColor::Plain => skin.accent().foreground,
                        DigitColor::Good => skin.rainbow(before.matches(' ').count()),
                        DigitColor::Bad => skin.danger(),
                    };
                    rest.starts_with('#').then_some(Block::Painted(color))
                };
                let origin =
                    Position::new((window.size().width - scale.columns(cells.width)) / 2, y);
                GridPainter { skin, scale }.draw(&mut window, origin, cells, block_at);
            }
            PageLine::Highlighted(text) => row('*', text, "", skin.accent()),
            PageLine::Title(text) => window.line(y, Align::Center, text, skin.accent()),
            PageLine::Text(text) => window.line(y, Align::Center, text, Style::PLAIN),
            PageLine::Note(text) => window.line(y, Align::Center, text, Style::DIM),
            PageLine::Detail(text) => window.text(Position::new(4, y), text, Style::DIM),
            PageLine::Heading(text) => window.heading(y, format_args!("  {text}")),
        }
    }
}

/// Draws a message along the bottom of the screen, over whatever is already there.
pub fn draw_notice(canvas: &mut Canvas, text: &str) {
    let screen = Rect::of(canvas.size());
    let mut lines: Vec<String> = text.lines().flat_map(|it| wrap(it, screen.width - 2)).collect();
    lines.truncate((screen.height / 3).max(1) as usize);
    let rows = lines.len() as i32;
    let mut window = Window::new(canvas, screen.rows(screen.height - rows, rows));
    window.fill(Style::REVERSE);
    lines.iter().zip(0..).for_each(|(line, y)| window.line(y, Align::Center, line, Style::REVERSE));
}

/// Draws the message that replaces everything else when the terminal is smaller than `needed`.
pub fn draw_too_small(canvas: &mut Canvas, needed: Size, is_running: bool) {
    let state = if is_running { "The match goes on" } else { "Paused" };
    let screen = Rect::of(canvas.size());
    let wordings = [
        format!("{state}: too small.\nIt needs {needed}."),
        format!("Too small, needs {needed}"),
        needed.to_string(),
    ];
    let fits = |lines: &Vec<String>| lines.len() as i32 <= screen.height && screen.width >= 7;
    let wrapped = wordings.map(|text| text.lines().flat_map(|it| wrap(it, screen.width)).collect());
    let lines = wrapped.iter().find(|lines| fits(lines)).unwrap_or(&wrapped[2]);
    let mut window =
        Window::new(canvas, screen.centered(Size::new(screen.width, lines.len() as i32)));
    lines.iter().zip(0..).for_each(|(line, y)| window.line(y, Align::Center, line, Style::PLAIN));
}
