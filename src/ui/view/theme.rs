//! What things look like, as data. The built-in themes are files like any other.

mod file;

use super::paint::ColorValue;
use crate::engine::Preset;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeColor {
    /// No colour but the terminal's own.
    #[default]
    Default,
    /// The colour that the level's palette has for the cell's shade.
    Shade,
    Paint(ColorValue),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockStyle {
    pub fill: ThemeColor,
    /// With none, a coloured block is solid.
    pub glyphs: Option<[char; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Theme {
    /// One for each level, over and over.
    pub palettes: Vec<[ColorValue; 3]>,
    /// In the order T J Z O S L I.
    pub pieces: [BlockStyle; 7],
    pub garbage: BlockStyle,
    pub ghost: BlockStyle,
    pub well: ThemeColor,
    /// For patterns and edges on coloured blocks.
    pub ink: ThemeColor,
    /// For the banner and titles.
    pub accent: ThemeColor,
}

impl Theme {
    pub const MONO: &str = "mono";
    pub const BASIC: &str = "basic";

    /// The theme that `-C` gives a rule set.
    pub fn natural_name(preset: Preset) -> &'static str {
        match preset {
            Preset::Classic | Preset::Nes => "nes",
            Preset::Handheld | Preset::Modern | Preset::Turbo => "guideline",
        }
    }

    /// The same patterns, with no colours.
    pub fn colourless(&self) -> Self {
        let plain = |look: BlockStyle| BlockStyle { fill: ThemeColor::Default, ..look };
        let (garbage, ghost) = (plain(self.garbage), plain(self.ghost));
        Self { pieces: self.pieces.map(plain), garbage, ghost, ..Self::default() }
    }
}
