//! The title screen: the logo, the start menu, the top scores, the news, and a sample of the
//! current theme.

use super::menu::{MenuItem, StartMenu};
use super::news::NewsLines;
use crate::engine::{Cell, Named, Piece, Position, Shade, Size};
use crate::play::ranking::HighScore;
use crate::text::wrap;
use crate::ui::view::canvas::{Canvas, Rect, Style};
use crate::ui::view::page::{Page, PageLine};
use crate::ui::view::panels::banner;
use crate::ui::view::scale::Scale;
use crate::ui::view::skin::Skin;
use crate::ui::view::tiles::{Block, GridPainter};
use crate::ui::view::tui_window::{Align, Window, width_of};

const MENU_WIDTH: i32 = 32;
const SIDE_WIDTH: i32 = 20;
/// The smallest screen for the full layout, which has the scores and the sample beside the menu.
const ROOMY: Size = Size::new(60, 22);
const BODY_ROWS: i32 = 11;
const PLACES: i32 = 3;
/// A shorter screen has neither the explanation of the selected item nor the news.
const ROWS_FOR_AN_EXPLANATION: i32 = 20;
const NEWS_ROWS: usize = 2;
const GAP: &str = "   ";

/// A sample board with a T piece above its ghost. The ghost is written in lower case.
const SAMPLE_BOARD: [&str; 6] =
    ["...TTT....", "....T.....", ".OO......I", "LOO.....JI", "LZZtttSSJI", "LLZZtSSJJI"];

pub struct TitleScreen<'a> {
    pub menu: StartMenu<'a>,
    /// The high scores for the selected kind of game, or `None` if it has no table or they are
    /// still loading.
    pub best: Option<&'a [HighScore]>,
    pub news: NewsLines<'a>,
}

impl TitleScreen<'_> {
    pub(crate) fn has_room_for_news(screen: Size) -> bool {
        screen.height >= ROWS_FOR_AN_EXPLANATION
    }

    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        let screen = Rect::of(canvas.size());
        if screen.size().encloses(ROOMY) {
            self.draw_roomy(canvas, screen, skin)
        } else {
            self.draw_as_list(canvas, screen, skin)
        }
    }

    fn draw_roomy(&self, canvas: &mut Canvas, screen: Rect, skin: &Skin) {
        const LOGO_ROWS: i32 = 6;

        let lines = self.menu.lines();
        let extra_rows = (lines.len() as i32 - BODY_ROWS).clamp(0, screen.height - ROOMY.height);
        let (body_rows, gap) =
            (BODY_ROWS + extra_rows, i32::from(screen.height > ROOMY.height + extra_rows + 3));
        let all = screen.centered(Size::new(screen.width, ROOMY.height + extra_rows + 3 * gap));
        banner::draw(canvas, all.rows(0, LOGO_ROWS), skin);
        let body =
            all.rows(LOGO_ROWS + gap, body_rows).centered(Size::new(ROOMY.width - 2, body_rows));
        let list = Rect { width: MENU_WIDTH, ..body };
        Page { lines, ..Page::default() }.draw_bare(canvas, list, skin);
        let side = Rect { x: body.right() - SIDE_WIDTH, width: SIDE_WIDTH, ..body };
        self.draw_best(Window::new(canvas, side), skin);
        let sample_rows = SAMPLE_BOARD.len() as i32;
        let sample = side.rows(body_rows - sample_rows, sample_rows);
        draw_sample_board(Window::new(canvas, sample), skin);
        let foot = Rect { y: body.bottom(), height: screen.height - body.bottom(), ..body };
        self.draw_foot(canvas, foot, gap, skin);
    }

    /// Draws the links, the news, the explanation and the hints. The news makes room for itself
    /// here, so that nothing above jumps when it arrives.
    fn draw_foot(&self, canvas: &mut Canvas, area: Rect, gap: i32, skin: &Skin) {
        const ROWS_OF_TEXT: i32 = 3;
        let width = canvas.size().width - 2;
        let news = self.news.fitted(width, NEWS_ROWS);
        let mut spare_rows = area.height - ROWS_OF_TEXT - news.len() as i32;
        let wanted_blanks = [1, 1, if news.is_empty() { gap } else { 1 }, gap];
        let [over_links, under_links, under_news, over_hints] = wanted_blanks.map(|wanted| {
            let rows = wanted.min(spare_rows);
            spare_rows -= rows;
            rows
        });
        self.draw_links(Window::new(canvas, area.rows(over_links, 1)));
        let mut window = Window::new(canvas, Rect { x: 1, width, ..area });
        let news_row = over_links + 1 + under_links;
        draw_news(&mut window, &news, news_row);
        let explanation_row = news_row + news.len() as i32 + under_news;
        window.shortened_line(explanation_row, Align::Center, self.menu.explanation(), Style::DIM);
        let hints_row = explanation_row + 1 + over_hints;
        window.line(hints_row, Align::Center, &self.hint_rows(width)[0], skin.accent());
    }

    /// Draws the menu as one list, for a small screen. As the screen gets shorter, the logo becomes
    /// text, then the explanation and the news are dropped, and then the list scrolls.
    fn draw_as_list(&self, canvas: &mut Canvas, screen: Rect, skin: &Skin) {
        let mut lines = self.menu.lines();
        lines.push(PageLine::Blank);
        let link = |item: MenuItem| PageLine::item(item.name(), "", item == self.menu.selected);
        lines.extend(MenuItem::LINKS.map(link));
        let rows_for_news = if Self::has_room_for_news(screen.size()) { NEWS_ROWS } else { 0 };
        let news = self.news.fitted(screen.width, rows_for_news);
        if let Some([best, ..]) = self.best.filter(|_| news.is_empty()) {
            let note = format!("Best here: {:.3} {}", best.initials, best.result.score_or_time());
            lines.extend([PageLine::Blank, PageLine::Note(note)]);
        }
        let mut hints = self.hint_rows(screen.width);
        hints.truncate(if screen.height >= 12 { 2 } else { 1 });
        let explanation_rows = if screen.height >= ROWS_FOR_AN_EXPLANATION { 3 } else { 0 };
        let news_rows = news.len() as i32;
        let foot_rows = news_rows + explanation_rows + hints.len() as i32;
        let text_rows = lines.len() as i32 + foot_rows;
        let logo_rows =
            banner::rows_within(Size::new(screen.width, screen.height - text_rows)).max(1);
        let all = screen.centered(Size::new(screen.width, logo_rows + text_rows));
        banner::draw(canvas, all.rows(0, logo_rows), skin);
        let list = all.rows(logo_rows, all.height - logo_rows - foot_rows);
        let list = list.centered(Size::new(MENU_WIDTH, list.height));
        Page { lines, ..Page::default() }.draw_bare(canvas, list, skin);
        let mut foot = Window::new(canvas, all.rows(all.height - foot_rows, foot_rows));
        draw_news(&mut foot, &news, explanation_rows);
        let explanation = wrap(&self.menu.explanation(), screen.width);
        let first_row = i32::from(explanation.len() < 3);
        for (text, y) in explanation.iter().zip(first_row..explanation_rows) {
            foot.line(y, Align::Center, text, Style::DIM);
        }
        for (text, y) in hints.iter().zip(news_rows + explanation_rows..) {
            foot.line(y, Align::Center, text, skin.accent());
        }
    }

    fn hint_rows(&self, width: i32) -> Vec<String> {
        let mut rows: Vec<String> = Vec::new();
        for hint in self.menu.hints() {
            let room = width - width_of(GAP) - width_of(hint);
            match rows.last_mut().filter(|row| width_of(row) <= room) {
                Some(row) => *row += &format!("{GAP}{hint}"),
                None => rows.push(hint.into()),
            }
        }
        rows
    }

    fn draw_links(&self, mut window: Window) {
        let cell = |item: MenuItem| width_of(item.name()) + 3;
        let spare = window.size().width - MenuItem::LINKS.into_iter().map(cell).sum::<i32>();
        let mut x = 0;
        for item in MenuItem::LINKS {
            let is_selected = item == self.menu.selected;
            let (ch, style) = if is_selected { ('>', Style::REVERSE) } else { (' ', Style::PLAIN) };
            window.text(Position::new(x, 0), format_args!("{ch} {} ", item.name()), style);
            x += cell(item) + spare / (MenuItem::LINKS.len() as i32 - 1);
        }
    }

    fn draw_best(&self, mut window: Window, skin: &Skin) {
        let Some(best) = self.best else { return };
        window.line(0, Align::Left, "BEST HERE", skin.accent());
        if best.is_empty() {
            window.line(1, Align::Left, "No scores yet.", Style::DIM);
        }
        for (HighScore { initials, result, .. }, place) in best.iter().zip(1..=PLACES) {
            let label = format_args!("{place}  {initials:.3}");
            window.pair(place, label, result.score_or_time(), Style::PLAIN);
        }
    }
}

fn draw_news(window: &mut Window, lines: &[String], first_row: i32) {
    for (line, y) in lines.iter().zip(first_row..) {
        window.shortened_line(y, Align::Center, line, Style::PLAIN);
    }
}

fn draw_sample_board(mut window: Window, skin: &Skin) {
    let block_at = |at: Position| {
        let letter = char::from(SAMPLE_BOARD[at.y as usize].as_bytes()[at.x as usize]);
        let piece = Piece::from_letter(letter)?;
        let cell = Cell::of(piece, Shade::ALL[[1, 2, 1, 0, 0, 2, 1][piece as usize]]);
        Some(if letter.is_lowercase() { Block::Ghost(cell) } else { Block::Solid(cell) })
    };
    window.fill(skin.on_well());
    let cells = Size::new(SAMPLE_BOARD[0].len() as i32, SAMPLE_BOARD.len() as i32);
    let painter = GridPainter { skin, scale: Scale::Compact };
    painter.draw(&mut window, Position::default(), cells, block_at);
}
