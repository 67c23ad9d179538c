//! A skin is a theme adapted to one terminal's capabilities and to the current level. It holds the
//! list of colours that the terminal must load, and says which one to use for each purpose.

use super::canvas::{ColorIndex, Style};
use super::color::{ColorValue, Rgb, nearest_standard};
use super::scale::Scale;
use super::theme::{Theme, ThemeColor};
use crate::engine::{Piece, Shade};
use foldhash::fast::FixedState;
use std::hash::BuildHasher;

/// The only character other than ASCII and box-drawing lines that every terminal can show.
pub(crate) const CHEQUER: char = '▒';
/// The grey from which solid walls get their colour. They are drawn in its faded tint.
const WALL: ColorValue = ColorValue::Exact(Rgb::grey(0x98));

/// A variant of an exact (RGB) colour. Standard colours have no tints.
#[derive(Clone, Copy)]
pub(crate) enum Tint {
    /// The colour blended most of the way into the background.
    Faded,
    /// The colour made lighter, or darker if it is already nearly white.
    Lit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ColorSupport {
    #[default]
    None,
    /// The eight standard ANSI colours.
    Standard,
    /// 256 colours or more.
    Many,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Capabilities {
    pub glyphs: GlyphSupport,
    pub colors: ColorSupport,
    pub background: Background,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GlyphSupport {
    /// Only ASCII, box-drawing lines and `CHEQUER` are available.
    #[default]
    Plain,
    /// The terminal understands UTF-8, but it is used only for half blocks where nothing else fits.
    Utf8IfNeeded,
    Utf8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Background {
    /// The terminal has not reported its background colour.
    #[default]
    Unknown,
    Dark,
    Light,
}

#[derive(Clone, Debug)]
pub struct Skin {
    pub(super) theme: Theme,
    /// True if faint dots mark the columns of the well.
    pub has_guide: bool,
    /// A hash of the theme and the capabilities, by which two skins can be compared quickly.
    pub(crate) fingerprint: u64,
    capabilities: Capabilities,
    /// The colours that the theme asks for, from [`ColorIndex`] 1 on. The level's palette is first.
    wanted: Vec<ColorValue>,
    /// The colours to load into the terminal. With eight colours, these are the nearest to
    /// `wanted`. Otherwise they are `wanted`, then its faded tints, then its lit tints.
    shown: Vec<ColorValue>,
}

impl Skin {
    pub fn new(theme: &Theme, capabilities: Capabilities) -> Self {
        let mut theme = match capabilities.colors {
            ColorSupport::Many => theme.clone(),
            // With only eight colours, titles look garish, and blocks cannot be told apart from a
            // coloured well. A theme that has a coloured well therefore loses all its colours.
            ColorSupport::Standard if theme.well == ThemeColor::Default => {
                Theme { accent: ThemeColor::Default, ..theme.clone() }
            }
            ColorSupport::Standard | ColorSupport::None => theme.colorless(),
        };
        let is_drawable =
            |ch: char| capabilities.glyphs == GlyphSupport::Utf8 || ch.is_ascii() || ch == CHEQUER;
        let mut fills = Vec::new();
        for style in theme.pieces.iter_mut().chain([&mut theme.garbage, &mut theme.ghost]) {
            style.glyphs = style.glyphs.filter(|glyphs| glyphs.iter().all(|&ch| is_drawable(ch)));
            fills.push(style.fill);
        }
        if theme.ink == ThemeColor::Default && has_color(&fills) {
            theme.ink = ThemeColor::Fixed(ColorValue::BLACK);
        }
        let wanted = wanted_colors(&theme, &fills, capabilities.colors);
        let fingerprint = FixedState::default().hash_one((&theme, capabilities));
        let mut skin =
            Self { theme, has_guide: false, fingerprint, capabilities, wanted, shown: Vec::new() };
        skin.update_shown();
        skin
    }

    /// Returns a skin with the same patterns and no colours, which takes a third of the bytes.
    pub(crate) fn colorless(&self) -> Self {
        Self::new(&self.theme, Capabilities { colors: ColorSupport::None, ..self.capabilities })
    }

    pub fn set_level(&mut self, level: u32) {
        let index = (level as usize).checked_rem(self.theme.palettes.len());
        let palette = index.map(|index| self.theme.palettes[index]);
        if let Some(palette) = palette.filter(|it| !self.wanted.starts_with(it)) {
            self.wanted[..palette.len()].copy_from_slice(&palette);
            self.update_shown();
        }
    }

    fn update_shown(&mut self) {
        if self.capabilities.colors == ColorSupport::Standard {
            self.shown = nearest_standard(&self.wanted);
            return;
        }
        let tints = |tint| self.wanted.iter().map(move |&color| (color, tint));
        let tints =
            tints(Tint::Faded).chain(tints(Tint::Lit)).map(|(it, tint)| self.tinted(it, tint));
        self.shown = self.wanted.iter().copied().chain(tints).collect();
    }

    fn tinted(&self, color: ColorValue, tint: Tint) -> ColorValue {
        const WHITE: Rgb = Rgb::grey(0xFF);
        let ColorValue::Exact(rgb) = color else { return color };
        let background = match (self.theme.well, self.capabilities.background) {
            (ThemeColor::Fixed(ColorValue::Exact(well)), _) if color != WALL => well,
            (_, Background::Dark) => Rgb::grey(0x14),
            (_, Background::Light) if color == WALL => Rgb::grey(0x70),
            (_, Background::Light) if color.is_pale() => Rgb::grey(0xB0),
            (_, Background::Light) => WHITE,
            // Fading towards a middle grey keeps the colour visible on dark and light backgrounds.
            (_, Background::Unknown) => Rgb::grey(0x40),
        };
        ColorValue::Exact(match tint {
            Tint::Faded => rgb.towards(background, 68),
            Tint::Lit if color.is_pale() => rgb.towards(Rgb::grey(0), 22),
            Tint::Lit => rgb.towards(WHITE, 45),
        })
    }

    pub fn colors(&self) -> &[ColorValue] {
        &self.shown
    }

    pub(crate) fn is_utf8(&self) -> bool {
        self.capabilities.glyphs == GlyphSupport::Utf8
    }

    /// Returns the smallest scale at which this terminal can draw a board.
    pub fn min_scale(&self) -> Scale {
        if self.capabilities.glyphs >= GlyphSupport::Utf8IfNeeded {
            Scale::Tiny
        } else {
            Scale::Compact
        }
    }

    pub(crate) fn supports_color(&self) -> bool {
        self.capabilities.colors != ColorSupport::None
    }

    pub(crate) fn is_colored(&self) -> bool {
        self.wanted.contains(&ColorValue::RED)
    }

    /// Returns red, or the default text colour if the skin has no colours.
    pub(crate) fn danger(&self) -> ColorIndex {
        self.index_of(ColorValue::RED)
    }

    pub(super) fn dark_garbage(&self) -> Option<ColorIndex> {
        self.wall().and(darker_garbage(&self.theme)).map(|color| self.index_of(color))
    }

    /// Returns the colour of solid walls, or `None` if the skin has no tints and walls are lines.
    pub(crate) fn wall(&self) -> Option<ColorIndex> {
        self.tint(self.index_of(WALL), Tint::Faded)
    }

    /// Returns the style for titles. If the theme takes it from the level's palette, the colour is
    /// the second or the third, whichever has the more readable brightness on this background.
    pub fn accent(&self) -> Style {
        let ideal = if self.capabilities.background == Background::Light { 80 } else { 125 };
        let from_ideal = |color: &ColorValue| color.brightness().map_or(0, |it| it.abs_diff(ideal));
        let cost = |shade: Shade| self.wanted.get(shade as usize).map(from_ideal);
        let shade = std::cmp::min_by_key(Shade::Second, Shade::Third, |&shade| cost(shade));
        Style::bold(self.visible(self.theme.accent, shade))
    }

    /// Returns the style for text that is drawn on the well's background.
    pub(crate) fn on_well(&self) -> Style {
        let is_unset =
            self.theme.ghost.fill == ThemeColor::Default && self.theme.well != ThemeColor::Default;
        let fill = if is_unset { self.theme.pieces[0].fill } else { self.theme.ghost.fill };
        Style::colored(self.visible(fill, Shade::Third), self.well())
    }

    /// Returns a piece's colour for use outside the well. A theme with a coloured well gives its
    /// accent colour instead, since its pieces may not be visible on the terminal's background.
    pub(crate) fn color_of(&self, piece: Piece, shade: Shade) -> ColorIndex {
        let Theme { pieces, well, accent, .. } = self.theme;
        let fill = if well == ThemeColor::Default { pieces[piece as usize].fill } else { accent };
        self.visible(fill, shade)
    }

    /// Cycles through the pieces' colours in rainbow order, for the logo and for celebrations.
    pub(crate) fn rainbow(&self, index: usize) -> ColorIndex {
        use Piece::{I, J, L, O, S, T, Z};
        self.color_of([Z, L, O, S, I, J, T][index % 7], Shade::ALL[index % 3])
    }

    pub(super) fn tint(&self, color: ColorIndex, tint: Tint) -> Option<ColorIndex> {
        let index = usize::from(color.0).checked_sub(1)?;
        let index = index + self.wanted.len() * (tint as usize + 1);
        matches!(self.shown.get(index), Some(ColorValue::Exact(_)))
            .then_some(ColorIndex(index as u8 + 1))
    }

    pub(super) fn well(&self) -> ColorIndex {
        self.color(self.theme.well, Shade::Third)
    }

    /// Returns the colour to draw `fill` in. Near-white becomes the terminal's default colour if
    /// the background may be light.
    pub(super) fn visible(&self, fill: ThemeColor, shade: Shade) -> ColorIndex {
        let color = self.color(fill, shade);
        let is_pale =
            color != ColorIndex::DEFAULT && self.shown[usize::from(color.0) - 1].is_pale();
        let may_be_light = self.capabilities.background != Background::Dark
            && self.theme.well == ThemeColor::Default;
        if is_pale && may_be_light { ColorIndex::DEFAULT } else { color }
    }

    pub(super) fn color(&self, fill: ThemeColor, shade: Shade) -> ColorIndex {
        match fill {
            ThemeColor::Default => ColorIndex::DEFAULT,
            ThemeColor::Shade => ColorIndex(shade as u8 + 1),
            ThemeColor::Fixed(color) => self.index_of(color),
        }
    }

    fn index_of(&self, color: ColorValue) -> ColorIndex {
        let index = self.wanted.iter().rposition(|&known| known == color);
        index.map_or(ColorIndex::DEFAULT, |index| ColorIndex(index as u8 + 1))
    }
}

fn has_color(fills: &[ThemeColor]) -> bool {
    fills.iter().any(|&fill| fill != ThemeColor::Default)
}

/// Lists the first level's palette, and then each other colour that drawing needs, once.
fn wanted_colors(theme: &Theme, fills: &[ThemeColor], support: ColorSupport) -> Vec<ColorValue> {
    let fixed = |&fill: &ThemeColor| if let ThemeColor::Fixed(it) = fill { Some(it) } else { None };
    let mut colors = theme.palettes.first().map_or(Vec::new(), |palette| palette.to_vec());
    let palette_len = colors.len();
    let mut of_blocks = fills.iter().filter_map(fixed).chain(colors.iter().copied());
    let has_tints =
        support == ColorSupport::Many && of_blocks.any(|it| matches!(it, ColorValue::Exact(_)));
    let of_theme = [&theme.well].into_iter().chain(fills).chain([&theme.ink, &theme.accent]);
    let extras = [
        has_color(fills).then_some(ColorValue::RED),
        has_tints.then_some(WALL),
        darker_garbage(theme).filter(|_| has_tints),
    ];
    for color in of_theme.map(fixed).chain(extras).flatten() {
        if !colors[palette_len..].contains(&color) {
            colors.push(color);
        }
    }
    colors
}

/// Returns a second colour for garbage that has an exact colour and no pattern. Alternating the two
/// lets the player count its columns.
fn darker_garbage(theme: &Theme) -> Option<ColorValue> {
    let ThemeColor::Fixed(ColorValue::Exact(rgb)) = theme.garbage.fill else { return None };
    theme.garbage.glyphs.is_none().then(|| ColorValue::Exact(rgb.towards(Rgb::grey(0), 12)))
}
