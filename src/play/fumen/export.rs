//! Exports a game as a fumen, with one page for each piece.

use super::field::{SIZE, page_of, with_piece};
use super::quiz::FumenQuiz;
use crate::play::log::GameLog;
use crate::play::placements::{Placement, Placements};
use fumen::Fumen;
use std::fmt;

/// The limit on exported pieces. One fumen comment lists them all, and holds only 4095 characters.
pub const MAX_PIECES: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportError {
    Width(i32),
    /// At the piece with this number, the visible stack or the piece is higher than a fumen allows.
    TooHigh(usize),
    TooLong,
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Width(width) => {
                write!(f, "this game is {width} wide, but a fumen is always {}", SIZE.width)
            }
            Self::TooHigh(piece) => {
                write!(f, "at piece {piece} this game is above a fumen's {} rows", SIZE.height)
            }
            Self::TooLong => {
                write!(f, "this game is longer than a fumen's limit of {MAX_PIECES} pieces")
            }
        }
    }
}

/// Exports a log. It must have passed [`verify`](crate::play::check::verify), which limits work.
pub fn to_fumen(log: &GameLog) -> Result<String, ExportError> {
    let setup = &log.header.setup;
    if setup.size.width != SIZE.width {
        return Err(ExportError::Width(setup.size.width));
    }
    let (mut placements, mut pages) = (Placements::of(log), Vec::new());
    for Placement { before, sprite, .. } in &mut placements {
        let floor = before.grid.size().height;
        // Cells above the visible board may be dropped. Garbage can push them there in a match.
        let height = before.stack_height().max(floor - sprite.top_row());
        if height.min(before.size_in_view().height) > SIZE.height {
            return Err(ExportError::TooHigh(pages.len() + 1));
        } else if pages.len() == MAX_PIECES {
            return Err(ExportError::TooLong);
        }
        pages.push(with_piece(page_of(&before), sprite, floor));
    }
    if pages.is_empty() {
        pages.push(page_of(&placements.well));
    }
    pages[0].comment = Some(FumenQuiz { hold: setup.hold, queue: placements.dealt }.to_string());
    Ok(Fumen { pages, ..Fumen::default() }.encode())
}
