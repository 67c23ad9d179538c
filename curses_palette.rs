//! Maps a theme's colours to the terminal's colour numbers (slots) and to curses colour pairs.
//!
//! Each colour takes the slot from 16 to 255 that is already nearest to it, and redefines that slot
//! if the terminal allows. Colours are therefore exact under xterm, and still close under tmux and
//! under terminals that claim to redefine colours but do not. Slots 0 to 15 belong to the user. No
//! slot is redefined on a terminal that cannot restore it afterwards, such as urxvt.

use super::terminfo::{self, ColorReset};
use crate::ui::view::canvas::ColorIndex;
use crate::ui::view::color::{ColorValue, Rgb};
use std::collections::BTreeSet;
use std::ops::Range;

const DEFAULT_COLOR: i32 = -1;
/// A curses attribute has eight bits for the number of its pair.
const MAX_PAIRS: i32 = 256;
const THEME_SLOTS: Range<i32> = 16..256;
/// On a terminal with this many colours, a colour's number is its RGB value.
const DIRECT_COLORS: i32 = 1 << 24;
/// On a terminal that takes RGB values, the numbers below this still mean the standard colours.
const FIRST_DIRECT_COLOR: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pair {
    foreground: ColorIndex,
    background: ColorIndex,
}

#[derive(Debug, Default)]
pub(crate) struct Palette {
    colors: Vec<ColorValue>,
    numbers: Vec<i32>,
    /// The curses pairs that have been defined, starting with pair 1.
    pairs: Vec<Pair>,
    /// Every slot that has ever been redefined. Curses sends them all again after a suspension.
    redefined: BTreeSet<i32>,
    is_started: bool,
}

impl Palette {
    /// Sets the colours of [`ColorIndex`] 1 and up. Returns whether they differ from the last ones.
    pub(crate) fn load(&mut self, colors: &[ColorValue]) -> bool {
        if colors == self.colors {
            return false;
        }
        // Colour is started only when needed, because it makes each change of style longer.
        if !std::mem::replace(&mut self.is_started, true) {
            ncurses::start_color();
            ncurses::use_default_colors();
        }
        let is_direct = ncurses::COLORS() >= DIRECT_COLORS;
        let numbers =
            if is_direct { colors.iter().map(direct_number).collect() } else { slots(colors) };
        for (&color, &number) in colors.iter().zip(&numbers) {
            let mut loaded = self.colors.iter().zip(&self.numbers);
            let is_loaded = loaded.any(|(&old, &slot)| old == color && slot == number);
            if let (ColorValue::Exact(rgb), false) = (color, is_direct || is_loaded)
                && can_redefine()
            {
                let [red, green, blue] = [rgb.red, rgb.green, rgb.blue].map(thousandths);
                ncurses::init_color(number as i16, red, green, blue);
                self.redefined.insert(number);
            }
        }
        (self.colors, self.numbers) = (colors.to_vec(), numbers);
        self.pairs.iter().zip(1..).for_each(|(&pair, number)| self.define(pair, number));
        true
    }

    /// Returns the escape codes that restore each redefined slot by its number. Curses sends only
    /// the code that restores all slots at once, which the st terminal ignores.
    pub(crate) fn resets(&self) -> String {
        if terminfo::color_reset() != Some(ColorReset::Xterm) {
            return String::new();
        }
        self.redefined.iter().map(|slot| format!("\x1b]104;{slot}\x07")).collect()
    }

    /// Returns a pair's number, and defines the pair on first use. Returns 0 if no pair is free.
    pub(crate) fn pair(&mut self, foreground: ColorIndex, background: ColorIndex) -> i16 {
        let pair = Pair { foreground, background };
        if let Some(index) = self.pairs.iter().position(|&known| known == pair) {
            return index as i16 + 1;
        }
        let number = self.pairs.len() as i32 + 1;
        if number >= ncurses::COLOR_PAIRS().min(MAX_PAIRS) {
            return 0;
        }
        self.pairs.push(pair);
        self.define(pair, number);
        number as i16
    }

    fn define(&self, Pair { foreground, background }: Pair, number: i32) {
        let number_of = |color: ColorIndex| {
            let index = usize::from(color.0).checked_sub(1);
            index.and_then(|index| self.numbers.get(index)).copied().unwrap_or(DEFAULT_COLOR)
        };
        ncurses::init_extended_pair(number, number_of(foreground), number_of(background));
    }
}

fn can_redefine() -> bool {
    ncurses::can_change_color() && terminfo::color_reset().is_some()
}

/// Scales 0-255 to curses' 0-1000. It rounds up, because terminfo rounds down when it scales back.
fn thousandths(channel: u8) -> i16 {
    (u32::from(channel) * 1000).div_ceil(255) as i16
}

fn direct_number(color: &ColorValue) -> i32 {
    match *color {
        ColorValue::Standard(number) => number.into(),
        ColorValue::Exact(Rgb { red, green, blue }) => {
            i32::from_be_bytes([0, red, green, blue]).max(FIRST_DIRECT_COLOR)
        }
    }
}

/// Gives each exact colour the nearest slot that no earlier colour has taken.
fn slots(colors: &[ColorValue]) -> Vec<i32> {
    let mut slots: Vec<i32> = Vec::new();
    for &color in colors {
        let free = THEME_SLOTS.filter(|slot| !slots.contains(slot));
        slots.push(match color {
            ColorValue::Standard(number) => number.into(),
            ColorValue::Exact(rgb) => {
                free.min_by_key(|&slot| rgb.distance(xterm_color(slot))).unwrap_or(DEFAULT_COLOR)
            }
        });
    }
    slots
}

/// Returns xterm's default colour for a slot. The slots are a 6x6x6 cube, followed by 24 greys.
fn xterm_color(slot: i32) -> Rgb {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let [red, green, blue] = match (slot - THEME_SLOTS.start) as u8 {
        cube @ ..216 => [cube / 36, cube / 6 % 6, cube % 6].map(|level| LEVELS[usize::from(level)]),
        grey => [8 + 10 * (grey - 216); 3],
    };
    Rgb { red, green, blue }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_channel_value_survives_the_trip_through_terminfo() {
        for channel in 0..=u8::MAX {
            assert_eq!(i32::from(thousandths(channel)) * 255 / 1000, channel.into());
        }
    }

    #[test]
    fn a_colour_takes_the_nearest_slot_that_is_free() {
        let exact = |rgb: u32| {
            let [_, red, green, blue] = rgb.to_be_bytes();
            ColorValue::Exact(Rgb { red, green, blue })
        };
        let colors = [0xFF_FFFF, 0x64_B0FF, 0x42_40FF, 0x66_6666, 0xFE_FEFE].map(exact);
        assert_eq!(slots(&colors), [231, 75, 63, 241, 255]);
    }
}
