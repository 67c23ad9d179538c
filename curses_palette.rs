//! A theme's colours, as the terminal's colour numbers and curses' pairs.
//!
//! Each colour takes the slot from 16 to 255 that is already nearest to it, and redefines that
//! slot where the terminal allows. So it is exact under xterm, and close under tmux and under
//! terminals that claim to redefine colours but do not. Slots 0 to 15 are the user's own.

use crate::ui::canvas::Color;
use crate::ui::theme::{Paint, Rgb};
use std::ops::Range;

const DEFAULT_COLOR: i32 = -1;
const PAIRS_IN_AN_ATTRIBUTE: i32 = 256;
const CUBE: Range<i32> = 16..256;
/// Black is left out, because a block must show on a dark background.
const STANDARD: Range<i32> = 1..8;

/// What a colour number means on this terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Depth {
    Standard,
    Cube,
    /// The number is the colour's RGB value.
    Direct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pair {
    foreground: Color,
    background: Color,
}

#[derive(Debug, Default)]
pub struct Palette {
    paints: Vec<Paint>,
    numbers: Vec<i32>,
    /// Curses' pairs 1 and up.
    pairs: Vec<Pair>,
    is_started: bool,
}

impl Palette {
    /// Gives [`Color`] 1 and up their meaning. Returns whether it changed, and so the screen.
    pub fn load(&mut self, paints: &[Paint]) -> bool {
        if paints == self.paints {
            return false;
        }
        // Not before it is needed: with colour started, every change of style costs more bytes.
        if !std::mem::replace(&mut self.is_started, true) {
            ncurses::start_color();
            ncurses::use_default_colors();
        }
        let depth = match ncurses::COLORS() {
            ..256 => Depth::Standard,
            256..0x100_0000 => Depth::Cube,
            _ => Depth::Direct,
        };
        let numbers = choose_numbers(paints, depth);
        for (&paint, &number) in paints.iter().zip(&numbers) {
            let mut loaded = self.paints.iter().zip(&self.numbers);
            let is_loaded = loaded.any(|(&old, &slot)| old == paint && slot == number);
            if let (Paint::Exact(rgb), Depth::Cube, false) = (paint, depth, is_loaded) {
                redefine(number, rgb);
            }
        }
        (self.paints, self.numbers) = (paints.to_vec(), numbers);
        self.pairs.iter().zip(1..).for_each(|(&pair, number)| self.define(pair, number));
        true
    }

    /// The number of the pair, which is defined on first use.
    pub fn pair(&mut self, foreground: Color, background: Color) -> i16 {
        let pair = Pair { foreground, background };
        if let Some(index) = self.pairs.iter().position(|&known| known == pair) {
            return index as i16 + 1;
        }
        let number = self.pairs.len() as i32 + 1;
        if number >= ncurses::COLOR_PAIRS().min(PAIRS_IN_AN_ATTRIBUTE) {
            return 0;
        }
        self.pairs.push(pair);
        self.define(pair, number);
        number as i16
    }

    fn define(&self, pair: Pair, number: i32) {
        let of = |color: Color| {
            let index = usize::from(color.0).checked_sub(1);
            index.and_then(|index| self.numbers.get(index)).copied().unwrap_or(DEFAULT_COLOR)
        };
        ncurses::init_extended_pair(number, of(pair.foreground), of(pair.background));
    }
}

fn redefine(slot: i32, Rgb { red, green, blue }: Rgb) {
    if ncurses::can_change_color() {
        ncurses::init_color(slot as i16, thousandths(red), thousandths(green), thousandths(blue));
    }
}

/// Rounds up, because terminfo rounds down on the way back: all 256 values then arrive unchanged.
fn thousandths(channel: u8) -> i16 {
    (u32::from(channel) * 1000).div_ceil(255) as i16
}

/// Different colours get different numbers for as long as there are any. Earlier ones choose first.
fn choose_numbers(paints: &[Paint], depth: Depth) -> Vec<i32> {
    let mut numbers: Vec<i32> = Vec::new();
    for (index, &paint) in paints.iter().enumerate() {
        let earlier = paints[..index].iter().position(|&other| other == paint);
        let nearest = |slots: Range<i32>, rgb, color_of: fn(i32) -> [i32; 3]| {
            let cost = |&slot: &i32| (numbers.contains(&slot), distance(rgb, color_of(slot)));
            slots.min_by_key(cost).unwrap_or(DEFAULT_COLOR)
        };
        numbers.push(match (earlier, paint, depth) {
            (Some(earlier), ..) => numbers[earlier],
            (_, Paint::Standard(number), _) => number.into(),
            (_, Paint::Exact(rgb), Depth::Cube) => nearest(CUBE, channels(rgb), cube_color),
            (_, Paint::Exact(rgb), Depth::Standard) => nearest(STANDARD, hue(rgb), standard_hue),
            (_, Paint::Exact(Rgb { red, green, blue }), Depth::Direct) => {
                i32::from_be_bytes([0, red, green, blue]).max(STANDARD.end)
            }
        });
    }
    numbers
}

fn channels(Rgb { red, green, blue }: Rgb) -> [i32; 3] {
    [red, green, blue].map(i32::from)
}

fn distance(one: [i32; 3], other: [i32; 3]) -> i32 {
    one.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// What xterm puts in a slot: a 6x6x6 cube, and then 24 greys.
fn cube_color(slot: i32) -> [i32; 3] {
    const LEVELS: [i32; 6] = [0, 95, 135, 175, 215, 255];
    match slot - CUBE.start {
        cube @ ..216 => [cube / 36, cube / 6 % 6, cube % 6].map(|level| LEVELS[level as usize]),
        grey => [8 + 10 * (grey - 216); 3],
    }
}

/// The colour at full strength, or white for a grey.
fn hue(rgb: Rgb) -> [i32; 3] {
    let channels @ [red, green, blue] = channels(rgb);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    channels.map(|it| if most - least < 32 { 255 } else { (it - least) * 255 / (most - least) })
}

/// A standard colour's number is its red, green and blue bits. Its green is seldom full.
fn standard_hue(number: i32) -> [i32; 3] {
    [255 * (number & 1), 220 * (number >> 1 & 1), 255 * (number >> 2 & 1)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::skin::{Display, Skin};
    use crate::ui::theme::Theme;

    #[test]
    fn every_channel_value_survives_the_trip_through_terminfo() {
        for channel in 0..=u8::MAX {
            assert_eq!(i32::from(thousandths(channel)) * 255 / 1000, channel.into());
        }
    }

    fn numbers(theme: &str, level: u32, depth: Depth) -> Vec<i32> {
        let display = Display { has_colour: true, ..Display::default() };
        let mut skin = Skin::new(&Theme::built_in(theme).unwrap(), display);
        skin.set_level(level);
        choose_numbers(skin.paints(), depth)
    }

    #[test]
    fn a_levels_three_colours_stay_apart_at_every_depth() {
        for level in 0..10 {
            for depth in [Depth::Standard, Depth::Cube, Depth::Direct] {
                let [a, b, c, ..] = numbers("nes", level, depth)[..] else { panic!("too few") };
                assert!(a != b && b != c && a != c, "level {level}, {depth:?}");
            }
        }
    }

    #[test]
    fn slots_are_the_nearest_in_the_cube() {
        assert_eq!(numbers("nes", 0, Depth::Cube)[..3], [231, 75, 63]);
    }

    #[test]
    fn seven_pieces_get_seven_standard_colours() {
        // T J Z O S L I: magenta, blue, red, yellow, green, white, cyan.
        assert_eq!(numbers("guideline", 0, Depth::Standard)[..7], [5, 4, 1, 3, 2, 7, 6]);
    }
}
