//! Checks whether some pieces could cover the gaps, if they could go anywhere and in any order.
//!
//! Every perfect clear is such a covering, so a position without one cannot be solved. A piece may
//! be split across any rows, since the rows between may have been cleared before it is placed.

use super::gaps::{Gaps, ROWS, RowSet};
use crate::engine::{Mask, Orientation, Piece, Shapes};

/// How many of each piece are available, in the order of [`Piece::ALL`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PieceCounts([u8; Piece::ALL.len()]);

impl PieceCounts {
    pub(crate) fn of(pieces: impl Iterator<Item = Piece>) -> Self {
        let mut counts = Self::default();
        pieces.for_each(|piece| counts.0[piece as usize] += 1);
        counts
    }

    fn without(mut self, piece: Piece) -> Option<Self> {
        self.0[piece as usize] = self.0[piece as usize].checked_sub(1)?;
        Some(self)
    }
}

/// One set of cells that a piece could cover, shifted against the left wall.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Footprint {
    piece: Piece,
    cells: Gaps,
}

impl Footprint {
    /// Spreads the shape's rows over `rows`. Returns `None` if the numbers of rows differ.
    fn spread(piece: Piece, shape: Mask, rows: RowSet) -> Option<Self> {
        if shape.size().height != rows.count() as i32 {
            return None;
        }
        let cells = shape.cells().try_fold(Gaps::default(), |cells, at| {
            let row = rows.iter().nth((shape.bottom_row() - at.y) as usize)?;
            Some(cells.with(at.x as u32, row))
        })?;
        Some(Self { piece, cells })
    }
}

pub(crate) struct CoverChecker {
    /// The footprints, by the row of their first cell. Only a first cell can cover the first gap.
    footprints: [Vec<Footprint>; ROWS as usize],
}

impl CoverChecker {
    pub(crate) fn new(shapes: &Shapes) -> Self {
        let mut footprints: [Vec<Footprint>; ROWS as usize] = Default::default();
        for piece in Piece::ALL {
            for orientation in Orientation::ALL {
                let shape = shapes.mask(piece, orientation).trimmed();
                let spread = |rows| Footprint::spread(piece, shape, rows);
                for footprint in RowSet::all_below(ROWS).filter_map(spread) {
                    let known = &mut footprints[footprint.cells.first_row()];
                    if !known.contains(&footprint) {
                        known.push(footprint);
                    }
                }
            }
        }
        Self { footprints }
    }

    /// Returns whether the pieces can cover the gaps exactly. Some pieces may be left unused.
    pub(crate) fn can_cover(&self, gaps: Gaps, pieces: PieceCounts) -> bool {
        if gaps.is_empty() {
            return true;
        }
        let gaps = gaps.trimmed();
        self.footprints[gaps.first_row()].iter().any(|footprint| {
            gaps.filled(footprint.cells).is_some_and(|gaps| {
                pieces.without(footprint.piece).is_some_and(|pieces| self.can_cover(gaps, pieces))
            })
        })
    }
}
