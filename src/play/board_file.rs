//! A board as players write it: a drawing, or a fumen.

mod arrangement;
mod drawing;
mod first_page;
mod lines;
mod link;
mod marks;

pub use arrangement::Arrangement;
pub use link::is_fumen_or_url;

use crate::engine::Size;
use crate::text::LineError;
use lines::BoardLine;

pub fn parse(text: &str, board: Size) -> Result<Arrangement, LineError> {
    let lines = lines::content(text, board.width as usize);
    match lines.iter().position(|line| is_fumen_or_url(line.text)) {
        Some(0) => from_fumen(lines[0], &lines[1..], board),
        Some(later) => Err(lines[later].fault(
            "a fumen must be the only board in its file; remove the lines above, or begin each \
             with '# '",
        )),
        None => Ok(Arrangement { stack: drawing::parse(&lines, board)?, ..Arrangement::default() }),
    }
}

/// Mail and chat programs break a long fumen, so the lines under it may be the rest of it.
fn from_fumen(first: BoardLine, rest: &[BoardLine], board: Size) -> Result<Arrangement, LineError> {
    let is_row = |text| marks::cells(text).is_ok_and(|row| row.len() == board.width as usize);
    let is_more = |text| link::could_be_data(text) && !is_row(text);
    if let Some(other) = rest.iter().find(|line| !is_more(line.text)) {
        return Err(other.fault(
            "a fumen must be the only board in its file; remove this line, or begin it with '# '",
        ));
    }
    let joined: String = [first].iter().chain(rest).map(|line| line.text).collect();
    link::data_in(&joined)
        .and_then(|data| first_page::parse(&data, board))
        .map_err(|cause| first.fault(cause))
}
