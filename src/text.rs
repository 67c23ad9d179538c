//! Text that people wrote: reading it by lines, and keeping it from acting on the terminal.

use unicode_width::UnicodeWidthChar;

/// What is wrong with a text, and on which line, counting from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    pub line: usize,
    pub cause: String,
}

/// The trimmed lines that are neither blank nor comments, each with its number.
pub fn content_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = text.lines().map(str::trim).zip(1..);
    lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#'))
}

/// For a place on the screen: anything that is not exactly one column wide becomes `?`.
pub fn one_column(ch: char) -> char {
    if !ch.is_control() && ch.width() == Some(1) { ch } else { '?' }
}

/// For standard output, on one line: control codes and invisible marks become `?`.
pub fn printable(text: &str) -> String {
    text.replace(|ch: char| ch.is_control() || ch.width() == Some(0), "?")
}

/// The start of a text that a message quotes.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 40;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Lines of at most `width` characters, broken at spaces where there are any.
pub fn wrap(text: &str, width: i32) -> Vec<String> {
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
