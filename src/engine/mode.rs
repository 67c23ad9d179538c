//! The game modes, and the goal that each one sets.

use super::micros::Micros;
use super::rules::Rules;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    #[default]
    Marathon,
    Sprint,
    Ultra,
    Dig,
    Zen,
    /// One round of a match. A player cannot choose it by name, because it needs an opponent.
    Versus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Last as long as possible.
    Survive,
    /// Finish a marathon, which ends at this many lines.
    Lines(u32),
    /// Clear this many lines as fast as possible.
    Sprint(u32),
    /// Score as much as possible in this time.
    Time(Micros),
    /// Clear this many rows of garbage as fast as possible.
    Dig(u32),
    /// Play without an end. The level never rises, and topping out only empties the well.
    Endless,
}

impl Mode {
    /// The modes that a player can choose by name.
    pub const SOLO: &[Self] = &[Self::Marathon, Self::Sprint, Self::Ultra, Self::Dig, Self::Zen];

    pub(crate) fn goal(self, rules: &Rules) -> Goal {
        match self {
            Self::Marathon => rules.levels.marathon_lines.map_or(Goal::Survive, Goal::Lines),
            Self::Sprint => Goal::Sprint(rules.sprint_lines),
            Self::Ultra => Goal::Time(Micros::seconds(120)),
            Self::Dig => Goal::Dig(10),
            Self::Zen => Goal::Endless,
            Self::Versus => Goal::Survive,
        }
    }

    /// Returns whether this mode's results are ranked by time rather than by score.
    pub(crate) fn is_race(self) -> bool {
        matches!(self, Self::Sprint | Self::Dig)
    }

    pub(crate) fn is_timed(self) -> bool {
        self.is_race() || self == Self::Ultra
    }

    pub(crate) fn has_high_scores(self) -> bool {
        !matches!(self, Self::Zen | Self::Versus)
    }
}
