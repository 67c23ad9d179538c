//! The built-in rule sets.

use super::kicks::Kicks;
use super::micros::Micros;
use super::randomizer::{Randomizer, Shading};
use super::rules::{
    ClearDelay, ClearStyle, ControllerLimits, EntryDelay, Handling, Levels, LockDelay, RuleFamily,
    Rules, SoftDropRate, SpawnRow, TopOut,
};
use super::scoring::Scoring;
use super::tetrominos::Shapes;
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
pub enum Preset {
    #[default]
    Classic,
    Nes,
    Handheld,
    Modern,
    Turbo,
}

impl Preset {
    /// Whether standings can be narrowed to one starting level, which is how NES players compare.
    pub(crate) fn has_standings_by_level(self) -> bool {
        self == Self::Nes
    }

    /// Returns the preset for a drill, or for a match with garbage. Only modern and turbo have those.
    pub(crate) fn or_modern(self) -> Self {
        if self == Self::Turbo { self } else { Self::Modern }
    }

    pub fn rules(self) -> &'static Rules {
        match self {
            Self::Classic => &CLASSIC,
            Self::Nes => &NES,
            Self::Handheld => &HANDHELD,
            Self::Modern => &MODERN,
            Self::Turbo => &TURBO,
        }
    }
}

/// The microseconds per row at each level n: (0.8 - 0.007 n)^n seconds, down to 20 rows in 1/60 s.
const GRAVITY_CURVE: &[u32] = &[
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 833,
];

/// An NTSC console draws 60.0988 frames a second.
const NES_FRAME: Micros = Micros(16_639);
const HANDHELD_FRAME: Micros = Micros(16_667);

const fn frames(count: u64, frame: Micros) -> Micros {
    Micros(count * frame.0)
}

const fn frames_to_micros<const LEVELS: usize>(
    mut table: [u32; LEVELS],
    frame: Micros,
) -> [u32; LEVELS] {
    let mut level = 0;
    while level < LEVELS {
        table[level] *= frame.0 as u32;
        level += 1;
    }
    table
}

const CLASSIC: Rules = Rules {
    family: RuleFamily::Classic,
    shapes: &Shapes::CLASSIC,
    kicks: &Kicks::NONE,
    hidden_rows: 0,
    keeps_hidden_cells: true,
    spawn_row: SpawnRow::TopOfWell,
    top_out: TopOut::Blocked,
    randomizer: Randomizer::Uniform,
    shading: Shading::Random,
    previews: 1,
    has_ghost: false,
    has_hold: false,
    has_hard_drop: true,
    gravity: GRAVITY_CURVE,
    first_fall_delay: None,
    lock_delay: None,
    clear_delay: ClearDelay::exactly(Micros::millis(500)),
    clear_style: ClearStyle::Flash,
    entry_delay: None,
    levels: Levels {
        lowest: 0,
        highest_start: 29,
        highest: u32::MAX,
        first_level_up: &[10],
        marathon_lines: None,
        rises_in_races: true,
        time_per_level: None,
    },
    sprint_lines: 40,
    scoring: &Scoring::CLASSIC,
    handling: Handling {
        shift_delay: Micros::millis(167),
        shift_interval: Micros::millis(33),
        soft_drop: SoftDropRate::Every(Micros::millis(33)),
        soft_drop_carries_over: false,
        controller: None,
    },
};

const NES: Rules = Rules {
    family: RuleFamily::Nes,
    shapes: &Shapes::NES,
    hidden_rows: 2,
    keeps_hidden_cells: false,
    top_out: TopOut::LockedOverlapping,
    randomizer: Randomizer::Nes,
    shading: Shading::ByPiece,
    has_hard_drop: false,
    gravity: &frames_to_micros(
        [
            48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2,
            2, 2, 2, 1,
        ],
        NES_FRAME,
    ),
    first_fall_delay: Some(frames(96, NES_FRAME)),
    clear_delay: ClearDelay { frame: NES_FRAME, frames: 17, round_to: 4 },
    clear_style: ClearStyle::Wipe,
    entry_delay: Some(EntryDelay {
        frame: NES_FRAME,
        frames: &[10, 10, 12, 12, 12, 12, 14, 14, 14, 14, 16, 16, 16, 16, 18],
    }),
    levels: Levels {
        first_level_up: &[
            10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100, 100, 100, 100, 100, 100, 110, 120, 130,
            140, 150, 160, 170, 180, 190, 200,
        ],
        ..CLASSIC.levels
    },
    scoring: &Scoring::NES,
    handling: Handling {
        shift_delay: frames(16, NES_FRAME),
        shift_interval: frames(6, NES_FRAME),
        soft_drop: SoftDropRate::Every(frames(2, NES_FRAME)),
        soft_drop_carries_over: false,
        controller: Some(ControllerLimits {
            tap: frames(2, NES_FRAME),
            slide: frames(6, NES_FRAME),
            retry: NES_FRAME,
        }),
    },
    ..CLASSIC
};

const HANDHELD: Rules = Rules {
    shapes: &Shapes::SRS,
    kicks: &Kicks::NUDGE,
    hidden_rows: 2,
    spawn_row: SpawnRow::AboveWell,
    randomizer: Randomizer::OpeningBag,
    shading: Shading::ByPiece,
    gravity: &frames_to_micros(
        [
            53, 49, 45, 41, 37, 33, 28, 22, 17, 10, 9, 8, 7, 6, 6, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4,
            4, 4, 4, 4, 3,
        ],
        HANDHELD_FRAME,
    ),
    clear_delay: ClearDelay::exactly(Micros::millis(400)),
    levels: Levels { highest_start: 30, highest: 30, ..CLASSIC.levels },
    scoring: &Scoring::HANDHELD,
    handling: Handling {
        soft_drop: SoftDropRate::Every(frames(3, HANDHELD_FRAME)),
        ..CLASSIC.handling
    },
    ..CLASSIC
};

const MODERN: Rules = Rules {
    family: RuleFamily::Modern,
    shapes: &Shapes::SRS,
    kicks: &Kicks::SRS,
    hidden_rows: 20,
    spawn_row: SpawnRow::AboveWellThenDown,
    top_out: TopOut::BlockedOrLockedOut,
    randomizer: Randomizer::Bag(1),
    shading: Shading::ByPiece,
    previews: 5,
    has_ghost: true,
    has_hold: true,
    lock_delay: Some(LockDelay { delay: Micros::millis(500), resets: 15 }),
    clear_delay: ClearDelay::exactly(Micros::millis(200)),
    levels: Levels {
        lowest: 1,
        highest_start: 15,
        first_level_up: &[10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150],
        marathon_lines: Some(150),
        ..CLASSIC.levels
    },
    scoring: &Scoring::MODERN,
    handling: Handling {
        soft_drop: SoftDropRate::TimesGravity(20),
        soft_drop_carries_over: true,
        ..CLASSIC.handling
    },
    ..CLASSIC
};

const TURBO: Rules = Rules {
    kicks: &Kicks::SRS_PLUS,
    clear_delay: ClearDelay::NONE,
    levels: Levels { rises_in_races: false, ..MODERN.levels },
    ..MODERN
};
