//! The STATS panel, which counts line clears and pieces by kind, and the panel of playing rates.

use super::previews::draw_shape;
use crate::engine::{Cell, Orientation, Piece, Position, Scoreboard, Shade, Shapes};
use crate::play::result::quad_rate;
use crate::play::statistics::Statistics;
use crate::ui::view::canvas::Style;
use crate::ui::view::scale::Scale;
use crate::ui::view::skin::Skin;
use crate::ui::view::tiles::{Block, GridPainter};
use crate::ui::view::tui_window::{Align, Window, formatted_width};
use std::fmt::Display;

pub(crate) const RATES_WIDTH: i32 = 11;
pub(crate) const RATES_ROWS: i32 = 4;
const LINE_ROWS: i32 = 6;

/// The height of each form of the STATS panel, including its frame.
const ONE_COLUMN: i32 = 32;
const TWO_COLUMNS: i32 = 20;
const LETTERS: i32 = 12;
const LINES_ONLY: i32 = LINE_ROWS + 2;
const WIDTH_FOR_TWO_COLUMNS: i32 = 24;

/// Returns the heights at which a panel of this width can be drawn, tallest first.
pub(crate) fn heights(width: i32) -> impl Iterator<Item = i32> {
    let forms = [ONE_COLUMN, TWO_COLUMNS, LETTERS, LINES_ONLY].into_iter();
    forms.filter(move |&form| form != TWO_COLUMNS || width >= WIDTH_FOR_TWO_COLUMNS)
}

/// Which statistics about lines appear at the top of the panel.
#[derive(Clone, Copy)]
pub(crate) enum LineStatisticsKind {
    ByKind,
    ForNes { to_beat: Option<u64> },
}

/// A drought is a run of pieces without an I. NES players ignore droughts shorter than this.
const SHORTEST_DROUGHT: u32 = 13;

/// Draws the statistics that NES players follow. "Burn" counts the lines since the last quad.
fn draw_for_nes(window: &mut Window, top: i32, totals: &Scoreboard, to_beat: Option<u64>) {
    let [.., quads] = totals.clears;
    window.pair(top, "Quads", quads, Style::PLAIN);
    window.pair(top + 1, "Quad rate", format_args!("{}%", quad_rate(totals.clears)), Style::PLAIN);
    window.pair(top + 2, "Burn", totals.burn, Style::PLAIN);
    to_beat.inspect(|score| window.pair(top + 3, "To beat", score, Style::PLAIN));
    if totals.drought >= SHORTEST_DROUGHT {
        window.pair(top + 4, "Drought", totals.drought, Style::BOLD);
    }
}

pub(crate) fn draw(window: Window, totals: &Scoreboard, lines: LineStatisticsKind, skin: &Skin) {
    let size = window.size();
    let form = heights(size.width).find(|&form| form <= size.height);
    let mut window = window.panel("STATS", Align::Left, skin.accent()).inset(1, 0);
    let top = i32::from(form == Some(ONE_COLUMN));
    window.heading(top, "Lines");
    if let LineStatisticsKind::ForNes { to_beat } = lines {
        draw_for_nes(&mut window, top + 1, totals, to_beat);
    } else {
        let counts = [totals.lines()].into_iter().chain(totals.clears).zip(top + 1..);
        for (label, (count, y)) in
            ["Total", "Single", "Double", "Triple", "Quad"].iter().zip(counts)
        {
            window.pair(y, label, count, Style::PLAIN);
        }
    }
    let below = top + LINE_ROWS + i32::from(size.height > LETTERS);
    match form {
        Some(ONE_COLUMN) => draw_pictures(&mut window, below, 1, totals, skin),
        Some(TWO_COLUMNS) => draw_pictures(&mut window, below, 2, totals, skin),
        Some(LETTERS) => draw_letters(&mut window, below, totals),
        _ => {}
    }
}

fn draw_pictures(window: &mut Window, top: i32, columns: i32, totals: &Scoreboard, skin: &Skin) {
    window.heading(top, "Tetrominos");
    let picture_rows = 3 * ((Piece::ALL.len() as i32 - 1) / columns) + 1;
    let first_row = top + 1 + i32::from(window.size().height - top > picture_rows + 1);
    let width = (window.size().width + 2) / columns;
    for (piece, index) in Piece::ALL.into_iter().zip(0..) {
        let at = Position::new(index % columns * width, first_row + index / columns * 3);
        let block = Block::Faint(Cell::of(piece, Shade::ALL[index as usize % 3]));
        let mask = Shapes::SRS.mask(piece, Orientation::Up);
        draw_shape(window, at, mask, block, GridPainter { skin, scale: Scale::Compact });
        // With two columns, each count stays close to its own piece to avoid confusion.
        let count = totals.locked[piece as usize];
        let beside = at.x + 2 * mask.size().width.max(3) + 1;
        let rightmost = window.size().width - formatted_width(count);
        let x = if columns > 1 { beside.min(rightmost) } else { rightmost };
        window.text(Position::new(x, at.y + mask.size().height - 1), count, Style::PLAIN);
    }
}

/// Draws pieces per second, keys per piece, attack (garbage rows) per minute, and finesse faults.
pub(crate) fn draw_rates(mut window: Window, statistics: Statistics) {
    let mut row = |y, label: &str, value: &dyn Display| {
        window.line(y, Align::Left, label, Style::DIM);
        window.line(y, Align::Right, value, Style::PLAIN);
    };
    row(0, "PPS", &format_args!("{:.2}", statistics.pieces_per_second()));
    row(1, "KPP", &format_args!("{:.2}", statistics.keys_per_piece()));
    row(2, "APM", &format_args!("{:.1}", statistics.attack_per_minute()));
    row(3, "Faults", &statistics.faults);
}

fn draw_letters(window: &mut Window, top: i32, totals: &Scoreboard) {
    window.heading(top, "Tetrominos");
    let width = (window.size().width + 2) / 3;
    for (piece, index) in Piece::ALL.into_iter().zip(0..) {
        let at = Position::new(index % 3 * width, top + 1 + index / 3);
        let (letter, count) = (piece.letter(), totals.locked[piece as usize]);
        window.text(at, format_args!("{letter} {count}"), Style::PLAIN);
    }
}
