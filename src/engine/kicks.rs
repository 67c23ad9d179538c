//! A kick is an offset that moves a rotated piece to make it fit. The first that fits is used.

use super::geometry::Position;
use super::tetrominos::{Orientation, Piece, Turn};

/// The kicks for a clockwise and for an anticlockwise turn, indexed by the starting orientation.
type KickTable = [[&'static [Position]; 2]; 4];

#[derive(Debug, PartialEq, Eq)]
pub struct Kicks {
    i_piece: KickTable,
    others: KickTable,
    /// The half-turn kicks, by starting orientation. Empty lists mean that there are no half turns.
    i_half: [&'static [Position]; 4],
    others_half: [&'static [Position]; 4],
    /// Whether one piece may be kicked upwards more than once.
    pub(crate) lifts_repeatedly: bool,
}

/// Builds a list of kicks that starts with (0, 0). The arguments have y upwards, as published.
macro_rules! kicks {
    ($(($x:expr, $y:expr))*) => { &[Position::new(0, 0), $(Position::new($x, -($y))),*] };
}

impl Kicks {
    pub(crate) const NONE: Self = Self::uniform(kicks!());
    pub(crate) const NUDGE: Self = Self::uniform(kicks!((1, 0)(-1, 0)(0, 1)));

    #[rustfmt::skip]
    pub(crate) const SRS: Self = Self {
        i_piece: [
            [kicks!((-2, 0) (1, 0) (-2, -1) (1, 2)),  kicks!((-1, 0) (2, 0) (-1, 2) (2, -1))],
            [kicks!((-1, 0) (2, 0) (-1, 2) (2, -1)),  kicks!((2, 0) (-1, 0) (2, 1) (-1, -2))],
            [kicks!((2, 0) (-1, 0) (2, 1) (-1, -2)),  kicks!((1, 0) (-2, 0) (1, -2) (-2, 1))],
            [kicks!((1, 0) (-2, 0) (1, -2) (-2, 1)),  kicks!((-2, 0) (1, 0) (-2, -1) (1, 2))],
        ],
        others: [
            [kicks!((-1, 0) (-1, 1) (0, -2) (-1, -2)), kicks!((1, 0) (1, 1) (0, -2) (1, -2))],
            [kicks!((1, 0) (1, -1) (0, 2) (1, 2)); 2],
            [kicks!((1, 0) (1, 1) (0, -2) (1, -2)),    kicks!((-1, 0) (-1, 1) (0, -2) (-1, -2))],
            [kicks!((-1, 0) (-1, -1) (0, 2) (-1, 2)); 2],
        ],
        lifts_repeatedly: true,
        ..Self::NONE
    };

    /// The kicks of TETR.IO: the I piece's are symmetric, and every piece has half turns.
    #[rustfmt::skip]
    pub(crate) const SRS_PLUS: Self = Self {
        i_piece: [
            [kicks!((1, 0) (-2, 0) (-2, -1) (1, 2)),  kicks!((-1, 0) (2, 0) (2, -1) (-1, 2))],
            [kicks!((-1, 0) (2, 0) (-1, 2) (2, -1)),  kicks!((-1, 0) (2, 0) (-1, -2) (2, 1))],
            [kicks!((2, 0) (-1, 0) (2, 1) (-1, -2)),  kicks!((-2, 0) (1, 0) (-2, 1) (1, -2))],
            [kicks!((1, 0) (-2, 0) (1, -2) (-2, 1)),  kicks!((1, 0) (-2, 0) (1, 2) (-2, -1))],
        ],
        i_half: [kicks!((0, 1)), kicks!((1, 0)), kicks!((0, -1)), kicks!((-1, 0))],
        others_half: [
            kicks!((0, 1) (1, 1) (-1, 1) (1, 0) (-1, 0)),
            kicks!((1, 0) (1, 2) (1, 1) (0, 2) (0, 1)),
            kicks!((0, -1) (-1, -1) (1, -1) (-1, 0) (1, 0)),
            kicks!((-1, 0) (-1, 2) (-1, 1) (0, 2) (0, 1)),
        ],
        ..Self::SRS
    };

    const fn uniform(offsets: &'static [Position]) -> Self {
        Self {
            i_piece: [[offsets; 2]; 4],
            others: [[offsets; 2]; 4],
            i_half: [&[]; 4],
            others_half: [&[]; 4],
            lifts_repeatedly: false,
        }
    }

    pub fn offsets(&self, piece: Piece, from: Orientation, turn: Turn) -> &'static [Position] {
        let (quarter, half) = if piece == Piece::I {
            (&self.i_piece, &self.i_half)
        } else {
            (&self.others, &self.others_half)
        };
        if turn == Turn::Half { half[from as usize] } else { quarter[from as usize][turn as usize] }
    }

    pub(crate) fn has_half_turns(&self) -> bool {
        !self.others_half[0].is_empty()
    }
}
