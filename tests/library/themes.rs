//! Theme files.

use crate::support::mutated;
use tetrominotris::engine::RandomStream;
use tetrominotris::store::files::decode;
use tetrominotris::ui::view::color::{ColorValue, Rgb};
use tetrominotris::ui::view::skin::{Capabilities, ColorSupport, Skin};
use tetrominotris::ui::view::theme::{Theme, ThemeColor};

#[test]
fn a_line_gives_a_part_its_colour_and_glyphs() {
    let theme =
        Theme::parse("pieces = Red\nt = #a540dc ## # a comment\nGHOST\t= default ..").unwrap();
    let purple = ColorValue::Exact(Rgb { red: 0xA5, green: 0x40, blue: 0xDC });
    assert_eq!(
        (theme.pieces[0].fill, theme.pieces[0].glyphs),
        (ThemeColor::Fixed(purple), Some(['#', '#']))
    );
    assert_eq!(theme.pieces[1].fill, ThemeColor::Fixed(ColorValue::Standard(1)));
    assert_eq!(theme.ghost.glyphs, Some(['.', '.']));
}

#[test]
fn theme_errors_name_the_line_and_the_cause() {
    for (line, cause) in [
        ("T red", "no '='"),
        ("X = red", "'x' is not a part"),
        ("T = 12345", "'12345' is not a colour"),
        ("T = red [", "two printable characters"),
        ("T = red \x1b[", "two printable characters"),
        ("palette = red blue", "three colours"),
        ("T = shade", "needs a palette"),
    ] {
        let error = Theme::parse(&format!("# mine\n{line}")).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(cause), "{line}: {error:?}");
    }
}

fn luminance(Rgb { red, green, blue }: Rgb) -> f64 {
    let linear = |channel: u8| (f64::from(channel) / 255.0).powf(2.2);
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
}

#[test]
fn every_block_of_every_theme_stands_out_from_black_and_white_or_from_its_well() {
    for name in Theme::built_in_names() {
        let theme = Theme::built_in(name).unwrap();
        let exact = |fill| {
            if let ThemeColor::Fixed(ColorValue::Exact(rgb)) = fill { Some(rgb) } else { None }
        };
        let grounds = exact(theme.well).map_or(vec![0.05, 1.05], |well| vec![luminance(well)]);
        // White gives way to the terminal's own colour where it must, which the screen tests show.
        let shades = theme.palettes.iter().flatten().filter(|paint| !paint.is_pale());
        let looks = theme.pieces.iter().chain([&theme.garbage, &theme.ghost]).map(|look| look.fill);
        for rgb in looks.chain(shades.copied().map(ThemeColor::Fixed)).filter_map(exact) {
            for &ground in &grounds {
                let contrast = luminance(rgb).max(ground) / luminance(rgb).min(ground);
                assert!(contrast > 1.3, "{name}: {rgb:?} has a contrast of {contrast}");
            }
        }
    }
}

#[test]
fn with_eight_colours_each_piece_and_each_shade_still_has_its_own() {
    let numbers = |name, level| {
        let capabilities =
            Capabilities { colors: ColorSupport::Standard, ..Capabilities::default() };
        let mut skin = Skin::new(&Theme::built_in(name).unwrap(), capabilities);
        skin.set_level(level);
        skin.colors().to_vec()
    };
    // T J Z O S L I: magenta, blue, red, yellow, green, white, cyan.
    assert_eq!(numbers("guideline", 0)[..7], [5, 4, 1, 3, 2, 7, 6].map(ColorValue::Standard));
    for level in 0..10 {
        let shades = numbers("nes", level);
        assert!(
            shades[0] != shades[1] && shades[1] != shades[2] && shades[0] != shades[2],
            "{level}"
        );
    }
}

#[test]
fn the_colorblind_theme_has_a_pattern_for_each_piece_even_without_colour() {
    let theme = Theme::built_in("colorblind").unwrap().colorless();
    let looks = theme.pieces.iter();
    let patterns: std::collections::HashSet<_> = looks.map(|look| look.glyphs.unwrap()).collect();
    assert_eq!(patterns.len(), 7);
}

#[test]
fn any_theme_file_is_refused_or_can_be_worn() {
    let mut random = RandomStream::new(1);
    let samples = [&include_bytes!("../../themes/nes")[..], include_bytes!("../../themes/gameboy")];
    for _ in 0..3000 {
        let text = decode(&mutated(random.pick(&samples), &mut random));
        match Theme::parse(&text) {
            Ok(theme) => {
                let mut skin = Skin::new(
                    &theme,
                    Capabilities { colors: ColorSupport::Many, ..Capabilities::default() },
                );
                skin.set_level(random.below(40) as u32);
                assert!(usize::from(skin.accent().foreground.0) <= skin.colors().len());
            }
            Err(error) => assert!(error.line <= text.lines().count().max(1)),
        }
    }
}
