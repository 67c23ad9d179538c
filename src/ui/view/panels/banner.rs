//! Draws the game's name: as a logo in blocks if there is room, and otherwise as a line of text.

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
/// The size of the logo when each of its blocks is one column wide.
const LOGO: Size = Size::new(LETTERS[0].len() as i32, LETTERS.len() as i32);
/// On a screen this tall, the logo's blocks are two columns wide if there is room for that.
const TALL_SCREEN: i32 = 46;

/// Returns how many rows the banner takes in this space, including the blank row below it.
pub(crate) fn rows_within(space: Size) -> i32 {
    if space.width >= LOGO.width && space.height > LOGO.height {
        LOGO.height + 1
    } else {
        rows_as_text(space)
    }
}

pub(crate) fn rows_as_text(space: Size) -> i32 {
    space.height.clamp(0, 2)
}

pub(crate) fn draw(canvas: &mut Canvas, area: Rect, skin: &Skin) {
    let is_wide = canvas.size().height >= TALL_SCREEN && area.width >= 2 * LOGO.width;
    let mut window = Window::new(canvas, area);
    window.fill(Style::PLAIN);
    if !area.size().encloses(LOGO) {
        let left = (area.width - width_of(TITLE)).max(0) / 2;
        for (letter, index) in TITLE.chars().zip(0..) {
            let style = Style::bold(skin.rainbow(index as usize));
            window.put(Position::new(left + index, 0), letter, style);
        }
        return;
    }
    let block: &[char] = if is_wide { &[' ', ' '] } else { &[' '] };
    let (block_width, gaps) = (block.len() as i32, width_of(TITLE) - 1);
    // Letters made of narrow blocks run together, so they get wider gaps if there is room.
    let extra_gap = i32::from(!is_wide && area.width >= LOGO.width + gaps + 2);
    let left = (area.width - LOGO.width * block_width - gaps * extra_gap) / 2;
    let styles: [_; TITLE.len()] = std::array::from_fn(|index| Style::solid(skin.rainbow(index)));
    for (row, y) in LETTERS.iter().zip(0..) {
        let mut letter = 0;
        for (ch, x) in row.bytes().zip(0..) {
            letter += usize::from(ch == b' ');
            if ch == b'#' {
                let x = left + x * block_width + letter as i32 * extra_gap;
                window.put_chars(Position::new(x, y), block, styles[letter]);
            }
        }
    }
}
