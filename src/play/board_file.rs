//! A board as players write it: a drawing, or a fumen.

mod arrangement;
mod comments;
mod drawing;
mod fumen_page;
mod lines;
mod link;
mod marks;
mod page_reader;

pub use arrangement::Arrangement;
pub use link::is_fumen_or_url;
pub use page_reader::PageNumber;

use crate::engine::Size;
use crate::text::LineError;
use lines::BoardLine;

/// `page` chooses a page of a fumen. Without it, that is the one which a URL names, or the first.
pub fn parse(text: &str, board: Size, page: Option<PageNumber>) -> Result<Arrangement, LineError> {
    let all_lines = lines::content(text, board.width as usize);
    if all_lines.is_empty() {
        let cause = format!("there is no board here; draw rows with {}", marks::LEGEND);
        return Err(LineError { line: 1, cause });
    }
    let lines = &all_lines[usize::from(lines::is_height(all_lines[0].text))..];
    match lines.iter().position(|line| is_fumen_or_url(line.text)) {
        Some(0) => from_fumen(lines[0], &lines[1..], board, page),
        Some(later) => Err(lines[later].fault(
            "a fumen must be the only board in its file; remove the lines above, or begin each \
             with '# '",
        )),
        None if page.is_some_and(|page| page > PageNumber::MIN) => {
            Err(all_lines[0].fault("a drawing has only one page; leave out --page"))
        }
        None => Ok(Arrangement { stack: drawing::parse(lines, board)?, ..Arrangement::default() }),
    }
}

/// Mail and chat programs break a long fumen, so the lines under it may be the rest of it.
fn from_fumen(
    first: BoardLine,
    rest: &[BoardLine],
    board: Size,
    page: Option<PageNumber>,
) -> Result<Arrangement, LineError> {
    let is_row = |text| marks::is_row(text, board.width as usize);
    let is_more = |text| link::could_be_data(text) && !is_row(text);
    if let Some(other) = rest.iter().find(|line| !is_more(line.text)) {
        return Err(other.fault(
            "a fumen must be the only board in its file; remove this line, or begin it with '# '",
        ));
    }
    let joined: String = [first].iter().chain(rest).map(|line| line.text).collect();
    let link = link::parse(&joined).map_err(|cause| first.fault(cause))?;
    let page = page.or(link.page).unwrap_or(PageNumber::MIN);
    fumen_page::parse(&link.data, page, board).map_err(|cause| first.fault(cause))
}
