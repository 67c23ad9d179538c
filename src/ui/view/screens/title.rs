//! The title screen: the logo, the menu, the best scores here, and a glimpse of the theme.

use super::menu::{MenuItem, StartMenu};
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
/// With the side, the links in a row, and the logo.
const ROOMY: Size = Size::new(60, 22);
const BODY_ROWS: i32 = 11;
const PLACES: i32 = 3;
const GAP: &str = "   ";

/// A T above its ghost, which is in small letters.
const SAMPLE_BOARD: [&str; 6] =
    ["...TTT....", "....T.....", ".OO......I", "LOO.....JI", "LZZtttSSJI", "LLZZtSSJJI"];

pub struct TitleScreen<'a> {
    pub menu: StartMenu<'a>,
    /// Of the chosen game's table. None until they have been read, and if it has no table.
    pub best: Option<&'a [HighScore]>,
}

impl TitleScreen<'_> {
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
        let air = i32::from(screen.height > ROOMY.height + 3);
        let all = screen.centered(Size::new(screen.width, ROOMY.height + 3 * air));
        banner::draw(canvas, all.rows(0, LOGO_ROWS), skin);
        let body =
            all.rows(LOGO_ROWS + air, BODY_ROWS).centered(Size::new(ROOMY.width - 2, BODY_ROWS));
        let lines = self.menu.lines();
        let list = Rect { width: MENU_WIDTH, height: lines.len() as i32, ..body };
        Page { lines, ..Page::default() }.draw_bare(canvas, list, skin);
        let side = Rect { x: body.right() - SIDE_WIDTH, width: SIDE_WIDTH, ..body };
        self.draw_best(Window::new(canvas, side), skin);
        draw_sample_board(
            Window::new(
                canvas,
                side.rows(BODY_ROWS - SAMPLE_BOARD.len() as i32, SAMPLE_BOARD.len() as i32),
            ),
            skin,
        );
        self.draw_links(Window::new(canvas, body.rows(BODY_ROWS + 1, 1)));
        let mut foot = Window::new(canvas, all.rows(all.height - 2 - air, 2 + air).inset(1, 0));
        foot.sentence(0, Align::Center, self.menu.explanation(), Style::DIM);
        foot.line(1 + air, Align::Center, &self.hint_rows(screen.width - 2)[0], skin.accent());
    }

    /// The logo goes first, then the explanation, and then the list scrolls.
    fn draw_as_list(&self, canvas: &mut Canvas, screen: Rect, skin: &Skin) {
        const ROWS_FOR_AN_EXPLANATION: i32 = 20;
        let links =
            MenuItem::LINKS.map(|item| PageLine::item(item.name(), "", item == self.menu.selected));
        let best = self.best.and_then(<[_]>::first).map(|it| {
            [
                PageLine::Blank,
                PageLine::Note(format!("Best here: {:.3} {}", it.initials, it.result.headline())),
            ]
        });
        let best = best.into_iter().flatten();
        let lines: Vec<PageLine> = self
            .menu
            .lines()
            .into_iter()
            .chain([PageLine::Blank])
            .chain(links)
            .chain(best)
            .collect();
        let mut hints = self.hint_rows(screen.width);
        hints.truncate(if screen.height >= 12 { 2 } else { 1 });
        let explanation_rows = if screen.height >= ROWS_FOR_AN_EXPLANATION { 3 } else { 0 };
        let foot_rows = explanation_rows + hints.len() as i32;
        let logo_rows = banner::rows_within(Size::new(
            screen.width,
            screen.height - foot_rows - lines.len() as i32,
        ))
        .max(1);
        let all =
            screen.centered(Size::new(screen.width, logo_rows + lines.len() as i32 + foot_rows));
        banner::draw(canvas, all.rows(0, logo_rows), skin);
        let list = all.rows(logo_rows, all.height - logo_rows - foot_rows);
        Page { lines, ..Page::default() }.draw_bare(
            canvas,
            list.centered(Size::new(MENU_WIDTH, list.height)),
            skin,
        );
        let mut foot = Window::new(canvas, all.rows(all.height - foot_rows, foot_rows));
        let explanation = wrap(&self.menu.explanation(), screen.width);
        for (text, y) in explanation.iter().zip(i32::from(explanation.len() < 3)..explanation_rows)
        {
            foot.line(y, Align::Center, text, Style::DIM);
        }
        hints
            .iter()
            .zip(explanation_rows..)
            .for_each(|(text, y)| foot.line(y, Align::Center, text, skin.accent()));
    }

    fn hint_rows(&self, width: i32) -> Vec<String> {
        let mut rows: Vec<String> = Vec::new();
        for hint in self.menu.hints() {
            match rows
                .last_mut()
                .filter(|row| width_of(row) + width_of(GAP) + width_of(hint) <= width)
            {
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
            let (ch, style) = if item == self.menu.selected {
                ('>', Style::REVERSE)
            } else {
                (' ', Style::PLAIN)
            };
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
            window.pair(
                place,
                format_args!("{place}  {initials:.3}"),
                result.headline(),
                Style::PLAIN,
            );
        }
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
    GridPainter { skin, scale: Scale::Compact }.draw(
        &mut window,
        Position::default(),
        cells,
        block_at,
    );
}
