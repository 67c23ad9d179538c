//! Whether some pieces could cover the gaps, if they could go anywhere and in any order.
//!
//! Every perfect clear is such a covering, so a position without one is lost. A piece may be split
//! across any rows, since those between may have been cleared before it is placed.

use super::gaps::{Gaps, ROWS, RowSet};
use crate::engine::{Mask, Orientation, Piece, Shapes};

/// How many of each piece are available, in the order of [`Piece::ALL`].
pub type PieceCounts = [u8; Piece::ALL.len()];

/// The cells that a piece could cover, against the left wall.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Footprint {
    piece: Piece,
    cells: Gaps,
}

impl Footprint {
    /// The shape with its rows spread over these, if it has as many.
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

pub struct CoverChecker {
    /// By the row of the first cell, since the first gap can be covered by no other cell.
    footprints: [Vec<Footprint>; ROWS as usize],
}

impl CoverChecker {
    pub fn new(shapes: &Shapes) -> Self {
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

    /// Some of the pieces may be left over.
    pub fn can_cover(&self, gaps: Gaps, pieces: PieceCounts) -> bool {
        if gaps.is_empty() {
            return true;
        }
        let gaps = gaps.trimmed();
        self.footprints[gaps.first_row()].iter().any(|&Footprint { piece, cells }| {
            let Some(gaps) = gaps.filled(cells) else { return false };
            let mut pieces = pieces;
            let Some(left) = pieces[piece as usize].checked_sub(1) else { return false };
            pieces[piece as usize] = left;
            self.can_cover(gaps, pieces)
        })
    }
}
