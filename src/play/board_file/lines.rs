//! Which lines of a board file say something.

use super::{comments, marks};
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

/// The lines that are not blank, trimmed and without their comments.
pub fn content(text: &str, width: usize) -> Vec<BoardLine<'_>> {
    let mut lines: Vec<BoardLine> = (text.lines().zip(1..))
        .map(|(text, number)| BoardLine { text: comments::strip(text.trim(), width), number })
        .filter(|line| !line.text.is_empty())
        .collect();
    // In solution-finder's files, a bare `#` sets a height and its rows aside.
    let is_set_aside = |line: &BoardLine| {
        line.text.strip_prefix('#').is_some_and(|it| is_height(it) || marks::is_row(it, width))
    };
    if lines.iter().find(|line| !is_set_aside(line)).is_some_and(|line| is_height(line.text)) {
        lines.retain(|line| !is_set_aside(line));
    }
    lines
}

/// Whether this is the line with which solution-finder's files begin. It is shorter than any row, so
/// a row of 0 and 1 is never taken for it.
pub fn is_height(text: &str) -> bool {
    text.len() < Setup::SMALLEST.width as usize && text.parse::<u8>().is_ok()
}
