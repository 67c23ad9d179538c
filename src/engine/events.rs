//! What goes into the engine, and what comes out.

use std::ops::{BitOr, BitOrAssign};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    ToppedOut,
    Won,
    GaveUp,
}

/// What came of running the game up to a time, and then applying an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tick {
    pub events: Events,
    /// False for no input, and for one that changed nothing, such as a move into a wall.
    pub is_accepted: bool,
}

/// A set of things that happened in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events(u16);

impl Events {
    pub const NONE: Self = Self(0);
    /// The piece in play moved or turned.
    pub const MOVED: Self = Self(1);
    pub const SPAWNED: Self = Self(1 << 1);
    pub const LOCKED: Self = Self(1 << 2);
    /// A lock completed rows.
    pub const CLEARED: Self = Self(1 << 3);
    /// Completed rows went.
    pub const COLLAPSED: Self = Self(1 << 4);
    pub const LEVEL_UP: Self = Self(1 << 5);
    pub const ENDED: Self = Self(1 << 6);
    pub const TURNED: Self = Self(1 << 7);
    /// A lock counted as a spin, whether or not it completed rows.
    pub const SPUN: Self = Self(1 << 8);
    /// An opponent's garbage arrived, and waits to rise.
    pub const ATTACKED: Self = Self(1 << 9);

    pub fn only_if(self, has_happened: bool) -> Self {
        if has_happened { self } else { Self::NONE }
    }

    pub fn any_of(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

impl BitOr for Events {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Events {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
