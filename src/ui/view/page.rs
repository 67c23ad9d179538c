//! Menus, dialogs and lists: lines of text that make do with whatever room there is.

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
    /// These are left out first when rows are short.
    Blank,
    Title(String),
    /// Centred, and wrapped.
    Text(String),
    /// As `Text`, but faint.
    Note(String),
    Heading(String),
    Pair {
        label: String,
        value: String,
    },
    /// A pair that the cursor can be on.
    Item {
        label: String,
        value: String,
        is_selected: bool,
    },
    /// Two figures, and between them what they measure.
    Columns([String; 3]),
    /// One row of a large figure: `#` for a block, and a space between its marks.
    Blocks {
        rows: Vec<String>,
        scale: Scale,
        color: DigitColor,
    },
    /// A row that stands out, though the cursor is elsewhere.
    Marked(String),
}

/// What a large figure's colour says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigitColor {
    Plain,
    Good,
    Bad,
}

impl PageLine {
    pub fn pair(label: impl ToString, value: impl ToString) -> Self {
        Self::Pair { label: label.to_string(), value: value.to_string() }
    }

    pub fn item(label: impl ToString, value: impl ToString, is_selected: bool) -> Self {
        Self::Item { label: label.to_string(), value: value.to_string(), is_selected }
    }

    pub fn choices<T: Named>(list: ChoiceList<T>) -> impl Iterator<Item = Self> {
        list.choices.iter().map(move |&it| Self::item(it.name(), "", it == list.selected))
    }

    /// An item whose value the side arrows change.
    pub fn choice(label: impl ToString, value: impl std::fmt::Display, is_selected: bool) -> Self {
        let value = if is_selected { format!("<{value}>") } else { format!("{value} ") };
        Self::item(label, value, is_selected)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub title: String,
    pub lines: Vec<PageLine>,
    /// The keys that work here, three spaces apart, for the bottom edge. The last always shows.
    pub keys: String,
    /// The columns that its lines would like.
    pub width: i32,
}

impl Page {
    /// The frame and a margin, on both sides together.
    const EDGES: i32 = 4;

    /// What stands in for a page until its contents have come.
    pub fn waiting(title: &str, note: String) -> Self {
        const WIDTH: i32 = 62;
        let lines = vec![PageLine::Blank, PageLine::Note(note), PageLine::Blank];
        Self { title: title.into(), lines, keys: "Esc: back".into(), width: WIDTH }
    }

    /// The columns that lines get on this screen.
    pub fn width_on(screen: Size, wanted: i32) -> i32 {
        wanted.min(screen.width - Self::EDGES)
    }

    /// In a box in the middle of the screen, over what is there.
    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        self.draw_under_banner(canvas, skin, 0);
    }

    /// On a screen of its own, with the banner if there is room.
    pub fn draw_alone(&self, canvas: &mut Canvas, skin: &Skin) {
        canvas.clear();
        self.draw_over(canvas, skin);
    }

    /// As [`draw_alone`](Self::draw_alone), over a backdrop.
    pub fn draw_over(&self, canvas: &mut Canvas, skin: &Skin) {
        self.draw_under_banner(canvas, skin, i32::MAX);
    }

    /// Its lines alone, in the middle of an area.
    pub fn draw_bare(&self, canvas: &mut Canvas, area: Rect, skin: &Skin) {
        let lines = self.fitted(area.size());
        draw_lines(
            Window::new(canvas, area.centered(Size::new(area.width, lines.len() as i32))),
            &lines,
            skin,
        );
    }

    fn draw_under_banner(&self, canvas: &mut Canvas, skin: &Skin, most_banner_rows: i32) {
        let screen = Rect::of(canvas.size());
        let width = Self::width_on(screen.size(), self.width);
        let lines = self.fitted(Size::new(width, screen.height - 2));
        let size = Size::new(width + Self::EDGES, lines.len() as i32 + 2);
        let space = Size::new(screen.width, most_banner_rows.min(screen.height - size.height));
        let banner_rows = banner::rows_within(space);
        let all = screen.centered(Size::new(screen.width, banner_rows + size.height));
        banner::draw(canvas, all.rows(0, banner_rows), skin);
        let area = all.rows(banner_rows, size.height).centered(size);
        let title = if self.title.is_empty() { String::new() } else { format!(" {} ", self.title) };
        let inside = Window::new(canvas, area).framed(&title, Align::Center, skin.accent());
        draw_lines(inside.inset(1, 0), &lines, skin);
        let mut hints = self.keys.split("   ").filter(|hint| !hint.is_empty()).collect::<Vec<_>>();
        while hints.len() > 1 && width_of(hints.join("   ")) > width {
            hints.remove(hints.len() - 2);
        }
        if !hints.is_empty() {
            let mut edge = Window::new(canvas, area.inset(1, 0).rows(area.height - 1, 1));
            edge.sentence(0, Align::Center, format_args!(" {} ", hints.join("   ")), Style::PLAIN);
        }
    }

    /// In the well if that is large enough, and otherwise on a screen of its own.
    pub fn draw_in_well(&self, canvas: &mut Canvas, layout: &Layout, skin: &Skin) {
        const WIDEST: i32 = 28;
        let well = layout.well;
        let needed = self.lines.iter().filter(|&line| *line != PageLine::Blank).count() as i32;
        if !well.size().encloses(Size::new(self.width, needed)) {
            return self.draw_alone(canvas, skin);
        }
        Window::new(canvas, layout.well_and_headroom()).fill(Style::PLAIN);
        if layout.banner.is_none() && layout.headroom > 0 {
            banner::draw(canvas, well.rows(-layout.headroom, 1), skin);
        }
        self.draw_bare(canvas, well.centered(Size::new(WIDEST, well.height)), skin);
    }

    /// Wraps text, then sheds blank lines, then scrolls to keep the cursor in view.
    fn fitted(&self, room: Size) -> Vec<PageLine> {
        let wrapped = |line: &PageLine| match line {
            PageLine::Text(text) => {
                wrap(text, room.width).into_iter().map(PageLine::Text).collect()
            }
            PageLine::Note(text) => {
                wrap(text, room.width).into_iter().map(PageLine::Note).collect()
            }
            PageLine::Title(text) if width_of(text) > room.width => {
                wrap(text, room.width).into_iter().map(PageLine::Title).collect()
            }
            PageLine::Item { label, value, is_selected }
                if !value.is_empty() && width_of(label) + width_of(value) + 4 > room.width =>
            {
                let labels = wrap(label, room.width - 2).into_iter().enumerate();
                let labels =
                    labels.map(|(row, text)| PageLine::item(text, "", *is_selected && row == 0));
                labels
                    .chain(wrap(value, room.width - 1).into_iter().map(|it| PageLine::pair("", it)))
                    .collect()
            }
            other => vec![other.clone()],
        };
        let mut lines: Vec<PageLine> = self.lines.iter().flat_map(wrapped).collect();
        let rows = room.height.max(0) as usize;
        while let Some(blank) =
            lines.iter().rposition(|line| *line == PageLine::Blank).filter(|_| lines.len() > rows)
        {
            lines.remove(blank);
        }
        let cursor =
            lines.iter().position(|line| matches!(line, PageLine::Item { is_selected: true, .. }));
        let first =
            (cursor.unwrap_or(0) + 2).saturating_sub(rows).min(lines.len().saturating_sub(rows));
        let first = first.min(cursor.unwrap_or(0));
        let (last, count) = ((first + rows).saturating_sub(1), lines.len());
        if count > first + rows && rows > 2 && cursor != Some(last) {
            lines[last] = PageLine::Note("...".into());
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
            PageLine::Marked(text) => row('*', text, "", skin.accent()),
            PageLine::Title(text) => window.line(y, Align::Center, text, skin.accent()),
            PageLine::Text(text) => window.line(y, Align::Center, text, Style::PLAIN),
            PageLine::Note(text) => window.line(y, Align::Center, text, Style::DIM),
            PageLine::Heading(text) => window.heading(y, format_args!("  {text}")),
        }
    }
}

/// A message along the bottom of the screen, over whatever is there.
pub fn draw_notice(canvas: &mut Canvas, text: &str) {
    let screen = Rect::of(canvas.size());
    let mut lines: Vec<String> = text.lines().flat_map(|it| wrap(it, screen.width - 2)).collect();
    lines.truncate((screen.height / 3).max(1) as usize);
    let rows = lines.len() as i32;
    let mut window = Window::new(canvas, screen.rows(screen.height - rows, rows));
    window.fill(Style::REVERSE);
    lines.iter().zip(0..).for_each(|(line, y)| window.line(y, Align::Center, line, Style::REVERSE));
}

/// All that a screen too small for the game shows.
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
