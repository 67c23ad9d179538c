//! Colours, and the nearest to them that a terminal with only eight can show.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Rgb {
    pub const fn grey(level: u8) -> Self {
        Self { red: level, green: level, blue: level }
    }

    /// This many hundredths of the way to another colour.
    pub fn towards(self, other: Self, percent: u16) -> Self {
        let mix = |from: u8, to: u8| {
            ((u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100) as u8
        };
        Self {
            red: mix(self.red, other.red),
            green: mix(self.green, other.green),
            blue: mix(self.blue, other.blue),
        }
    }

    /// The squared distance between two colours, which is enough to tell the nearer one.
    pub fn distance(self, other: Self) -> u32 {
        let gaps = [
            self.red.abs_diff(other.red),
            self.green.abs_diff(other.green),
            self.blue.abs_diff(other.blue),
        ];
        gaps.into_iter().map(|gap| u32::from(gap).pow(2)).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorValue {
    /// One of the terminal's eight, by its number.
    Standard(u8),
    Exact(Rgb),
}

impl ColorValue {
    pub const BLACK: Self = Self::Standard(0);
    pub const RED: Self = Self::Standard(1);
    pub const WHITE: Self = Self::Standard(7);

    /// From 0 to 255. A standard colour's is the terminal's to choose.
    pub fn brightness(self) -> Option<u32> {
        let Self::Exact(Rgb { red, green, blue }) = self else { return None };
        Some((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10)
    }

    /// Whether it would vanish on a light background.
    pub fn is_pale(self) -> bool {
        match self {
            Self::Exact(Rgb { red, green, blue }) => red.min(green).min(blue) >= 0xD0,
            standard => standard == Self::WHITE,
        }
    }
}

/// Black is left out, because a block must show on a dark background.
const COLOURS: Range<u8> = 1..8;

/// The standard colour nearest in hue to each. Earlier ones choose first, and none is used twice
/// while another is free.
pub fn nearest_standard(paints: &[ColorValue]) -> Vec<ColorValue> {
    let mut chosen: Vec<ColorValue> = Vec::new();
    for (index, &paint) in paints.iter().enumerate() {
        let earlier = paints[..index].iter().position(|&other| other == paint);
        chosen.push(match (earlier, paint) {
            (Some(earlier), _) => chosen[earlier],
            (_, ColorValue::Exact(rgb)) => {
                let cost = |&number: &u8| {
                    (
                        chosen.contains(&ColorValue::Standard(number)),
                        hue(rgb).distance(standard_hue(number)),
                    )
                };
                COLOURS.min_by_key(cost).map_or(paint, ColorValue::Standard)
            }
            (_, standard) => standard,
        });
    }
    chosen
}

/// The colour at full strength, or white for a grey.
fn hue(Rgb { red, green, blue }: Rgb) -> Rgb {
    const GREYISH: u8 = 32;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let stretched = |channel: u8| match most - least {
        ..GREYISH => u8::MAX,
        spread => (u16::from(channel - least) * 255 / u16::from(spread)) as u8,
    };
    Rgb { red: stretched(red), green: stretched(green), blue: stretched(blue) }
}

/// A standard colour's number is its red, green and blue bits. Its green is seldom full.
fn standard_hue(number: u8) -> Rgb {
    Rgb { red: 255 * (number & 1), green: 220 * (number >> 1 & 1), blue: 255 * (number >> 2 & 1) }
}
