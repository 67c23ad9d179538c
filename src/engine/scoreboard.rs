//! The running totals of a game.

use super::sprite::{Spin, Sprite};
use super::tetrominos::Piece;

/// What one piece achieved when it locked: the lines that it cleared, and any bonuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    /// How many pieces in a row cleared lines just before this one.
    pub combo: u32,
    /// Whether this clear and the previous clear were both difficult: a quad or a T-spin.
    pub is_back_to_back: bool,
    /// Whether the clear left the well empty.
    pub is_perfect: bool,
}

impl Clear {
    /// Returns whether this is a quad (four lines) or a T-spin that cleared lines.
    fn is_difficult(self) -> bool {
        self.lines == 4 || (self.lines > 0 && self.spin != Spin::None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LockedPiece {
    pub sprite: Sprite,
    /// Whether the piece was slid or spun into a place that a straight drop could not reach.
    pub is_tucked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scoreboard {
    pub score: u64,
    pub level: u32,
    /// The number of clears of one, two, three and four lines.
    pub clears: [u32; 4],
    /// How many of each piece have locked, in the order of [`Piece::ALL`].
    pub(crate) locked: [u32; 7],
    pub spins: u32,
    pub(crate) perfect_clears: u32,
    pub(crate) longest_combo: u32,
    /// How often the well was emptied because the player topped out in an endless game.
    pub wipes: u32,
    pub last_lock: Option<LockedPiece>,
    /// The number of pieces that have locked since the last I piece.
    pub drought: u32,
    /// The number of lines cleared since the last four-line clear.
    pub burn: u32,
    clears_in_a_row: u32,
    last_clear_was_difficult: bool,
}

impl Scoreboard {
    pub(crate) fn at_level(level: u32) -> Self {
        Self { level, ..Self::default() }
    }

    pub fn lines(&self) -> u32 {
        self.clears.iter().zip(1..).map(|(count, lines)| count * lines).sum()
    }

    pub fn pieces(&self) -> u32 {
        self.locked.iter().sum()
    }

    /// Returns `clear` with its combo and back-to-back fields filled in from the earlier clears.
    pub fn with_streaks(&self, clear: Clear) -> Clear {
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
