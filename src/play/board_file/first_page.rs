//! The board on a fumen's first page.

use super::arrangement::Arrangement;
use crate::engine::{Size, Stack};
use crate::play::fumen_field::{self, FumenField};
use crate::play::quiz::Quiz;
use crate::text::excerpt;
use fumen::{CellColor, Fumen, Page};

const PREFIX: &str = "v115@";
/// More than a page takes with a run for every cell and the longest comment.
const MOST_SYMBOLS: usize = 6000;

/// `data` is ASCII. The page's piece is the first move of an answer, so it is left out.
pub fn parse(data: &str, board: Size) -> Result<Arrangement, String> {
    let page = decode(data).ok_or("this fumen is damaged or cut short; copy all of it again")?;
    let comment = page.comment.unwrap_or_default();
    let quiz = Quiz::in_comment(&comment).ok_or_else(|| {
        format!("this fumen's quiz is '{}'; write it like #Q=[T](I)OLJ", excerpt(&comment))
    })?;
    Ok(Arrangement { stack: stack(&page.field, board)?, quiz })
}

/// Takes the shortest start of the data that decodes. The crate plays each page's piece to reach
/// the next page, and panics if it lies outside the field, so it must never see a second page.
fn decode(data: &str) -> Option<Page> {
    let text = format!("{PREFIX}{}", &data[..data.len().min(MOST_SYMBOLS)]);
    (PREFIX.len()..=text.len()).find_map(|end| Fumen::decode(&text[..end]).ok()?.pages.pop())
}

fn stack(field: &FumenField, board: Size) -> Result<Stack, String> {
    let width = fumen_field::SIZE.width;
    let top = field.iter().rposition(|row| row.iter().any(|&cell| cell != CellColor::Empty));
    let rows = &field[..top.map_or(0, |top| top + 1)];
    if board.width != width {
        return Err(format!(
            "a fumen is {width} wide, but the board is {}; leave out --width",
            board.width
        ));
    }
    if rows.len() > board.height as usize {
        return Err(format!(
            "this fumen has {} rows, but the board has only {}; set --height",
            rows.len(),
            board.height
        ));
    }
    if let Some(full) = rows.iter().position(|row| !row.contains(&CellColor::Empty)) {
        return Err(format!(
            "this fumen's row {} from the floor is full, so it could never clear; remove it or \
             leave a gap",
            full + 1
        ));
    }
    let cells = rows.iter().rev().flatten().copied().map(fumen_field::cell_of);
    Ok(Stack::new(width as usize, cells.collect()))
}
