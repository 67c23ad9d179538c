//! Making do with the eight standard colours.

use super::{Paint, Rgb};
use std::ops::Range;

/// Black is left out, because a block must show on a dark background.
const COLOURS: Range<u8> = 1..8;

/// The standard colour nearest in hue to each. Earlier ones choose first, and none is used twice
/// while another is free.
pub fn nearest(paints: &[Paint]) -> Vec<Paint> {
    let mut chosen: Vec<Paint> = Vec::new();
    for (index, &paint) in paints.iter().enumerate() {
        let earlier = paints[..index].iter().position(|&other| other == paint);
        chosen.push(match (earlier, paint) {
            (Some(earlier), _) => chosen[earlier],
            (_, Paint::Exact(rgb)) => {
                let cost = |&number: &u8| {
                    (
                        chosen.contains(&Paint::Standard(number)),
                        hue(rgb).distance(standard_hue(number)),
                    )
                };
                COLOURS.min_by_key(cost).map_or(paint, Paint::Standard)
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
