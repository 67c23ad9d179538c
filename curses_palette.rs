//! A theme's colours, as the terminal's colour numbers and curses' pairs.
//!
//! Each colour takes the slot from 16 to 255 that is already nearest to it, and redefines that
//! slot where the terminal allows. So it is exact under xterm, and close under tmux and under
//! terminals that claim to redefine colours but do not. Slots 0 to 15 are the user's own.
//! A terminal that has no way to put a slot back, such as urxvt, keeps its slots as they are.

use super::terminfo::{self, ColourReset};
use crate::ui::view::canvas::ColorIndex;
use crate::ui::view::paint::{ColorValue, Rgb};
use std::collections::BTreeSet;
use std::ops::Range;

const DEFAULT_COLOR: i32 = -1;
const PAIRS_IN_AN_ATTRIBUTE: i32 = 256;
const CUBE: Range<i32> = 16..256;
/// With this many colours, a colour's number is its RGB value.
const DIRECT_COLORS: i32 = 1 << 24;
/// Even then, the numbers below this are the standard colours.
const FIRST_DIRECT_COLOR: i32 = 8;

#[derive(Debug, Default)]
pub struct Palette {
    paints: Vec<ColorValue>,
    numbers: Vec<i32>,
    /// Curses' pairs 1 and up.
    pairs: Vec<(ColorIndex, ColorIndex)>,
    /// Every slot that has been redefined. Curses sends them all again after a suspension.
    redefined: BTreeSet<i32>,
    is_started: bool,
}

impl Palette {
    /// Gives [`ColorIndex`] 1 and up their meaning. Returns whether it changed, and so the screen.
    pub fn load(&mut self, paints: &[ColorValue]) -> bool {
        if paints == self.paints {
            return false;
        }
        // Not before it is needed: with colour started, every change of style costs more bytes.
        if !std::mem::replace(&mut self.is_started, true) {
            ncurses::start_color();
            ncurses::use_default_colors();
        }
        let is_direct = ncurses::COLORS() >= DIRECT_COLORS;
        let numbers =
            if is_direct { paints.iter().map(direct_number).collect() } else { slots(paints) };
        for (&paint, &number) in paints.iter().zip(&numbers) {
            let mut loaded = self.paints.iter().zip(&self.numbers);
            let is_loaded = loaded.any(|(&old, &slot)| old == paint && slot == number);
            if let (ColorValue::Exact(rgb), false) = (paint, is_direct || is_loaded)
                && can_redefine()
            {
                let [red, green, blue] = [rgb.red, rgb.green, rgb.blue].map(thousandths);
                ncurses::init_color(number as i16, red, green, blue);
                self.redefined.insert(number);
            }
        }
        (self.paints, self.numbers) = (paints.to_vec(), numbers);
        self.pairs.iter().zip(1..).for_each(|(&pair, number)| self.define(pair, number));
        true
    }

    /// The codes that put back each slot by its number. Curses sends only the code for all slots at
    /// once, which st ignores.
    pub fn resets(&self) -> String {
        if terminfo::colour_reset() != Some(ColourReset::Xterm) {
            return String::new();
        }
        self.redefined.iter().map(|slot| format!("\x1b]104;{slot}\x07")).collect()
    }

    /// The number of the pair, which is defined on first use.
    pub fn pair(&mut self, foreground: ColorIndex, background: ColorIndex) -> i16 {
        let pair = (foreground, background);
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

    fn define(&self, (foreground, background): (ColorIndex, ColorIndex), number: i32) {
        let of = |color: ColorIndex| {
            let index = usize::from(color.0).checked_sub(1);
            index.and_then(|index| self.numbers.get(index)).copied().unwrap_or(DEFAULT_COLOR)
        };
        ncurses::init_extended_pair(number, of(foreground), of(background));
    }
}

fn can_redefine() -> bool {
    ncurses::can_change_color() && terminfo::colour_reset().is_some()
}

/// Rounds up, because terminfo rounds down on the way back: all 256 values then arrive unchanged.
fn thousandths(channel: u8) -> i16 {
    (u32::from(channel) * 1000).div_ceil(255) as i16
}

fn direct_number(paint: &ColorValue) -> i32 {
    match *paint {
        ColorValue::Standard(number) => number.into(),
        ColorValue::Exact(Rgb { red, green, blue }) => {
            i32::from_be_bytes([0, red, green, blue]).max(FIRST_DIRECT_COLOR)
        }
    }
}

/// Each colour gets a slot of its own. Earlier ones choose first.
fn slots(paints: &[ColorValue]) -> Vec<i32> {
    let mut slots: Vec<i32> = Vec::new();
    for &paint in paints {
        let free = CUBE.filter(|slot| !slots.contains(slot));
        slots.push(match paint {
            ColorValue::Standard(number) => number.into(),
            ColorValue::Exact(rgb) => {
                free.min_by_key(|&slot| rgb.distance(usual_color(slot))).unwrap_or(DEFAULT_COLOR)
            }
        });
    }
    slots
}

/// What xterm puts in a slot: a 6x6x6 cube, and then 24 greys.
fn usual_color(slot: i32) -> Rgb {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let [red, green, blue] = match (slot - CUBE.start) as u8 {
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
        let paints = [0xFF_FFFF, 0x64_B0FF, 0x42_40FF, 0x66_6666, 0xFE_FEFE].map(exact);
        assert_eq!(slots(&paints), [231, 75, 63, 241, 255]);
    }
}
