//! Parses a starting board that a player supplies, as rows drawn in text or as a fumen string.

mod comments;
mod drawing;

use super::fumen::import::{self, StartPosition};
use super::fumen::link::{self, is_fumen_or_url};
use super::fumen::pages::PageNumber;
use crate::engine::{Piece, Setup, Size};
use crate::text::LineError;
use drawing::NumberedLine;

/// Parses a board file. `page` picks a page of a fumen, and defaults to the URL's page or page 1.
pub fn parse(
    text: &str,
    board: Size,
    page: Option<PageNumber>,
) -> Result<StartPosition, LineError> {
    let all_lines = content_lines(text, board.width as usize);
    if all_lines.is_empty() {
        let cause = format!("there is no board here; draw rows with {}", drawing::LEGEND);
        return Err(LineError { line: 1, cause });
    }
    let lines = &all_lines[usize::from(is_height(all_lines[0].text))..];
    match lines.iter().position(|line| is_fumen_or_url(line.text)) {
        Some(0) => from_fumen(lines[0], &lines[1..], board, page),
        Some(later) => Err(lines[later].error(
            "a fumen must be the only board in its file; remove the lines above, or begin each \
             with '# '",
        )),
        None if page.is_some_and(|page| page > PageNumber::MIN) => {
            Err(all_lines[0].error("a drawing has only one page; leave out --page"))
        }
        None => {
            Ok(StartPosition { stack: drawing::parse(lines, board)?, ..StartPosition::default() })
        }
    }
}

/// Parses the fumen on line `first`. `rest` may continue it, since mail programs wrap long lines.
fn from_fumen(
    first: NumberedLine,
    rest: &[NumberedLine],
    board: Size,
    page: Option<PageNumber>,
) -> Result<StartPosition, LineError> {
    let is_row = |text| drawing::is_row(text, board.width as usize);
    let is_continuation = |text| link::could_be_data(text) && !is_row(text);
    if let Some(other) = rest.iter().find(|line| !is_continuation(line.text)) {
        return Err(other.error(
            "a fumen must be the only board in its file; remove this line, or begin it with '# '",
        ));
    }
    let joined: String = [first].iter().chain(rest).map(|line| line.text).collect();
    let link = link::parse(&joined).map_err(|cause| first.error(cause))?;
    let page = page.or(link.page).unwrap_or(PageNumber::MIN);
    import::parse(&link.data, page, board).map_err(|cause| first.error(cause))
}

/// Returns the lines that are not blank, trimmed and with their comments removed.
fn content_lines(text: &str, width: usize) -> Vec<NumberedLine<'_>> {
    let mut lines: Vec<NumberedLine> = (text.lines().zip(1..))
        .map(|(text, number)| NumberedLine { text: comments::strip(text.trim(), width), number })
        .filter(|line| !line.text.is_empty())
        .collect();
    // Files for the solution-finder tool comment out a height and its rows with `#` and no space.
    let is_commented_out = |line: &NumberedLine| {
        line.text.strip_prefix('#').is_some_and(|it| is_height(it) || drawing::is_row(it, width))
    };
    if lines.iter().find(|line| !is_commented_out(line)).is_some_and(|line| is_height(line.text)) {
        lines.retain(|line| !is_commented_out(line));
    }
    lines
}

/// Returns whether a line is the height with which files for the solution-finder tool begin. A
/// height is shorter than any row, so a row drawn with 0 and 1 is never mistaken for one.
fn is_height(text: &str) -> bool {
    text.len() < Setup::SMALLEST.width as usize && text.parse::<u8>().is_ok()
}

/// Parses a list of piece letters. Brackets are allowed only around the whole list, because other
/// programs use `[T]SL` to mean that T is in the hold.
pub fn parse_queue(text: &str) -> Option<Vec<Piece>> {
    let text = text.trim();
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let letters = inside.chars().filter(|&ch| !ch.is_whitespace() && !",-".contains(ch));
    let pieces: Vec<Piece> = letters.map(Piece::from_letter).collect::<Option<_>>()?;
    (1..=Setup::MAX_QUEUE).contains(&pieces.len()).then_some(pieces)
}
