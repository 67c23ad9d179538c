//! The inputs that the engine takes, and the events that it reports.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Left,
    Right,
    LeftWall,
    RightWall,
    SoftDrop,
    /// Drops the piece as far as it can go, without locking it.
    SonicDrop,
    HardDrop,
    RotateClockwise,
    RotateAnticlockwise,
    /// Turns the piece by a half turn. It does nothing if the rules have no half turns.
    Rotate180,
    Hold,
    /// An opponent has sent this many rows of garbage. They rise when a lock next clears no line.
    Garbage(u8),
    /// The player has won a round of a match. This is the only input that can follow a top-out.
    Win,
    GiveUp,
    /// Replaces the pieces that the player cannot see yet with pieces drawn from this seed.
    Redeal(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, Hash)]
pub enum Outcome {
    #[strum(serialize = "topped out")]
    ToppedOut,
    #[strum(serialize = "won")]
    Won,
    #[strum(serialize = "gave up")]
    GaveUp,
}

/// The result of running the game up to a time and then applying an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickResult {
    pub events: Events,
    /// Whether there was an input and it changed something. A move into a wall is not accepted.
    pub is_accepted: bool,
}

bitflags::bitflags! {
    /// A set of things that happened in the game.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Events: u16 {
        /// The piece in play moved or turned.
        const MOVED = 1;
        const SPAWNED = 1 << 1;
        const LOCKED = 1 << 2;
        /// A piece locked and completed at least one row.
        const CLEARED = 1 << 3;
        /// The completed rows were removed, and the rows above them fell.
        const COLLAPSED = 1 << 4;
        const LEVEL_UP = 1 << 5;
        const ENDED = 1 << 6;
        const TURNED = 1 << 7;
        /// A piece locked as a T-spin, whether or not it completed rows.
        const SPUN = 1 << 8;
        /// An opponent's garbage arrived, and is queued to rise.
        const ATTACKED = 1 << 9;
    }
}
