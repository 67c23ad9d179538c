//! The title: in blocks where there is room, and otherwise as a line of text.

use crate::engine::{Position, Size};
use crate::ui::view::canvas::{Canvas, Rect, Style};
use crate::ui::view::skin::Skin;
use crate::ui::view::tui_window::{Window, width_of};

const TITLE: &str = "TETROMINOTRIS";
const LETTERS: [&str; 5] = [
    "### ### ### ##. ### #...# # #..# ### ### ##. # ###",
    ".#. #.. .#. #.# #.# ##.## # ##.# #.# .#. #.# # #..",
    ".#. ##. .#. ##. #.# #.#.# # #.## #.# .#. ##. # ###",
    ".#. #.. .#. #.# #.# #...# # #..# #.# .#. #.# # ..#",
    ".#. ### .#. #.# ### #...# # #..# ### .#. #.# # ###",
];
/// At one column for each block.
const LEAST: Size = Size::new(LETTERS[0].len() as i32, LETTERS.len() as i32);
/// A screen with this many rows gives each block two columns, if it has those too.
const TALL_SCREEN: i32 = 46;

/// How many rows of this space the logo takes, with its margin below.
pub fn rows_within(space: Size) -> i32 {
    if space.width >= LEAST.width && space.height > LEAST.height {
        LEAST.height + 1
    } else {
        rows_as_text(space)
    }
}

pub fn rows_as_text(space: Size) -> i32 {
    space.height.clamp(0, 2)
}

pub fn draw(canvas: &mut Canvas, area: Rect, skin: &Skin) {
    let is_wide = canvas.size().height >= TALL_SCREEN && area.width >= 2 * LEAST.width;
    let (block, mut window) = (if is_wide { "  " } else { " " }, Window::new(canvas, area));
    window.fill(Style::PLAIN);
    if !area.size().encloses(LEAST) {
        let left = (area.width - width_of(TITLE)).max(0) / 2;
        for (letter, index) in TITLE.chars().zip(0..) {
            window.put(
                Position::new(left + index, 0),
                letter,
                Style { foreground: skin.rainbow(index as usize), ..Style::BOLD },
            );
        }
        return;
    }
    // Letters of narrow blocks run together unless they stand further apart.
    let gaps = width_of(TITLE) - 1;
    let more_space = i32::from(!is_wide && area.width >= LEAST.width + gaps + 2);
    let left = (area.width - LEAST.width * width_of(block) - gaps * more_space) / 2;
    for (row, y) in LETTERS.iter().zip(0..) {
        let mut letter = 0;
        for (ch, x) in row.chars().zip(0..) {
            letter += usize::from(ch == ' ');
            if ch == '#' {
                window.text(
                    Position::new(left + x * width_of(block) + letter as i32 * more_space, y),
                    block,
                    Style::solid(skin.rainbow(letter)),
                );
            }
        }
    }
}
