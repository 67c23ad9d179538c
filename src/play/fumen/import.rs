//! Imports the board and the piece queue from one page of a fumen.

use super::field::{self, FumenField, piece_of};
use super::pages::{self, PageNumber};
use super::quiz::FumenQuiz;
use crate::engine::{Size, Stack};
use crate::text::excerpt;
use fumen::{CellColor, Page};

/// The starting stack, held piece and queue that a board file or a fumen specifies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StartPosition {
    pub stack: Stack,
    pub quiz: FumenQuiz,
}

/// Reads one page. The piece shown on that page is left out, as it is the solution's first move.
pub fn parse(data: &str, page: PageNumber, board: Size) -> Result<StartPosition, String> {
    let pages = pages::read(data, page)?;
    let field = &pages.last().expect("page numbers start at 1").field;
    Ok(StartPosition { stack: stack(field, board)?, quiz: quiz_on_last_page(&pages)? })
}

/// Returns the pieces that are left on the last page. A fumen comment applies until the next
/// comment, and each piece that locks in the meantime is removed from the comment's queue.
fn quiz_on_last_page(pages: &[Page]) -> Result<FumenQuiz, String> {
    let first = pages.iter().rposition(|page| page.comment.is_some()).unwrap_or(0);
    let comment = pages[first].comment.as_deref().unwrap_or_default();
    let mut quiz = FumenQuiz::in_comment(comment).ok_or_else(|| {
        format!("this fumen's quiz is '{}'; write it like #Q=[T](I)OLJ", excerpt(comment))
    })?;
    let played = pages[first..pages.len() - 1].iter().filter(|page| page.lock);
    played.filter_map(|page| page.piece).for_each(|placed| quiz.play(piece_of(placed.kind)));
    Ok(quiz)
}

/// Converts a fumen's board to a stack. Full rows are left out, as if they had just been cleared.
fn stack(field: &FumenField, board: Size) -> Result<Stack, String> {
    let width = field::SIZE.width;
    let top = field.iter().rposition(|row| row.iter().any(|&cell| cell != CellColor::Empty));
    let mut rows = field[..top.map_or(0, |top| top + 1)].to_vec();
    rows.retain(|row| row.contains(&CellColor::Empty));
    let Size { width: board_width, height } = board;
    if board_width != width {
        Err(format!("a fumen is {width} wide, but the board is {board_width}; leave out --width"))
    } else if rows.len() > height as usize {
        let count = rows.len();
        Err(format!("this fumen has {count} rows, but the board has only {height}; set --height"))
    } else {
        let cells = rows.iter().rev().flatten().copied().map(field::cell_of);
        Ok(Stack::new(width as usize, cells.collect()))
    }
}
