//! Parses theme files, which consist of lines of the form `PART = COLOUR [GLYPHS]`.

use super::{BlockStyle, Theme, ThemeColor};
use crate::engine::Piece;
use crate::text::{LineError, content_lines, excerpt, one_column};
use crate::ui::view::color::{ColorValue, Rgb};

const BUILT_IN: [(&str, &str); 6] = [
    (Theme::MONO, include_str!("../../../../themes/mono")),
    ("nes", include_str!("../../../../themes/nes")),
    (Theme::BASIC, include_str!("../../../../themes/basic")),
    ("guideline", include_str!("../../../../themes/guideline")),
    ("gameboy", include_str!("../../../../themes/gameboy")),
    ("colorblind", include_str!("../../../../themes/colorblind")),
];
const ANSI_NAMES: [&str; 8] =
    ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const PARTS: &str = "I, O, T, S, Z, J, L, pieces, garbage, ghost, well, ink, accent, palette";

impl Theme {
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Self::parse(text).ok()
    }

    pub fn parse(text: &str) -> Result<Self, LineError> {
        let mut theme = Theme::default();
        let mut first_shade_line = None;
        for (text, line) in content_lines(text) {
            let fill = read_line(text, &mut theme).map_err(|cause| LineError { line, cause })?;
            first_shade_line = first_shade_line.or((fill == ThemeColor::Shade).then_some(line));
        }
        let error = |line, cause: &str| Err(LineError { line, cause: cause.into() });
        if content_lines(text).next().is_none() {
            return error(1, "the theme is empty; add a line such as 'T = red'");
        }
        match first_shade_line.filter(|_| theme.palettes.is_empty()) {
            Some(line) => error(line, "'shade' needs a palette; add a palette line"),
            None => Ok(theme),
        }
    }
}

/// Applies one line to the theme. Returns the line's colour, or `Default` for a palette line.
fn read_line(text: &str, theme: &mut Theme) -> Result<ThemeColor, String> {
    let no_sign = || format!("no '=' in '{}'; write PART = COLOUR", excerpt(text));
    let (part, value) = text.split_once('=').ok_or_else(no_sign)?;
    // `##` is a pair of glyphs and `#00C3E3` a colour, so only a `#` alone starts a comment here.
    let words: Vec<&str> = value.split_whitespace().take_while(|&word| word != "#").collect();
    let part = part.trim().to_ascii_lowercase();
    if part == "palette" {
        let colors: Vec<ColorValue> =
            words.into_iter().map(parse_color).collect::<Result<_, _>>()?;
        theme.palettes.push(colors.try_into().or(Err("a palette has three colours"))?);
        return Ok(ThemeColor::Default);
    }
    let style = parse_style(&words)?;
    match part.as_str() {
        "pieces" => theme.pieces = [style; 7],
        "garbage" => theme.garbage = style,
        "ghost" => theme.ghost = style,
        "well" => theme.well = style.fill,
        "ink" => theme.ink = style.fill,
        "accent" => theme.accent = style.fill,
        other => match other.parse().ok().and_then(Piece::from_letter) {
            Some(piece) => theme.pieces[piece as usize] = style,
            None => return Err(format!("'{}' is not a part; use one of {PARTS}", excerpt(other))),
        },
    }
    Ok(style.fill)
}

fn parse_style(words: &[&str]) -> Result<BlockStyle, String> {
    let (colour, glyphs) = match *words {
        [colour] => (colour, None),
        [colour, pattern] => (colour, Some(parse_glyphs(pattern)?)),
        _ => return Err("expected a colour, and perhaps two glyphs, as in 'T = red []'".into()),
    };
    let fill = match colour.to_ascii_lowercase().as_str() {
        "default" => ThemeColor::Default,
        "shade" => ThemeColor::Shade,
        _ => ThemeColor::Fixed(parse_color(colour)?),
    };
    Ok(BlockStyle { fill, glyphs })
}

fn parse_glyphs(word: &str) -> Result<[char; 2], String> {
    let chars: Option<[char; 2]> = word.chars().collect::<Vec<_>>().try_into().ok();
    let chars = chars.filter(|chars| chars.iter().all(|&ch| one_column(ch) == ch));
    chars.ok_or_else(|| format!("'{}' is not two printable characters, such as []", excerpt(word)))
}

fn parse_color(word: &str) -> Result<ColorValue, String> {
    if let Some(number) = ANSI_NAMES.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        return Ok(ColorValue::Standard(number as u8));
    }
    let digits = word.strip_prefix('#').unwrap_or(word);
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if digits.len() == 6 && !digits.starts_with('+') => {
            Ok(ColorValue::Exact(Rgb { red, green, blue }))
        }
        _ => {
            let names = ANSI_NAMES.join(", ");
            Err(format!("'{}' is not a colour; use RRGGBB or one of {names}", excerpt(word)))
        }
    }
}
