//! The running totals of a game.

use super::sprite::{Spin, Sprite};
use super::tetrominos::Piece;

/// What one lock achieved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    /// Clearing locks in a row before this one.
    pub combo: u32,
    pub is_back_to_back: bool,
    pub is_perfect: bool,
}

impl Clear {
    /// Whether it can start or continue a back-to-back chain.
    pub fn is_difficult(self) -> bool {
        self.lines == 4 || (self.lines > 0 && self.spin != Spin::None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockedPiece {
    pub sprite: Sprite,
    /// Whether no straight drop could have put it there.
    pub is_tucked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scoreboard {
    pub score: u64,
    pub level: u32,
    /// Singles, doubles, triples and quads.
    pub clears: [u32; 4],
    /// Pieces locked, in the order of [`Piece::ALL`].
    pub locked: [u32; 7],
    pub spins: u32,
    pub perfect_clears: u32,
    pub longest_combo: u32,
    /// Times that a game without an end has had its well emptied.
    pub wipes: u32,
    pub last_lock: Option<LockedPiece>,
    /// Pieces locked since the last I.
    pub drought: u32,
    /// Lines cleared since the last quad.
    pub burn: u32,
    clears_in_a_row: u32,
    last_clear_was_difficult: bool,
}

impl Scoreboard {
    pub fn at_level(level: u32) -> Self {
        Self { level, ..Self::default() }
    }

    pub fn lines(&self) -> u32 {
        self.clears.iter().zip(1..).map(|(count, lines)| count * lines).sum()
    }

    pub fn pieces(&self) -> u32 {
        self.locked.iter().sum()
    }

    /// The clear with its combo and back-to-back filled in from the clears before it.
    pub fn chained(&self, clear: Clear) -> Clear {
        Clear {
            combo: if clear.lines > 0 { self.clears_in_a_row } else { 0 },
            is_back_to_back: clear.is_difficult() && self.last_clear_was_difficult,
            ..clear
        }
    }

    pub(super) fn count(&mut self, piece: Piece, clear: Clear) {
        self.locked[piece as usize] += 1;
        self.drought = if piece == Piece::I { 0 } else { self.drought + 1 };
        self.burn = if clear.lines == 4 { 0 } else { self.burn + clear.lines };
        self.spins += u32::from(clear.spin != Spin::None);
        if clear.lines == 0 {
            self.clears_in_a_row = 0;
            return;
        }
        self.clears[clear.lines as usize - 1] += 1;
        self.perfect_clears += u32::from(clear.is_perfect);
        self.longest_combo = self.longest_combo.max(clear.combo);
        self.clears_in_a_row += 1;
        self.last_clear_was_difficult = clear.is_difficult();
    }
}
