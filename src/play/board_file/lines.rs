//! Which lines of a board file say something. `#` is both a cell and the start of a comment.

use super::marks;
use crate::engine::Setup;
use crate::text::LineError;

#[derive(Clone, Copy)]
pub struct BoardLine<'a> {
    pub text: &'a str,
    number: usize,
}

impl BoardLine<'_> {
    pub fn fault(self, cause: impl Into<String>) -> LineError {
        LineError { line: self.number, cause: cause.into() }
    }
}

/// The trimmed lines that are not blank, a comment or solution-finder's height.
pub fn content(text: &str, width: usize) -> Vec<BoardLine<'_>> {
    let mut lines: Vec<BoardLine> = (text.lines().map(str::trim).zip(1..))
        .filter(|&(text, _)| !text.is_empty() && !is_comment(text, width))
        .map(|(text, number)| BoardLine { text, number })
        .collect();
    // In solution-finder's files, a bare `#` sets a height and its rows aside.
    let is_set_aside = |line: &BoardLine| {
        let is_row = |text| marks::cells(text).is_ok_and(|row| row.len() == width);
        line.text.strip_prefix('#').is_some_and(|rest| is_height(rest) || is_row(rest))
    };
    if lines.iter().find(|line| !is_set_aside(line)).is_some_and(|line| is_height(line.text)) {
        lines.retain(|line| !is_set_aside(line));
        lines.remove(0);
    }
    lines
}

/// It is shorter than any row, so a row of 0 and 1 is never taken for it.
fn is_height(text: &str) -> bool {
    text.len() < Setup::SMALLEST.width as usize && text.parse::<u8>().is_ok()
}

fn is_comment(text: &str, width: usize) -> bool {
    let has_words = text.starts_with("# ") && text.contains(char::is_alphabetic);
    // A spaced row of the wrong width must be reported, and its dots give it away.
    let is_row = || {
        is_spaced_out(text)
            && (text.split_whitespace().count() == width || text.contains(['.', '_']))
    };
    text == "#" || (has_words && !is_row())
}

/// Whether it is all cells, with a blank between every two.
pub fn is_spaced_out(text: &str) -> bool {
    text.split_whitespace().all(|word| word.len() == 1) && marks::cells(text).is_ok()
}
