//! A theme at one level on one terminal: the characters and styles of every kind of cell.

use super::canvas::{Color, Emphasis, Style};
use super::paint::{Paint, nearest_standard};
use super::theme::{Fill, Look, Theme};
use super::tui_window::Window;
use crate::engine::{Cell, Piece, Position, Shade, Size};

/// The two sizes at which a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Compact,
    Large,
}

impl Scale {
    pub fn cell(self) -> Size {
        match self {
            Self::Compact => Size::new(2, 1),
            Self::Large => Size::new(4, 2),
        }
    }

    pub fn of(self, cells: Size) -> Size {
        Size::new(cells.width * self.cell().width, cells.height * self.cell().height)
    }
}

/// One cell's characters. A compact cell is the top left two.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    marks: [[char; 4]; 2],
    scale: Scale,
    style: Style,
}

impl Tile {
    fn patterned([left, right]: [char; 2], scale: Scale, style: Style) -> Self {
        Self { marks: [[left, right, left, right]; 2], scale, style }
    }

    #[inline]
    pub fn draw(&self, window: &mut Window, at: Position) {
        let Size { width, height } = self.scale.cell();
        for (row, y) in self.marks.iter().zip(0..height) {
            for (&mark, x) in row.iter().zip(0..width) {
                window.put(at + Position::new(x, y), mark, self.style);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colours {
    #[default]
    None,
    /// The eight standard ones.
    Standard,
    /// 256 or more.
    Many,
}

/// What the terminal is known to offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub glyphs: Glyphs,
    pub colours: Colours,
    pub background: Background,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Glyphs {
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
    theme: Theme,
    abilities: Abilities,
    /// What [`Color`] 1 and up stand for. The level's palette comes first.
    wanted: Vec<Paint>,
    /// The nearest to each of `wanted` that the terminal can show.
    shown: Vec<Paint>,
    shades: usize,
}

impl Skin {
    const SPACES: [char; 2] = [' ', ' '];
    const BRACKETS: [char; 2] = ['[', ']'];

    pub fn new(theme: &Theme, abilities: Abilities) -> Self {
        let mut theme = match abilities.colours {
            Colours::Many => theme.clone(),
            // Eight colours cannot tell blocks from a coloured well, and make garish titles.
            Colours::Standard if theme.well == Fill::Default => {
                Theme { accent: Fill::Default, ..theme.clone() }
            }
            Colours::Standard | Colours::None => theme.colourless(),
        };
        let looks = theme.pieces.iter_mut().chain([&mut theme.garbage, &mut theme.ghost]);
        let mut fills = Vec::new();
        for look in looks {
            look.glyphs.take_if(|glyphs| {
                abilities.glyphs != Glyphs::Utf8 && !glyphs.iter().all(char::is_ascii)
            });
            fills.push(look.fill);
        }
        if theme.ink == Fill::Default && fills.iter().any(|&fill| fill != Fill::Default) {
            theme.ink = Fill::Paint(Paint::BLACK);
        }
        let mut paints = theme.palettes.first().map_or(Vec::new(), |palette| palette.to_vec());
        let shades = paints.len();
        for fill in [theme.well].into_iter().chain(fills).chain([theme.ink, theme.accent]) {
            match fill {
                Fill::Paint(paint) if !paints[shades..].contains(&paint) => paints.push(paint),
                _ => {}
            }
        }
        let mut skin = Self { theme, abilities, wanted: paints, shown: Vec::new(), shades };
        skin.adapt();
        skin
    }

    /// The same patterns with no colour, which take a third of the bytes.
    pub fn colourless(&self) -> Self {
        Self::new(&self.theme, Abilities { colours: Colours::None, ..self.abilities })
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
        let is_limited = self.abilities.colours == Colours::Standard;
        self.shown = if is_limited { nearest_standard(&self.wanted) } else { self.wanted.clone() };
    }

    pub fn paints(&self) -> &[Paint] {
        &self.shown
    }

    pub fn is_utf8(&self) -> bool {
        self.abilities.glyphs == Glyphs::Utf8
    }

    pub fn accent(&self) -> Style {
        // Of a palette's two colours, the one that reads best on both dark and light.
        let off_middle =
            |shade: &Shade| self.wanted.get(*shade as usize).map(|it| it.off_middle_grey());
        let shade = [Shade::Second, Shade::Third].into_iter().min_by_key(off_middle);
        let color = self.visible(self.theme.accent, shade.unwrap_or(Shade::Third));
        Style::colored(color, Color::DEFAULT).with(Emphasis::Bold)
    }

    /// For text over the well.
    pub fn on_well(&self) -> Style {
        Style::colored(self.visible(self.theme.ghost.fill, Shade::Third), self.well())
    }

    pub fn empty(&self, scale: Scale) -> Tile {
        Tile::patterned(Self::SPACES, scale, Style::colored(Color::DEFAULT, self.well()))
    }

    pub fn cell(&self, cell: Cell, scale: Scale) -> Tile {
        match cell.piece() {
            Some(piece) => self.block(self.theme.pieces[piece as usize], cell.shade(), scale),
            None if cell.is_filled() => {
                let plain = (self.theme.garbage.fill == Fill::Default).then_some(['#', '#']);
                let look =
                    Look { glyphs: self.theme.garbage.glyphs.or(plain), ..self.theme.garbage };
                self.block(look, Shade::Third, scale)
            }
            None => self.empty(scale),
        }
    }

    /// A piece's colour with no pattern, for lettering in spaces.
    pub fn solid(&self, piece: Piece, shade: Shade) -> Style {
        let fill = self.theme.pieces[piece as usize].fill;
        let fill = if self.theme.well == Fill::Default { fill } else { self.theme.accent };
        match self.visible(fill, shade) {
            Color::DEFAULT => Style::REVERSE,
            color => Style::colored(Color::DEFAULT, color),
        }
    }

    pub fn ghost(&self, scale: Scale) -> Tile {
        Tile::patterned(self.theme.ghost.glyphs.unwrap_or([':', ':']), scale, self.on_well())
    }

    pub fn hint(&self, scale: Scale) -> Tile {
        let style = self.on_well().with(Emphasis::Bold);
        match scale {
            Scale::Compact => Tile::patterned(['(', ')'], scale, style),
            Scale::Large => {
                Tile { marks: [['.', '-', '-', '.'], ['\'', '-', '-', '\'']], scale, style }
            }
        }
    }

    /// A full row, lit up.
    pub fn flash(&self, scale: Scale) -> Tile {
        Tile::patterned(['=', '='], scale, self.on_well().with(Emphasis::Reverse))
    }

    pub fn sparkle(&self, scale: Scale) -> Tile {
        Tile::patterned(['*', ' '], scale, self.on_well().with(Emphasis::Bold))
    }

    fn block(&self, look: Look, shade: Shade, scale: Scale) -> Tile {
        let color = self.visible(look.fill, shade);
        let pattern = look.glyphs.filter(|&it| it != Self::BRACKETS || look.fill != Fill::Default);
        let is_shaded = look.fill == Fill::Shade && pattern.is_none();
        let ink = if is_shaded {
            self.color(Fill::Shade, shade.previous())
        } else {
            self.color(self.theme.ink, shade)
        };
        let solid = match color {
            Color::DEFAULT if is_shaded && scale == Scale::Large => {
                Style::colored(color, ink).with(Emphasis::Reverse)
            }
            Color::DEFAULT => Style::REVERSE,
            _ => Style::colored(ink, color),
        };
        let on_well = Style::colored(color, self.well());
        match (scale, pattern, look.fill) {
            (Scale::Large, ..) => {
                let [left, right] = pattern.unwrap_or(Self::SPACES);
                let side = if self.is_utf8() { '▏' } else { '|' };
                Tile {
                    marks: [[side, left, right, ' '], [side, '_', '_', '_']],
                    scale,
                    style: solid,
                }
            }
            (_, None, _) if self.is_utf8() => Tile::patterned(['█', '█'], scale, on_well),
            (_, _, Fill::Default) => {
                Tile::patterned(pattern.unwrap_or(Self::BRACKETS), scale, on_well)
            }
            _ => Tile::patterned(pattern.unwrap_or(Self::SPACES), scale, solid),
        }
    }

    fn well(&self) -> Color {
        self.color(self.theme.well, Shade::Third)
    }

    /// The colour to draw in. White becomes the terminal's own if the background may be light.
    fn visible(&self, fill: Fill, shade: Shade) -> Color {
        let color = self.color(fill, shade);
        let is_pale = color != Color::DEFAULT && self.shown[usize::from(color.0) - 1].is_pale();
        let may_be_light =
            self.abilities.background != Background::Dark && self.theme.well == Fill::Default;
        if is_pale && may_be_light { Color::DEFAULT } else { color }
    }

    fn color(&self, fill: Fill, shade: Shade) -> Color {
        let index = match fill {
            Fill::Default => None,
            Fill::Shade => Some(shade as usize),
            Fill::Paint(paint) => self.wanted.iter().rposition(|&known| known == paint),
        };
        index.map_or(Color::DEFAULT, |index| Color(index as u8 + 1))
    }
}
