//! STATS: lines by kind, and pieces by kind.

use super::previews::draw_shape;
use crate::engine::{Cell, Orientation, Piece, Position, Scoreboard, Shade, Shapes};
use crate::ui::canvas::Style;
use crate::ui::skin::{Scale, Skin};
use crate::ui::tui_window::{Align, Window, width_of};

const LINE_ROWS: i32 = 6;

pub fn draw(window: Window, totals: &Scoreboard, skin: &Skin) {
    let mut window = window.framed("STATS", Align::Left, skin.accent()).inset(1, 0);
    let spare = window.size().height - LINE_ROWS;
    let top = i32::from(spare >= 24);
    window.heading(top, "Lines");
    let counts = [totals.lines()].into_iter().chain(totals.clears);
    let labels = ["Total", "Single", "Double", "Triple", "Quad"];
    for ((label, count), y) in labels.into_iter().zip(counts).zip(top + 1..) {
        window.pair(y, label, count, Style::PLAIN);
    }
    match spare {
        24.. => draw_pictures(&mut window, top + LINE_ROWS + 1, 1, totals, skin),
        12.. if window.size().width >= 19 => {
            draw_pictures(&mut window, LINE_ROWS + 1, 2, totals, skin)
        }
        4.. => draw_letters(&mut window, LINE_ROWS + i32::from(spare > 4), totals),
        _ => {}
    }
}

fn draw_pictures(window: &mut Window, top: i32, columns: i32, totals: &Scoreboard, skin: &Skin) {
    window.heading(top, "Tetrominos");
    let first_row = top + 1 + i32::from(window.size().height - top > 11);
    let width = (window.size().width + 2) / columns;
    for (piece, index) in Piece::ALL.into_iter().zip(0..) {
        let at = Position::new(index % columns * width, first_row + index / columns * 3);
        let tile = skin.cell(Cell::of(piece, Shade::ALL[index as usize % 3]), Scale::Compact);
        let mask = Shapes::SRS.mask(piece, Orientation::Up);
        draw_shape(window, at, mask, tile, Scale::Compact);
        // In two columns a count stays close to its piece, lest it be taken for the next one's.
        let count = totals.locked[piece as usize];
        let beside = at.x + 2 * mask.size().width.max(3) + 1;
        let rightmost = window.size().width - width_of(count);
        let x = if columns > 1 { beside.min(rightmost) } else { rightmost };
        window.text(Position::new(x, at.y + mask.size().height - 1), count, Style::PLAIN);
    }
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
