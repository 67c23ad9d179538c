//! What things look like, as data. The built-in themes are files like any other.

mod file;
pub mod standard;

use crate::engine::{LineError, Preset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Rgb {
    /// The square of it.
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
pub enum Paint {
    /// One of the terminal's eight, by its number.
    Standard(u8),
    Exact(Rgb),
}

impl Paint {
    pub const BLACK: Self = Self::Standard(0);
    pub const WHITE: Self = Self::Standard(7);

    /// How far its brightness is from that of a middle grey.
    pub fn off_middle_grey(self) -> u32 {
        let Self::Exact(Rgb { red, green, blue }) = self else { return 0 };
        ((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10).abs_diff(125)
    }

    /// Whether it would vanish on a light background.
    pub fn is_pale(self) -> bool {
        match self {
            Self::Exact(Rgb { red, green, blue }) => red.min(green).min(blue) >= 0xD0,
            standard => standard == Self::WHITE,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    /// No colour but the terminal's own.
    #[default]
    Default,
    /// The colour that the level's palette has for the cell's shade.
    Shade,
    Paint(Paint),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub fill: Fill,
    /// With none, a coloured block is solid.
    pub glyphs: Option<[char; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Theme {
    /// One for each level, over and over.
    pub palettes: Vec<[Paint; 3]>,
    /// In the order T J Z O S L I.
    pub pieces: [Look; 7],
    pub garbage: Look,
    pub ghost: Look,
    pub well: Fill,
    /// For patterns and edges on coloured blocks.
    pub ink: Fill,
    /// For the banner and titles.
    pub accent: Fill,
}

const BUILT_IN: [(&str, &str); 6] = [
    (Theme::MONO, include_str!("../../themes/mono")),
    ("nes", include_str!("../../themes/nes")),
    (Theme::BASIC, include_str!("../../themes/basic")),
    ("guideline", include_str!("../../themes/guideline")),
    ("gameboy", include_str!("../../themes/gameboy")),
    ("colorblind", include_str!("../../themes/colorblind")),
];

impl Theme {
    pub const MONO: &str = "mono";
    pub const BASIC: &str = "basic";

    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Self::parse(text).ok()
    }

    /// The theme that `-C` gives a rule set.
    pub fn natural_name(preset: Preset) -> &'static str {
        match preset {
            Preset::Classic | Preset::Nes => "nes",
            Preset::Handheld | Preset::Modern => "guideline",
        }
    }

    pub fn parse(text: &str) -> Result<Self, LineError> {
        file::read(text)
    }

    /// The same patterns, with no colours.
    pub fn colourless(&self) -> Self {
        let plain = |look: Look| Look { fill: Fill::Default, ..look };
        let (garbage, ghost) = (plain(self.garbage), plain(self.ghost));
        Self { pieces: self.pieces.map(plain), garbage, ghost, ..Self::default() }
    }
}
