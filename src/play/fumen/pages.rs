//! Decodes a fumen only as far as a given page.
//!
//! The `fumen` crate plays each page's piece to reach the next page, and panics if the piece lies
//! outside the field. It also refuses a whole fumen if other text follows it. So this module finds
//! where the wanted page ends, and checks the pieces before it.
//!
//! ```text
//! page      [field]  action  [comment]
//! field     runs of 2 symbols that cover 240 cells; if nothing changes, 1 more symbol counts
//!           the further pages that have no field
//! action    3 symbols for the piece and the flags
//! comment   2 symbols of length, and 5 for every 4 characters
//! ```

use super::field::{SIZE, piece_of};
use crate::engine::{Orientation, Piece, Position, Shapes};
use fumen::{Fumen, Page, RotationState};
use std::num::NonZeroU16;

/// The number of a page in a fumen. The first page is 1.
pub type PageNumber = NonZeroU16;

const PREFIX: &str = "v115@";
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const FIELD_CELLS: usize = 240;
/// The colour code of a run of cells that are unchanged from the previous page.
const SAME_COLOR: usize = 8;
/// An encoded field in which no cell changes, and which applies to one page only.
const UNCHANGED_FIELD: &str = "vhA";
/// The bit of an action's flags which says that a comment follows.
const HAS_COMMENT: usize = 8;
const DAMAGED: &str = "this fumen is damaged or cut short; copy all of it again";

/// Returns the pages up to and including `last`. `data` is base 64 without `?` or whitespace.
pub(crate) fn read(data: &str, last: PageNumber) -> Result<Vec<Page>, String> {
    let mut scanner = Scanner { rest: data, pages_without_field: 0 };
    for number in 1..=last.get() {
        if scanner.rest.is_empty() && number > 1 {
            return Err(format!("this fumen ends at page {}, and has no page {last}", number - 1));
        }
        let action = scanner.skip_page().ok_or(DAMAGED)?;
        if number < last.get() && action.lock && !action.piece.is_none_or(is_inside_field) {
            return Err(format!("the piece on page {number} of this fumen is outside its field"));
        }
    }
    decode(&data[..data.len() - scanner.rest.len()]).ok_or(DAMAGED.into())
}

fn decode(data: &str) -> Option<Vec<Page>> {
    Some(Fumen::decode(&format!("{PREFIX}{data}")).ok()?.pages)
}

struct Scanner<'a> {
    rest: &'a str,
    pages_without_field: usize,
}

impl Scanner<'_> {
    /// Reads a number of `symbols` base-64 digits, of which the first is the least significant.
    fn number(&mut self, symbols: usize) -> Option<usize> {
        let (digits, rest) = self.rest.split_at_checked(symbols)?;
        self.rest = rest;
        digits.chars().rev().try_fold(0, |sum, digit| Some(sum * 64 + ALPHABET.find(digit)?))
    }

    /// Skips one page, and returns a page that has its piece and flags but an empty field.
    fn skip_page(&mut self) -> Option<Page> {
        self.skip_field()?;
        let action = self.rest.get(..3)?;
        let flags = self.number(3)? / (32 * FIELD_CELLS);
        let mut empty_comment = "";
        if flags & HAS_COMMENT != 0 {
            let length = self.number(2)?;
            (self.rest, empty_comment) = (self.rest.get(length.div_ceil(4) * 5..)?, "AA");
        }
        decode(&format!("{UNCHANGED_FIELD}{action}{empty_comment}"))?.pop()
    }

    fn skip_field(&mut self) -> Option<()> {
        if self.pages_without_field > 0 {
            self.pages_without_field -= 1;
            return Some(());
        }
        let (mut cells, mut is_unchanged) = (0, true);
        while cells < FIELD_CELLS {
            let run = self.number(2)?;
            cells += run % FIELD_CELLS + 1;
            is_unchanged &= run / FIELD_CELLS == SAME_COLOR;
        }
        if is_unchanged {
            self.pages_without_field = self.number(1)?;
        }
        Some(())
    }
}

fn is_inside_field(placed: fumen::Piece) -> bool {
    let piece = piece_of(placed.kind);
    let mask = Shapes::SRS.mask(piece, Orientation::Up);
    let centre_x = if piece == Piece::O { mask.corner().x } else { 1 };
    mask.cells().all(|cell| {
        let (right, up) = (cell.x - centre_x, mask.bottom_row() - cell.y);
        let (x, y) = match placed.rotation {
            RotationState::North => (right, up),
            RotationState::East => (up, -right),
            RotationState::South => (-right, -up),
            RotationState::West => (-up, right),
        };
        SIZE.contains(Position::new(placed.x as i32 + x, placed.y as i32 + y))
    })
}
