//! Everything that is decided before a game starts.

use super::geometry::Size;
use super::micros::Micros;
use super::mode::Mode;
use super::presets::Preset;
use super::randomizer::{Dealer, Randomizer};
use super::rules::{Levels, Rules};
use super::stack::Stack;
use super::tetrominos::Piece;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeedOrigin {
    Random,
    /// The player chose the seed, the first pieces, the held piece or the starting stack.
    Arranged,
    /// The seed is that of the daily sprint for this day, counted from 1970-01-01.
    Daily(u32),
}

/// The rules that the player has changed from the preset. `None` keeps the preset's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub randomizer: Option<Randomizer>,
    pub previews: Option<u8>,
    pub ghost: Option<bool>,
    /// The length of a sprint. A [`Setup`] has one only if it differs from the preset's length.
    pub lines: Option<u32>,
    /// In a round of a match, the level rises after this many seconds instead of with lines.
    pub seconds_per_level: Option<NonZeroU16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub preset: Preset,
    pub mode: Mode,
    pub size: Size,
    pub level: u32,
    pub seed: u64,
    pub origin: SeedOrigin,
    pub overrides: Overrides,
    /// The pieces that are dealt before any random piece.
    pub queue: Vec<Piece>,
    /// The piece that is in the hold at the start.
    pub hold: Option<Piece>,
    pub stack: Stack,
}

impl Setup {
    pub const DEFAULT_SIZE: Size = Size::new(10, 20);
    pub(crate) const SMALLEST: Size = Size::new(4, 4);
    pub const LARGEST: Size = Size::new(500, 250);
    pub const MAX_PREVIEWS: u8 = Dealer::LOOKAHEAD as u8;
    pub(crate) const SPRINT_LINES: RangeInclusive<u32> = 1..=1000;
    /// The sprint lengths that have high-score tables. A sprint of any other length is practice.
    const RANKED_SPRINTS: [u32; 3] = [20, 40, 100];
    pub(crate) const MAX_QUEUE: usize = 10_000;

    pub fn new(preset: Preset, mode: Mode, seed: u64) -> Self {
        Self {
            preset,
            mode,
            size: Self::DEFAULT_SIZE,
            level: preset.rules().levels.lowest,
            seed,
            origin: SeedOrigin::Random,
            overrides: Overrides::default(),
            queue: Vec::new(),
            hold: None,
            stack: Stack::default(),
        }
    }

    pub fn daily(day: u32) -> Self {
        let sprint = Self::new(Preset::Modern, Mode::Sprint, day.into());
        Self { origin: SeedOrigin::Daily(day), ..sprint }
    }

    pub fn rules(&self) -> Rules {
        let preset = self.preset.rules();
        let time_per_level =
            self.overrides.seconds_per_level.map(|it| Micros::seconds(it.get().into()));
        Rules {
            levels: Levels { time_per_level, ..preset.levels },
            randomizer: self.overrides.randomizer.unwrap_or(preset.randomizer),
            previews: self.overrides.previews.unwrap_or(preset.previews),
            has_ghost: self.overrides.ghost.unwrap_or(preset.has_ghost),
            sprint_lines: self.overrides.lines.unwrap_or(preset.sprint_lines),
            ..*preset
        }
    }

    /// Returns whether the player arranged the game, or made it easier than its preset.
    pub fn is_practice(&self) -> bool {
        let (rules, preset) = (self.rules(), self.preset.rules());
        self.origin == SeedOrigin::Arranged
            || rules.randomizer.evenness() > preset.randomizer.evenness()
            || !Self::RANKED_SPRINTS.contains(&rules.sprint_lines)
            || rules.previews > preset.previews
            || (rules.has_ghost && !preset.has_ghost)
    }

    /// Returns whether the setup specifies a queue, a held piece or a starting stack.
    pub(crate) fn has_custom_start(&self) -> bool {
        !self.queue.is_empty() || self.hold.is_some() || !self.stack.is_empty()
    }

    pub(crate) fn is_custom_sprint_length(&self, lines: u32) -> bool {
        self.mode == Mode::Sprint && lines != self.preset.rules().sprint_lines
    }

    /// Returns whether the engine can play this setup. Check every setup that is read from a file.
    pub fn is_within_limits(&self) -> bool {
        let rules = self.rules();
        self.size.encloses(Self::SMALLEST)
            && Self::LARGEST.encloses(self.size)
            && rules.levels.start_levels().contains(&self.level)
            && self.overrides.lines.is_none_or(|lines| {
                Self::SPRINT_LINES.contains(&lines) && self.is_custom_sprint_length(lines)
            })
            && (self.overrides.seconds_per_level.is_none() || self.mode == Mode::Versus)
            && rules.previews <= Self::MAX_PREVIEWS
            && self.queue.len() <= Self::MAX_QUEUE
            && (self.hold.is_none() || rules.has_hold)
    }
}
