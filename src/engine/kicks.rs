//! Where a rotation may move a piece to make it fit. The first offset that fits is taken.

use super::geometry::Position;
use super::tetrominos::{Orientation, Piece, Turn};

/// For each orientation, the offsets of a clockwise and of an anticlockwise turn from it.
type KickTable = [[&'static [Position]; 2]; 4];

#[derive(Debug, PartialEq, Eq)]
pub struct Kicks {
    i_piece: KickTable,
    others: KickTable,
    /// For a half turn from each orientation. With no offsets there are no half turns.
    i_half: [&'static [Position]; 4],
    others_half: [&'static [Position]; 4],
    /// Whether a piece that has been kicked upwards may be again.
    pub lifts_repeatedly: bool,
}

/// Offsets as they are usually published, with y upwards.
macro_rules! tries {
    ($(($x:expr, $y:expr))*) => { &[Position::new(0, 0), $(Position::new($x, -($y))),*] };
}

impl Kicks {
    pub const NONE: Self = Self::uniform(tries!());
    pub const NUDGE: Self = Self::uniform(tries!((1, 0)(-1, 0)(0, 1)));

    #[rustfmt::skip]
    pub const SRS: Self = Self {
        i_piece: [
            [tries!((-2, 0) (1, 0) (-2, -1) (1, 2)),  tries!((-1, 0) (2, 0) (-1, 2) (2, -1))],
            [tries!((-1, 0) (2, 0) (-1, 2) (2, -1)),  tries!((2, 0) (-1, 0) (2, 1) (-1, -2))],
            [tries!((2, 0) (-1, 0) (2, 1) (-1, -2)),  tries!((1, 0) (-2, 0) (1, -2) (-2, 1))],
            [tries!((1, 0) (-2, 0) (1, -2) (-2, 1)),  tries!((-2, 0) (1, 0) (-2, -1) (1, 2))],
        ],
        others: [
            [tries!((-1, 0) (-1, 1) (0, -2) (-1, -2)), tries!((1, 0) (1, 1) (0, -2) (1, -2))],
            [tries!((1, 0) (1, -1) (0, 2) (1, 2)); 2],
            [tries!((1, 0) (1, 1) (0, -2) (1, -2)),    tries!((-1, 0) (-1, 1) (0, -2) (-1, -2))],
            [tries!((-1, 0) (-1, -1) (0, 2) (-1, 2)); 2],
        ],
        lifts_repeatedly: true,
        ..Self::NONE
    };

    /// As in TETR.IO: the I kicks alike to the left and to the right, and every piece has half turns.
    #[rustfmt::skip]
    pub const SRS_PLUS: Self = Self {
        i_piece: [
            [tries!((1, 0) (-2, 0) (-2, -1) (1, 2)),  tries!((-1, 0) (2, 0) (2, -1) (-1, 2))],
            [tries!((-1, 0) (2, 0) (-1, 2) (2, -1)),  tries!((-1, 0) (2, 0) (-1, -2) (2, 1))],
            [tries!((2, 0) (-1, 0) (2, 1) (-1, -2)),  tries!((-2, 0) (1, 0) (-2, 1) (1, -2))],
            [tries!((1, 0) (-2, 0) (1, -2) (-2, 1)),  tries!((1, 0) (-2, 0) (1, 2) (-2, -1))],
        ],
        i_half: [tries!((0, 1)), tries!((1, 0)), tries!((0, -1)), tries!((-1, 0))],
        others_half: [
            tries!((0, 1) (1, 1) (-1, 1) (1, 0) (-1, 0)),
            tries!((1, 0) (1, 2) (1, 1) (0, 2) (0, 1)),
            tries!((0, -1) (-1, -1) (1, -1) (-1, 0) (1, 0)),
            tries!((-1, 0) (-1, 2) (-1, 1) (0, 2) (0, 1)),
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

    pub fn has_half_turns(&self) -> bool {
        !self.others_half[0].is_empty()
    }
}
