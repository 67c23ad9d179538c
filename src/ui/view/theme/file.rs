//! Theme files: lines of `PART = COLOUR [GLYPHS]`.

use super::{BlockStyle, Theme, ThemeColor};
use crate::engine::Piece;
use crate::text::{LineError, content_lines, excerpt, one_column};
use crate::ui::view::paint::{ColorValue, Rgb};

const BUILT_IN: [(&str, &str); 6] = [
    (Theme::MONO, include_str!("../../../../themes/mono")),
    ("nes", include_str!("../../../../themes/nes")),
    (Theme::BASIC, include_str!("../../../../themes/basic")),
    ("guideline", include_str!("../../../../themes/guideline")),
    ("gameboy", include_str!("../../../../themes/gameboy")),
    ("colorblind", include_str!("../../../../themes/colorblind")),
];
const STANDARD: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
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
        let (mut first_shade_line, mut says_anything) = (None, false);
        for (text, line) in content_lines(text) {
            let fill = read_line(text, &mut theme).map_err(|cause| LineError { line, cause })?;
            first_shade_line = first_shade_line.or((fill == ThemeColor::Shade).then_some(line));
            says_anything = true;
        }
        match first_shade_line.filter(|_| theme.palettes.is_empty()) {
            Some(line) => {
                Err(LineError { line, cause: "'shade' needs a palette; add a palette line".into() })
            }
            None if says_anything => Ok(theme),
            None => Err(LineError {
                line: 1,
                cause: "the theme is empty; add a line such as 'T = red'".into(),
            }),
        }
    }
}

/// Returns the fill that the line names, if it names one.
fn read_line(text: &str, theme: &mut Theme) -> Result<ThemeColor, String> {
    let no_sign = || format!("no '=' in '{}'; write PART = COLOUR", excerpt(text));
    let (part, value) = text.split_once('=').ok_or_else(no_sign)?;
    // `##` is a pair of glyphs and `#00C3E3` a colour, so only a `#` alone starts a comment here.
    let words: Vec<&str> = value.split_whitespace().take_while(|&word| word != "#").collect();
    let part = part.trim().to_ascii_lowercase();
    if part == "palette" {
        let paints: Vec<ColorValue> = words.into_iter().map(paint).collect::<Result<_, _>>()?;
        theme.palettes.push(paints.try_into().or(Err("a palette has three colours"))?);
        return Ok(ThemeColor::Default);
    }
    let look = look(&words)?;
    match part.as_str() {
        "pieces" => theme.pieces = [look; 7],
        "garbage" => theme.garbage = look,
        "ghost" => theme.ghost = look,
        "well" => theme.well = look.fill,
        "ink" => theme.ink = look.fill,
        "accent" => theme.accent = look.fill,
        other => match other.parse().ok().and_then(Piece::from_letter) {
            Some(piece) => theme.pieces[piece as usize] = look,
            None => return Err(format!("'{}' is not a part; use one of {PARTS}", excerpt(other))),
        },
    }
    Ok(look.fill)
}

fn look(words: &[&str]) -> Result<BlockStyle, String> {
    let (colour, glyphs) = match *words {
        [colour] => (colour, None),
        [colour, pattern] => (colour, Some(glyphs(pattern)?)),
        _ => return Err("expected a colour, and perhaps two glyphs, as in 'T = red []'".into()),
    };
    let fill = match colour.to_ascii_lowercase().as_str() {
        "default" => ThemeColor::Default,
        "shade" => ThemeColor::Shade,
        _ => ThemeColor::Paint(paint(colour)?),
    };
    Ok(BlockStyle { fill, glyphs })
}

fn glyphs(word: &str) -> Result<[char; 2], String> {
    let chars: Option<[char; 2]> = word.chars().collect::<Vec<_>>().try_into().ok();
    let chars = chars.filter(|chars| chars.iter().all(|&ch| one_column(ch) == ch));
    chars.ok_or_else(|| format!("'{}' is not two printable characters, such as []", excerpt(word)))
}

fn paint(word: &str) -> Result<ColorValue, String> {
    if let Some(number) = STANDARD.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        return Ok(ColorValue::Standard(number as u8));
    }
    let digits = word.strip_prefix('#').unwrap_or(word);
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if digits.len() == 6 && !digits.starts_with('+') => {
            Ok(ColorValue::Exact(Rgb { red, green, blue }))
        }
        _ => Err(format!(
            "'{}' is not a colour; use RRGGBB or one of {}",
            excerpt(word),
            STANDARD.join(", ")
        )),
    }
}
