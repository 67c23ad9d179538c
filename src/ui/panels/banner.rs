//! The title: in blocks where there is room, and otherwise as a line of text.

use crate::engine::{Piece, Position, Shade, Size};
use crate::ui::skin::Skin;
use crate::ui::tui_window::{Align, Window};

const TITLE: &str = "TETROMINOTRIS";
const LETTERS: [&str; 5] = [
    "### ### ### ##. ### #...# # #..# ### ### ##. # ###",
    ".#. #.. .#. #.# #.# ##.## # ##.# #.# .#. #.# # #..",
    ".#. ##. .#. ##. #.# #.#.# # #.## #.# .#. ##. # ###",
    ".#. #.. .#. #.# #.# #...# # #..# #.# .#. #.# # ..#",
    ".#. ### .#. #.# ### #...# # #..# ### .#. #.# # ###",
];
const BLOCKS: Size = Size::new(2 * LETTERS[0].len() as i32, LETTERS.len() as i32);

/// How many rows of this space the banner takes, with its margin below.
pub fn rows_within(space: Size) -> i32 {
    if space.width >= BLOCKS.width && space.height > BLOCKS.height {
        BLOCKS.height + 1
    } else {
        space.height.clamp(0, 2)
    }
}

pub fn draw(mut window: Window, skin: &Skin) {
    let size = window.size();
    if !size.holds(BLOCKS) {
        return window.line(0, Align::Center, TITLE, skin.accent());
    }
    let left = (size.width - BLOCKS.width) / 2;
    for (row, y) in LETTERS.iter().zip(0..) {
        let mut letter = 0;
        for (mark, x) in row.chars().zip(0..) {
            letter += usize::from(mark == ' ');
            if mark == '#' {
                let tile = skin.solid(Piece::ALL[letter % 7], Shade::ALL[letter % 3]);
                tile.draw(&mut window, Position::new(left + 2 * x, y));
            }
        }
    }
}
