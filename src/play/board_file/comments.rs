//! Tells comments from rows in a board file. `#` is both a filled cell and the start of a comment,
//! and a mistyped row must be reported rather than skipped as a comment.

use super::drawing::{self, is_row, is_spaced_out};
use crate::play::fumen::link::is_fumen_or_url;

const EMPTY_CELLS: [char; 4] = ['.', '_', '0', '-'];

/// Removes the comment from a trimmed line. The result is empty if the whole line is a comment.
pub(crate) fn strip(line: &str, width: usize) -> &str {
    if !line.starts_with("# ") && is_fumen_or_url(line) {
        fumen_before_comment(line)
    } else if let Some(row) = row_before_comment(line, width) {
        row
    } else {
        let start = before_words(line);
        if is_comment(line, start, width) { "" } else { start }
    }
}

/// Returns the offset of each `#` that follows whitespace, and so could begin a comment.
fn possible_comments(line: &str) -> impl Iterator<Item = usize> {
    line.match_indices('#')
        .map(|(at, _)| at)
        .filter(|&at| line[..at].ends_with(char::is_whitespace))
}

/// Cuts the line at the first possible comment that comes after the start of its fumen.
fn fumen_before_comment(line: &str) -> &str {
    let offsets: Vec<usize> = possible_comments(line).collect();
    // Each check rereads the line, so a linear search would take minutes on a very long line.
    let first_after_fumen = offsets.partition_point(|&at| !is_fumen_or_url(&line[..at]));
    offsets.get(first_after_fumen).map_or(line, |&at| line[..at].trim_end())
}

/// Cuts the line at the first possible comment whose text, up to the next `#`, is not all cells.
fn before_words(line: &str) -> &str {
    let has_words =
        |&at: &usize| drawing::cells(line[at + 1..].split('#').next().unwrap_or_default()).is_err();
    possible_comments(line).find(has_words).map_or(line, |at| line[..at].trim_end())
}

/// If the line is exactly one row followed by a comment, returns the row.
fn row_before_comment(line: &str, width: usize) -> Option<&str> {
    let mut cells = line.char_indices().filter(|&(_, ch)| !drawing::is_ignored(ch));
    let (at, _) = cells.nth(width).filter(|&(_, ch)| ch == '#')?;
    let (row, text) = (&line[..at], line[at + 1..].split('#').next().unwrap_or_default());
    // The `#` could also be the next cell of a row that is too wide. It begins a comment if a word
    // follows it, or if it comes straight after the line's first whitespace.
    let is_first_after_blank = row.find(char::is_whitespace) == Some(row.trim_end().len());
    let has_word = has_adjacent_letters(text)
        && (row.ends_with(char::is_whitespace) || has_non_cell_letter(text));
    let begins_with_words = row.starts_with("# ") && !is_spaced_out(row);
    (is_row(row, width) && !begins_with_words && (is_first_after_blank || has_word))
        .then(|| row.trim_end())
}

/// Returns whether two letters are adjacent, which never happens in a row with spaced-out cells.
fn has_adjacent_letters(text: &str) -> bool {
    text.split(|ch: char| !ch.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
}

/// Returns whether the text has a letter or a digit that does not stand for a cell.
fn has_non_cell_letter(text: &str) -> bool {
    text.chars().any(|ch| ch.is_alphanumeric() && drawing::cell(ch).is_none())
}

/// Returns whether the whole line is a comment. `start` is the line without its trailing comment.
fn is_comment(line: &str, start: &str, width: usize) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return false };
    if rest.starts_with(' ') {
        let is_spaced = start.split_whitespace().all(|word| word.chars().count() == 1);
        let could_be_row = is_row(start, width)
            || (is_spaced_out(start) && start.contains(['.', '_']))
            || is_nearly_a_row(start, width);
        return (rest.contains(char::is_alphabetic) || has_non_cell_letter(rest))
            && !(is_spaced && could_be_row);
    }
    // A word such as `#list` also reads as cells, but such a row would be full, and so pointless.
    let is_one_word = rest.chars().all(|ch| ch.is_alphabetic() || ch == '\'');
    is_one_word
        || (start.contains(char::is_alphabetic)
            && has_non_cell_letter(start)
            && !is_nearly_a_row(start, width))
}

/// Returns whether the text looks like a mistyped row: long enough, punctuated, and mostly cells.
fn is_nearly_a_row(text: &str, width: usize) -> bool {
    let all = || text.chars().filter(|&ch| !drawing::is_ignored(ch));
    let (count, wrong) = (all().count(), all().filter(|&ch| drawing::cell(ch).is_none()).count());
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let has_punctuation =
        text.contains(EMPTY_CELLS) || first_word.trim_start_matches('#').contains('#');
    has_punctuation && 3 * count >= 2 * width && 4 * wrong <= count
}
