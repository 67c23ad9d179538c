//! A theme at one level on one terminal: which colours there are, and what each is for.

use super::canvas::{ColorIndex, Emphasis, Style};
use super::paint::{ColorValue, Rgb, nearest_standard};
use super::scale::Scale;
use super::theme::{BlockStyle, Theme, ThemeColor};
use crate::engine::{Piece, Shade};

/// The one glyph beyond ASCII and frames that every terminal has.
pub const CHEQUER: char = '▒';
/// Faded, it is the colour of solid walls.
const WALL: ColorValue = ColorValue::Exact(Rgb::grey(0x98));

/// A variant of each exact colour. Standard colours have none.
#[derive(Clone, Copy)]
pub enum Tint {
    /// Most of the way to the background.
    Faded,
    Lit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorSupport {
    #[default]
    None,
    /// The eight standard ones.
    Standard,
    /// 256 or more.
    Many,
}

/// What the terminal is known to offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    pub glyphs: GlyphSupport,
    pub colours: ColorSupport,
    pub background: Background,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum GlyphSupport {
    /// ASCII, and lines for frames.
    #[default]
    Plain,
    /// The terminal reads UTF-8, which is used only where nothing else would fit.
    Utf8IfNeeded,
    Utf8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Background {
    /// The terminal has not said.
    #[default]
    Unknown,
    Dark,
    Light,
}

#[derive(Clone, Debug)]
pub struct Skin {
    pub(super) theme: Theme,
    pub has_guide: bool,
    capabilities: Capabilities,
    /// What [`ColorIndex`] 1 and up stand for. The level's palette comes first.
    wanted: Vec<ColorValue>,
    /// The nearest to each of `wanted` that the terminal can show, and then each tint of them all.
    shown: Vec<ColorValue>,
    shades: usize,
}

impl Skin {
    pub fn new(theme: &Theme, capabilities: Capabilities) -> Self {
        let mut theme = match capabilities.colours {
            ColorSupport::Many => theme.clone(),
            // Eight colours cannot tell blocks from a coloured well, and make garish titles.
            ColorSupport::Standard if theme.well == ThemeColor::Default => {
                Theme { accent: ThemeColor::Default, ..theme.clone() }
            }
            ColorSupport::Standard | ColorSupport::None => theme.colourless(),
        };
        let looks = theme.pieces.iter_mut().chain([&mut theme.garbage, &mut theme.ghost]);
        let mut fills = Vec::new();
        for look in looks {
            look.glyphs.take_if(|glyphs| {
                capabilities.glyphs != GlyphSupport::Utf8
                    && !glyphs.iter().all(|&it| it.is_ascii() || it == CHEQUER)
            });
            fills.push(look.fill);
        }
        if theme.ink == ThemeColor::Default && fills.iter().any(|&fill| fill != ThemeColor::Default)
        {
            theme.ink = ThemeColor::Paint(ColorValue::BLACK);
        }
        let mut paints = theme.palettes.first().map_or(Vec::new(), |palette| palette.to_vec());
        let shades = paints.len();
        let is_exact = |fill: &ThemeColor| matches!(fill, ThemeColor::Paint(ColorValue::Exact(_)));
        let has_tints = capabilities.colours == ColorSupport::Many
            && (fills.iter().any(is_exact)
                || paints.iter().any(|&it| is_exact(&ThemeColor::Paint(it))));
        let is_coloured = fills.iter().any(|&fill| fill != ThemeColor::Default);
        let ours = [
            is_coloured.then_some(ColorValue::RED),
            has_tints.then_some(WALL),
            darker_garbage(&theme).filter(|_| has_tints),
        ]
        .into_iter()
        .flatten()
        .map(ThemeColor::Paint);
        for fill in
            [theme.well].into_iter().chain(fills).chain([theme.ink, theme.accent]).chain(ours)
        {
            match fill {
                ThemeColor::Paint(paint) if !paints[shades..].contains(&paint) => {
                    paints.push(paint)
                }
                _ => {}
            }
        }
        let mut skin = Self {
            theme,
            has_guide: false,
            capabilities,
            wanted: paints,
            shown: Vec::new(),
            shades,
        };
        skin.adapt();
        skin
    }

    /// The same patterns with no colour, which take a third of the bytes.
    pub fn colourless(&self) -> Self {
        Self::new(&self.theme, Capabilities { colours: ColorSupport::None, ..self.capabilities })
    }

    pub fn set_level(&mut self, level: u32) {
        let index = (level as usize).checked_rem(self.theme.palettes.len());
        let palette = index.map(|index| self.theme.palettes[index]);
        if let Some(palette) = palette.filter(|it| !self.wanted.starts_with(it)) {
            self.wanted[..self.shades].copy_from_slice(&palette);
            self.adapt();
        }
    }

    fn adapt(&mut self) {
        if self.capabilities.colours == ColorSupport::Standard {
            self.shown = nearest_standard(&self.wanted);
            return;
        }
        let tints = [Tint::Faded, Tint::Lit]
            .into_iter()
            .flat_map(|tint| self.wanted.iter().map(move |&paint| (paint, tint)));
        let tints = tints.map(|(paint, tint)| self.tinted(paint, tint));
        self.shown = self.wanted.iter().copied().chain(tints).collect();
    }

    fn tinted(&self, paint: ColorValue, tint: Tint) -> ColorValue {
        const WHITE: Rgb = Rgb::grey(0xFF);
        let ColorValue::Exact(rgb) = paint else { return paint };
        let ground = match (self.theme.well, self.capabilities.background) {
            (ThemeColor::Paint(ColorValue::Exact(well)), _) if paint != WALL => well,
            (_, Background::Dark) => Rgb::grey(0x14),
            (_, Background::Light) if paint == WALL => Rgb::grey(0x70),
            (_, Background::Light) if paint.is_pale() => Rgb::grey(0xB0),
            (_, Background::Light) => WHITE,
            // A middle grey leaves it visible on either.
            (_, Background::Unknown) => Rgb::grey(0x40),
        };
        ColorValue::Exact(match tint {
            Tint::Faded => rgb.towards(ground, 68),
            Tint::Lit if paint.is_pale() => rgb.towards(Rgb::grey(0), 22),
            Tint::Lit => rgb.towards(WHITE, 45),
        })
    }

    pub fn paints(&self) -> &[ColorValue] {
        &self.shown
    }

    pub fn is_utf8(&self) -> bool {
        self.capabilities.glyphs == GlyphSupport::Utf8
    }

    /// The smallest that a whole board can be drawn.
    pub fn least_scale(&self) -> Scale {
        if self.capabilities.glyphs >= GlyphSupport::Utf8IfNeeded {
            Scale::Tiny
        } else {
            Scale::Compact
        }
    }

    pub fn could_be_coloured(&self) -> bool {
        self.capabilities.colours != ColorSupport::None
    }

    pub fn is_coloured(&self) -> bool {
        self.wanted.contains(&ColorValue::RED)
    }

    /// The terminal's red, or in black and white its text colour.
    pub fn danger(&self) -> ColorIndex {
        self.color(ThemeColor::Paint(ColorValue::RED), Shade::Third)
    }

    pub(super) fn dark_garbage(&self) -> Option<ColorIndex> {
        Some(self.color(ThemeColor::Paint(darker_garbage(&self.theme)?), Shade::Third))
            .filter(|_| self.wall().is_some())
    }

    /// None where walls are lines.
    pub fn wall(&self) -> Option<ColorIndex> {
        self.tint(ThemeColor::Paint(WALL), Shade::Third, Tint::Faded)
    }

    pub fn accent(&self) -> Style {
        // Of a palette's two colours, the one whose brightness reads best on this background.
        let ideal = if self.capabilities.background == Background::Light { 80 } else { 125 };
        let off_middle = |shade: &Shade| {
            self.wanted
                .get(*shade as usize)
                .map(|it| it.brightness().map_or(0, |it| it.abs_diff(ideal)))
        };
        let shade = [Shade::Second, Shade::Third].into_iter().min_by_key(off_middle);
        let color = self.visible(self.theme.accent, shade.unwrap_or(Shade::Third));
        Style::colored(color, ColorIndex::DEFAULT).with(Emphasis::Bold)
    }

    /// For text over the well.
    pub fn on_well(&self) -> Style {
        let is_unset =
            self.theme.ghost.fill == ThemeColor::Default && self.theme.well != ThemeColor::Default;
        let fill = if is_unset { self.theme.pieces[0].fill } else { self.theme.ghost.fill };
        Style::colored(self.visible(fill, Shade::Third), self.well())
    }

    /// A piece's colour as it shows outside the well.
    pub fn color_of(&self, piece: Piece, shade: Shade) -> ColorIndex {
        let fill = self.theme.pieces[piece as usize].fill;
        self.visible(
            if self.theme.well == ThemeColor::Default { fill } else { self.theme.accent },
            shade,
        )
    }

    /// The pieces' colours in turn, for the logo and for flourishes.
    pub fn rainbow(&self, index: usize) -> ColorIndex {
        use Piece::{I, J, L, O, S, T, Z};
        self.color_of([Z, L, O, S, I, J, T][index % 7], Shade::ALL[index % 3])
    }

    pub(super) fn tint(&self, fill: ThemeColor, shade: Shade, tint: Tint) -> Option<ColorIndex> {
        let index = usize::from(self.color(fill, shade).0).checked_sub(1)?;
        let index = index + self.wanted.len() * (tint as usize + 1);
        matches!(self.shown.get(index), Some(ColorValue::Exact(_)))
            .then_some(ColorIndex(index as u8 + 1))
    }

    pub(super) fn well(&self) -> ColorIndex {
        self.color(self.theme.well, Shade::Third)
    }

    /// The colour to draw in. White becomes the terminal's own if the background may be light.
    pub(super) fn visible(&self, fill: ThemeColor, shade: Shade) -> ColorIndex {
        let color = self.color(fill, shade);
        let is_pale =
            color != ColorIndex::DEFAULT && self.shown[usize::from(color.0) - 1].is_pale();
        let may_be_light = self.capabilities.background != Background::Dark
            && self.theme.well == ThemeColor::Default;
        if is_pale && may_be_light { ColorIndex::DEFAULT } else { color }
    }

    pub(super) fn color(&self, fill: ThemeColor, shade: Shade) -> ColorIndex {
        let index = match fill {
            ThemeColor::Default => None,
            ThemeColor::Shade => Some(shade as usize),
            ThemeColor::Paint(paint) => self.wanted.iter().rposition(|&known| known == paint),
        };
        index.map_or(ColorIndex::DEFAULT, |index| ColorIndex(index as u8 + 1))
    }
}

/// Only for garbage of one exact colour, with no pattern to count it by.
fn darker_garbage(theme: &Theme) -> Option<ColorValue> {
    let BlockStyle { fill: ThemeColor::Paint(ColorValue::Exact(rgb)), glyphs: None } =
        theme.garbage
    else {
        return None;
    };
    Some(ColorValue::Exact(rgb.towards(Rgb::grey(0), 12)))
}
