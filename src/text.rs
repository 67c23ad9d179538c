//! Helpers for text that people wrote: splitting it into lines, and making it safe for a terminal.

use unicode_width::UnicodeWidthChar;

/// An error in a text file, with its line number. The first line is number 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    pub line: usize,
    pub cause: String,
}

/// Returns each line that is neither blank nor a `#` comment, trimmed and with its line number.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = text.lines().map(str::trim).zip(1..);
    lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#'))
}

/// Makes a character safe for one screen cell: anything not exactly one column wide becomes `?`.
pub(crate) fn one_column(ch: char) -> char {
    if !ch.is_control() && ch.width() == Some(1) { ch } else { '?' }
}

/// Makes text safe to print on one line: control codes and zero-width characters become `?`.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|ch: char| ch.is_control() || ch.width() == Some(0), "?")
}

/// Shortens a text so that a message can quote it.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Wraps text into lines of at most `width` characters. It splits a word only if it is too long.
pub(crate) fn wrap(text: &str, width: i32) -> Vec<String> {
    let width = width.max(1) as usize;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let chars: Vec<char> = word.chars().collect();
        match lines.last_mut().filter(|line| line.chars().count() + chars.len() < width) {
            Some(line) => line.extend([' '].iter().chain(&chars)),
            None => lines.extend(chars.chunks(width).map(String::from_iter)),
        }
    }
    lines
}

/// Writes a place in English, as in `1st`, `12th` or `23rd`.
pub(crate) fn ordinal(place: u32) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}
