//! What goes into the engine, and what comes out.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Left,
    Right,
    LeftWall,
    RightWall,
    SoftDrop,
    /// To the floor, without locking.
    SonicDrop,
    HardDrop,
    RotateClockwise,
    RotateAnticlockwise,
    /// It does nothing under rules that have no half turns.
    Rotate180,
    Hold,
    /// An opponent's attack of this many rows arrives.
    Garbage(u8),
    /// The opponent is out.
    Win,
    GiveUp,
    /// The pieces that are not yet in view are replaced by those of this seed.
    Redeal(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Outcome {
    #[strum(serialize = "topped out")]
    ToppedOut,
    #[strum(serialize = "won")]
    Won,
    #[strum(serialize = "gave up")]
    GaveUp,
}

/// What came of running the game up to a time, and then applying an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickResult {
    pub events: Events,
    /// False for no input, and for one that changed nothing, such as a move into a wall.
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
        /// A lock completed rows.
        const CLEARED = 1 << 3;
        /// Completed rows went.
        const COLLAPSED = 1 << 4;
        const LEVEL_UP = 1 << 5;
        const ENDED = 1 << 6;
        const TURNED = 1 << 7;
        /// A lock counted as a spin, whether or not it completed rows.
        const SPUN = 1 << 8;
        /// An opponent's garbage arrived, and waits to rise.
        const ATTACKED = 1 << 9;
    }
}
