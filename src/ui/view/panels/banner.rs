//! The title: in blocks where there is room, and otherwise as a line of text.

use crate::engine::{Piece, Position, Shade, Size};
use crate::ui::view::skin::Skin;
use crate::ui::view::tui_window::{Align, Window, width_of};

const TITLE: &str = "TETROMINOTRIS";
const LETTERS: [&str; 5] = [
    "### ### ### ##. ### #...# # #..# ### ### ##. # ###",
    ".#. #.. .#. #.# #.# ##.## # ##.# #.# .#. #.# # #..",
    ".#. ##. .#. ##. #.# #.#.# # #.## #.# .#. ##. # ###",
    ".#. #.. .#. #.# #.# #...# # #..# #.# .#. #.# # ..#",
    ".#. ### .#. #.# ### #...# # #..# ### .#. #.# # ###",
];
/// At one column for each block. Where there is room, a block gets two.
const LEAST: Size = Size::new(LETTERS[0].len() as i32, LETTERS.len() as i32);

/// How many rows of this space the banner takes, with its margin below.
pub fn rows_within(space: Size) -> i32 {
    if space.width >= LEAST.width && space.height > LEAST.height {
        LEAST.height + 1
    } else {
        space.height.clamp(0, 2)
    }
}

pub fn draw(mut window: Window, skin: &Skin) {
    let size = window.size();
    if !size.holds(LEAST) {
        return window.line(0, Align::Center, TITLE, skin.accent());
    }
    let block = &"  "[..(size.width / LEAST.width).min(2) as usize];
    let left = (size.width - LEAST.width * width_of(block)) / 2;
    for (row, y) in LETTERS.iter().zip(0..) {
        let mut letter = 0;
        for (mark, x) in row.chars().zip(0..) {
            letter += usize::from(mark == ' ');
            if mark == '#' {
                let style = skin.solid(Piece::ALL[letter % 7], Shade::ALL[letter % 3]);
                window.text(Position::new(left + x * width_of(block), y), block, style);
            }
        }
    }
}
