//! [`Rules`] has a field for each way in which rule sets differ. The presets supply the values.

use super::kicks::Kicks;
use super::micros::Micros;
use super::randomizer::{Randomizer, Shading};
use super::scoring::Scoring;
use super::tetrominos::Shapes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) family: RuleFamily,
    pub(crate) shapes: &'static Shapes,
    pub kicks: &'static Kicks,
    /// The number of rows above the visible well that pieces can occupy.
    pub(crate) hidden_rows: i32,
    /// Whether cells that lock in the hidden rows stay there.
    pub(crate) keeps_hidden_cells: bool,
    pub(crate) spawn_row: SpawnRow,
    pub(crate) top_out: TopOut,
    pub(crate) randomizer: Randomizer,
    pub(crate) shading: Shading,
    pub(crate) previews: u8,
    /// Whether an outline shows where the falling piece would land.
    pub(crate) has_ghost: bool,
    pub(crate) has_hold: bool,
    pub(crate) has_hard_drop: bool,
    /// The microseconds that a piece takes to fall a row, by level. The last entry repeats.
    pub(crate) gravity: &'static [u32],
    /// How long the first piece waits before it starts to fall. `None` means the usual time.
    pub(crate) first_fall_delay: Option<Micros>,
    /// How long a landed piece can still move. With `None`, it locks when a step down is blocked.
    pub(crate) lock_delay: Option<LockDelay>,
    pub(crate) clear_delay: ClearDelay,
    pub(crate) clear_style: ClearStyle,
    pub(crate) entry_delay: Option<EntryDelay>,
    pub levels: Levels,
    pub(crate) sprint_lines: u32,
    pub scoring: &'static Scoring,
    pub handling: Handling,
}

impl Rules {
    /// Whether a match under these rules is a race for points. Only modern rules have garbage.
    pub(crate) fn is_race_in_matches(&self) -> bool {
        self.family != RuleFamily::Modern
    }

    pub fn row_time(&self, level: u32) -> Micros {
        Micros(entry_or_last(self.gravity, (level - self.levels.lowest) as usize).into())
    }
}

fn entry_or_last<T: Copy>(table: &[T], index: usize) -> T {
    table[index.min(table.len() - 1)]
}

/// The kind of game that a rule set imitates. It decides which statistics the player is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleFamily {
    Classic,
    Nes,
    Modern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpawnRow {
    /// The piece's top cell is in the first visible row.
    TopOfWell,
    /// The piece's bottom cell is just above the first visible row.
    AboveWell,
    /// The piece spawns as for `AboveWell`, and then moves down one row if there is room.
    AboveWellThenDown,
}

/// The condition under which the player tops out, which means that the stack is too high to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TopOut {
    /// A new piece overlaps the stack.
    Blocked,
    /// A new piece overlaps the stack, or a piece locks entirely above the visible rows.
    BlockedOrLockedOut,
    /// A piece locks while it overlaps the stack. Until then, the player may still move it free.
    LockedOverlapping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LockDelay {
    pub(crate) delay: Micros,
    /// The limit on moves after landing. Each restarts the delay, but the last one locks the piece.
    pub(crate) resets: u8,
}

/// How long full rows stay on the board. The delay is at least `frames` frames, and is extended so
/// that it ends when the game's frame count is a multiple of `round_to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClearDelay {
    pub(crate) frame: Micros,
    pub(crate) frames: u64,
    pub(crate) round_to: u64,
}

impl ClearDelay {
    pub(crate) const NONE: Self = Self { frame: Micros::millis(1), frames: 0, round_to: 1 };

    pub(crate) const fn exactly(delay: Micros) -> Self {
        Self { frame: delay, frames: 1, round_to: 1 }
    }

    pub(crate) fn starting_at(self, now: Micros) -> Micros {
        let frame_now = now.0 / self.frame.0;
        self.frame * ((frame_now + self.frames).next_multiple_of(self.round_to) - frame_now)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClearStyle {
    Flash,
    /// Full rows are erased from the middle outwards.
    Wipe,
}

/// The pause before the next piece, which grows with the height at which the last one locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EntryDelay {
    pub(crate) frame: Micros,
    /// The delay in frames, by the rows under the piece's 4x4 box. More rows use the last entry.
    pub(crate) frames: &'static [u8],
}

impl EntryDelay {
    /// Returns the delay. The table starts at -1 rows, because a box can reach below the floor.
    pub(crate) fn with_rows_below(self, rows: i32) -> Micros {
        self.frame * entry_or_last(self.frames, (rows + 1).max(0) as usize).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels {
    pub(crate) lowest: u32,
    pub highest_start: u32,
    pub(crate) highest: u32,
    /// The lines until the first level-up, by starting level. Later levels use the last entry.
    pub(crate) first_level_up: &'static [u32],
    /// A marathon is won at this many lines.
    pub(crate) marathon_lines: Option<u32>,
    /// Whether the level rises in sprint mode and dig mode.
    pub(crate) rises_in_races: bool,
    /// If this is set, the level rises each time that this much time has passed, and not with lines.
    pub(crate) time_per_level: Option<Micros>,
}

impl Levels {
    const LINES_PER_LEVEL: u32 = 10;

    pub fn start_levels(self) -> std::ops::RangeInclusive<u32> {
        self.lowest..=self.highest_start
    }

    /// Returns the line count at which a game begun at `start` leaves `level`, if it ever does.
    pub(crate) fn lines_to_leave(self, start: u32, level: u32) -> Option<u32> {
        let first = entry_or_last(self.first_level_up, (start - self.lowest) as usize);
        (level < self.highest && self.time_per_level.is_none())
            .then(|| first + Self::LINES_PER_LEVEL * (level - start))
    }
}

/// The timing with which held keys become inputs. None of it affects how a log replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// How long left or right is held before it repeats. Players call this DAS, delayed auto-shift.
    pub shift_delay: Micros,
    /// The time between repeated shifts. Zero moves the piece straight to the wall.
    pub shift_interval: Micros,
    pub soft_drop: SoftDropRate,
    /// Whether a soft drop key that is still held also drops the next piece.
    pub soft_drop_carries_over: bool,
    /// If this is set, no key moves a piece faster than a console's controller could.
    pub controller: Option<ControllerLimits>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControllerLimits {
    /// The minimum time between two presses of one button.
    pub(crate) tap: Micros,
    /// The time that a piece takes to move one column while a direction is held.
    pub(crate) slide: Micros,
    /// How soon a held direction is retried after it was blocked. Players call this wall charge.
    pub(crate) retry: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoftDropRate {
    Every(Micros),
    TimesGravity(u64),
    /// A soft drop moves the piece all the way down at once, without locking it.
    Instant,
}
