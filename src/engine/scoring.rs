//! The points that line clears and drops earn.

use super::scoreboard::Clear;
use super::sprite::Spin;

/// A table of points, indexed by the number of lines cleared.
type PointsByLines = [u64; 5];

#[derive(Debug, PartialEq, Eq)]
pub struct Scoring {
    lines: PointsByLines,
    factor: LevelFactor,
    /// If this is `None`, T-spins, combos, back-to-backs and perfect clears are not recognised.
    pub(crate) bonuses: Option<Bonuses>,
    pub(crate) per_soft_drop_row: u64,
    /// Whether only the soft drops since the last gravity step score. They score at the lock.
    pub(crate) scores_last_soft_drop_only: bool,
    pub(crate) per_hard_drop_row: u64,
    pub(crate) limit: u64,
}

#[derive(Debug, PartialEq, Eq)]
enum LevelFactor {
    One,
    LevelBefore,
    LevelBeforePlusOne,
    LevelAfterPlusOne,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Bonuses {
    mini: PointsByLines,
    spin: PointsByLines,
    perfect: PointsByLines,
    perfect_back_to_back_quad: u64,
    back_to_back_percent: u64,
    combo_step: u64,
}

impl Scoring {
    pub(crate) const CLASSIC: Self = Self {
        lines: [0, 30, 100, 300, 1200],
        factor: LevelFactor::LevelBeforePlusOne,
        bonuses: None,
        per_soft_drop_row: 1,
        scores_last_soft_drop_only: true,
        per_hard_drop_row: 2,
        limit: u64::MAX,
    };

    pub(crate) const NES: Self = Self {
        lines: [0, 40, 100, 300, 1200],
        factor: LevelFactor::LevelAfterPlusOne,
        limit: 999_999,
        ..Self::CLASSIC
    };

    pub(crate) const HANDHELD: Self = Self {
        lines: Self::NES.lines,
        factor: LevelFactor::One,
        per_soft_drop_row: 0,
        per_hard_drop_row: 0,
        ..Self::CLASSIC
    };

    pub(crate) const MODERN: Self = Self {
        lines: [0, 100, 300, 500, 800],
        factor: LevelFactor::LevelBefore,
        bonuses: Some(Bonuses {
            mini: [100, 200, 400, 0, 0],
            spin: [400, 800, 1200, 1600, 0],
            perfect: [0, 800, 1200, 1800, 2000],
            perfect_back_to_back_quad: 3200,
            back_to_back_percent: 150,
            combo_step: 50,
        }),
        scores_last_soft_drop_only: false,
        ..Self::CLASSIC
    };

    pub fn points(&self, clear: Clear, level_before: u32, level_after: u32) -> u64 {
        let factor = match self.factor {
            LevelFactor::One => 1,
            LevelFactor::LevelBefore => level_before,
            LevelFactor::LevelBeforePlusOne => level_before + 1,
            LevelFactor::LevelAfterPlusOne => level_after + 1,
        };
        let plain = self.lines[clear.lines as usize];
        let base = self.bonuses.as_ref().map_or(plain, |bonuses| bonuses.points(clear, plain));
        base * u64::from(factor)
    }
}

impl Bonuses {
    fn points(&self, clear: Clear, plain: u64) -> u64 {
        let lines = clear.lines as usize;
        let value = match clear.spin {
            Spin::None => plain,
            Spin::Mini => self.mini[lines],
            Spin::Full => self.spin[lines],
        };
        let percent = if clear.is_back_to_back { self.back_to_back_percent } else { 100 };
        let perfect = match clear {
            Clear { is_perfect: false, .. } => 0,
            Clear { is_back_to_back: true, lines: 4, .. } => self.perfect_back_to_back_quad,
            _ => self.perfect[lines],
        };
        value * percent / 100 + self.combo_step * u64::from(clear.combo) + perfect
    }
}
