//! Every way in which rule sets differ, as fields of one value. The presets fill them in.

use super::kicks::Kicks;
use super::micros::Micros;
use super::randomizer::{Randomizer, Shading};
use super::scoring::Scoring;
use super::tetrominos::Shapes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub family: RuleFamily,
    pub shapes: &'static Shapes,
    pub kicks: &'static Kicks,
    /// Rows above the well that pieces can occupy.
    pub hidden_rows: i32,
    /// Whether cells that lock in the hidden rows stay there.
    pub keeps_hidden_cells: bool,
    pub spawn_row: SpawnRow,
    pub top_out: TopOut,
    pub randomizer: Randomizer,
    pub shading: Shading,
    pub previews: u8,
    pub has_ghost: bool,
    pub has_hold: bool,
    pub has_hard_drop: bool,
    /// Microseconds a row, from the lowest level up. The last entry holds from there on.
    pub gravity: &'static [u32],
    /// How long the first piece hangs, if not for one row's time.
    pub opening_wait: Option<Micros>,
    /// With none, a piece locks as soon as a step down is blocked.
    pub lock_delay: Option<LockDelay>,
    pub clear_delay: ClearDelay,
    pub clear_style: ClearStyle,
    pub entry_delay: Option<EntryDelay>,
    pub levels: Levels,
    pub sprint_lines: u32,
    pub scoring: &'static Scoring,
    pub handling: Handling,
}

impl Rules {
    pub fn row_time(&self, level: u32) -> Micros {
        Micros(entry_or_last(self.gravity, (level - self.levels.lowest) as usize).into())
    }
}

fn entry_or_last<T: Copy>(table: &[T], index: usize) -> T {
    table[index.min(table.len() - 1)]
}

/// The kind of game that a rule set imitates. It decides which statistics its players are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleFamily {
    Classic,
    Nes,
    Modern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpawnRow {
    /// The piece's top cell is in the first row in view.
    TopOfWell,
    /// Its bottom cell is just out of view.
    AboveWell,
    /// As `AboveWell`, and then one row down if there is room.
    AboveWellThenDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TopOut {
    /// A new piece overlaps the stack.
    Blocked,
    /// As `Blocked`, or a piece locks wholly out of view.
    BlockedOrLockedOut,
    /// A piece locks while it overlaps the stack. Until then it may still escape.
    LockedOverlapping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockDelay {
    pub delay: Micros,
    /// Each move after touching down restarts the delay, but the move with this number locks.
    pub resets: u8,
}

/// How long full rows stay: `frames`, rounded up so as to end on a multiple of `beat` frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClearDelay {
    pub frame: Micros,
    pub frames: u64,
    pub beat: u64,
}

impl ClearDelay {
    pub const NONE: Self = Self { frame: Micros::millis(1), frames: 0, beat: 1 };

    pub const fn exactly(delay: Micros) -> Self {
        Self { frame: delay, frames: 1, beat: 1 }
    }

    pub fn starting_at(self, now: Micros) -> Micros {
        let frame_now = now.0 / self.frame.0;
        self.frame * ((frame_now + self.frames).next_multiple_of(self.beat) - frame_now)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClearStyle {
    Flash,
    /// From the middle outwards.
    Wipe,
}

/// The pause before the next piece, which grows with the height at which the last one locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryDelay {
    pub frame: Micros,
    /// Frames, by how many rows lie under the piece's box. The last entry holds from there on.
    pub frames: &'static [u8],
}

impl EntryDelay {
    /// A box can hang one row below the floor, which is where the table starts.
    pub fn with_rows_below(self, rows: i32) -> Micros {
        self.frame * entry_or_last(self.frames, (rows + 1).max(0) as usize).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels {
    pub lowest: u32,
    pub highest_start: u32,
    pub highest: u32,
    /// Lines until the first level-up, by starting level. The last entry holds from there on.
    pub first_level_up: &'static [u32],
    /// A marathon is won at this many lines.
    pub marathon_lines: Option<u32>,
    /// Whether the level goes up in a sprint or a dig.
    pub rises_in_races: bool,
}

impl Levels {
    pub const LINES_EACH: u32 = 10;

    pub fn starts(self) -> std::ops::RangeInclusive<u32> {
        self.lowest..=self.highest_start
    }

    /// The total of lines at which a game from `start` leaves `level`, unless that is the last.
    pub fn lines_to_leave(self, start: u32, level: u32) -> Option<u32> {
        let first = entry_or_last(self.first_level_up, (start - self.lowest) as usize);
        (level < self.highest).then(|| first + Self::LINES_EACH * (level - start))
    }
}

/// How keys become inputs. None of this changes how a log plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    pub shift_delay: Micros,
    /// Zero goes straight to the wall.
    pub shift_interval: Micros,
    pub soft_drop: SoftDropRate,
    /// Whether a held soft drop goes on with the next piece.
    pub soft_drop_carries_over: bool,
    /// If set, no key moves a piece faster than this controller could.
    pub controller: Option<ControllerLimits>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControllerLimits {
    /// The least time between two presses of one button.
    pub tap: Micros,
    /// The time for each column of a direction that is held.
    pub slide: Micros,
    /// How soon a held direction is tried again after it was blocked. Players call this wall charge.
    pub retry: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoftDropRate {
    Every(Micros),
    TimesGravity(u64),
    /// The soft drop is a sonic drop.
    Instant,
}
