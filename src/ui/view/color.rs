//! Colour values, and how to approximate them on a terminal that has only eight colours.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Rgb {
    pub(crate) const fn grey(level: u8) -> Self {
        Self { red: level, green: level, blue: level }
    }

    /// Returns the colour that lies `percent` of the way from this one to `other`.
    pub(crate) fn towards(self, other: Self, percent: u16) -> Self {
        let mix = |from: u8, to: u8| {
            ((u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100) as u8
        };
        Self {
            red: mix(self.red, other.red),
            green: mix(self.green, other.green),
            blue: mix(self.blue, other.blue),
        }
    }

    /// Returns the squared distance between two colours, which is enough to find the nearest one.
    pub(crate) fn distance(self, other: Self) -> u32 {
        let squared = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
        squared(self.red, other.red)
            + squared(self.green, other.green)
            + squared(self.blue, other.blue)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColorValue {
    /// One of the eight standard ANSI colours, by its number.
    Standard(u8),
    Exact(Rgb),
}

impl ColorValue {
    pub(crate) const BLACK: Self = Self::Standard(0);
    pub const RED: Self = Self::Standard(1);
    const WHITE: Self = Self::Standard(7);

    /// Returns 0 to 255, or `None` for a standard colour, whose look depends on the terminal.
    pub(crate) fn brightness(self) -> Option<u32> {
        let Self::Exact(Rgb { red, green, blue }) = self else { return None };
        Some((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10)
    }

    /// Returns whether the colour is too close to white to be seen on a light background.
    pub fn is_pale(self) -> bool {
        match self {
            Self::Exact(Rgb { red, green, blue }) => red.min(green).min(blue) >= 0xD0,
            standard => standard == Self::WHITE,
        }
    }
}

/// Maps each colour to the standard colour that is nearest in hue. The colours are assigned in
/// order, and no standard colour is reused while another is free.
pub(crate) fn nearest_standard(colors: &[ColorValue]) -> Vec<ColorValue> {
    let mut chosen: Vec<ColorValue> = Vec::new();
    for (index, &color) in colors.iter().enumerate() {
        let earlier = colors[..index].iter().position(|&other| other == color);
        chosen.push(match (earlier, color) {
            (Some(earlier), _) => chosen[earlier],
            (_, ColorValue::Exact(rgb)) => {
                let is_taken = |number| chosen.contains(&ColorValue::Standard(number));
                let cost =
                    |&number: &u8| (is_taken(number), hue(rgb).distance(standard_hue(number)));
                // Black (0) is left out, because a block must be visible on a dark background.
                (1..8).min_by_key(cost).map_or(color, ColorValue::Standard)
            }
            (_, standard) => standard,
        });
    }
    chosen
}

/// Returns the colour at full saturation and brightness, or white if the colour is nearly grey.
fn hue(Rgb { red, green, blue }: Rgb) -> Rgb {
    const GREYISH: u8 = 32;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let stretched = |channel: u8| match most - least {
        ..GREYISH => u8::MAX,
        spread => (u16::from(channel - least) * 255 / u16::from(spread)) as u8,
    };
    Rgb { red: stretched(red), green: stretched(green), blue: stretched(blue) }
}

/// Bits 0, 1 and 2 of a standard colour's number are its red, green and blue. Terminals seldom show
/// that green at full strength.
fn standard_hue(number: u8) -> Rgb {
    Rgb { red: 255 * (number & 1), green: 220 * (number >> 1 & 1), blue: 255 * (number >> 2 & 1) }
}
