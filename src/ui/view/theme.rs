//! Themes: the colours and patterns of the game. The built-in themes use the same file format as
//! the player's own.

mod file;

use super::color::ColorValue;
use crate::engine::Preset;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ThemeColor {
    /// The terminal's default colour.
    #[default]
    Default,
    /// One of the three colours in the current level's palette, chosen by the cell's `Shade`.
    Shade,
    Fixed(ColorValue),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BlockStyle {
    pub fill: ThemeColor,
    /// The two characters that are drawn on the block. A coloured block without them is solid.
    pub glyphs: Option<[char; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Theme {
    /// The three colours of each level. The list repeats when there are more levels than palettes.
    pub palettes: Vec<[ColorValue; 3]>,
    /// The style of each piece, in the order T J Z O S L I.
    pub pieces: [BlockStyle; 7],
    pub garbage: BlockStyle,
    /// The style of the ghost, which shows where the falling piece would land.
    pub ghost: BlockStyle,
    pub well: ThemeColor,
    /// The colour of the patterns and edges that are drawn on coloured blocks.
    pub(crate) ink: ThemeColor,
    /// The colour of the banner and of titles.
    pub(crate) accent: ThemeColor,
}

impl Theme {
    pub const MONO: &str = "mono";
    pub(crate) const BASIC: &str = "basic";

    /// Returns the name of the theme that the `-C` option selects for a rule set.
    pub(crate) fn default_name_for(preset: Preset) -> &'static str {
        match preset {
            Preset::Classic | Preset::Nes => "nes",
            Preset::Handheld | Preset::Modern | Preset::Turbo => "guideline",
        }
    }

    /// Returns a theme with the same patterns and no colours.
    pub fn colorless(&self) -> Self {
        let plain = |style: BlockStyle| BlockStyle { fill: ThemeColor::Default, ..style };
        let (garbage, ghost) = (plain(self.garbage), plain(self.ghost));
        Self { pieces: self.pieces.map(plain), garbage, ghost, ..Self::default() }
    }
}
