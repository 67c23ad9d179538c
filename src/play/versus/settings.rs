//! The choices that are made before a match: its rules, its starting level and its length.

use crate::engine::{Mode, Named, Overrides, Preset, Setup};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;

const SECONDS_PER_LEVEL: Option<NonZeroU16> = NonZeroU16::new(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MatchSettings {
    pub preset: Preset,
    pub level: u32,
    pub rounds_to_win: u32,
}

impl MatchSettings {
    pub const ROUNDS_TO_WIN: RangeInclusive<u32> = 1..=7;

    pub fn new(preset: Preset) -> Self {
        Self { preset, level: preset.rules().levels.lowest, rounds_to_win: 2 }
    }

    /// Whether the higher score wins a round, with no garbage. Otherwise the last one standing wins.
    pub fn is_race(self) -> bool {
        self.preset.rules().is_race_in_matches()
    }

    pub fn is_valid(self) -> bool {
        self.preset.rules().levels.start_levels().contains(&self.level)
            && Self::ROUNDS_TO_WIN.contains(&self.rounds_to_win)
    }

    /// Returns the game that every seat plays in the round with this seed.
    pub fn setup(self, seed: u64) -> Setup {
        let seconds_per_level = SECONDS_PER_LEVEL.filter(|_| !self.is_race());
        let overrides = Overrides { seconds_per_level, ..Overrides::default() };
        Setup { level: self.level, overrides, ..Setup::new(self.preset, Mode::Versus, seed) }
    }
}

/// Writes the settings as in "nes race from level 18, first to 2".
impl fmt::Display for MatchSettings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.preset.name(), if self.is_race() { " race" } else { "" })?;
        if self.level != self.preset.rules().levels.lowest {
            write!(f, " from level {}", self.level)?;
        }
        write!(f, ", first to {}", self.rounds_to_win)
    }
}
