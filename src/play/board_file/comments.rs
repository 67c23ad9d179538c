//! Telling comments from rows. `#` is both a filled cell and the start of a comment, and a mistyped
//! row must be reported rather than skipped as a comment.

use super::marks::{self, is_row, is_spaced_out};

/// The trimmed line without its comment. It is empty if the whole line is one.
pub fn strip(line: &str, width: usize) -> &str {
    if let Some(row) = row_before_comment(line, width) {
        row
    } else if is_comment(line, width) {
        ""
    } else {
        before_words(line)
    }
}

/// The start of the line, if that is exactly one row and a comment follows it.
fn row_before_comment(line: &str, width: usize) -> Option<&str> {
    let mut cells = line.char_indices().filter(|&(_, mark)| !marks::is_ignored(mark));
    let (start, _) = cells.nth(width).filter(|&(_, mark)| mark == '#')?;
    let (row, comment) = line.split_at(start);
    // Without one of these signs, the `#` is the next cell of a row that is too wide.
    let is_set_off = row.ends_with(char::is_whitespace)
        && (!row.trim_end().contains(char::is_whitespace) || is_worded(comment));
    let has_other_marks = marks::cells(comment).is_err() && !comment.contains('/');
    let begins_with_words = row.starts_with("# ") && !is_spaced_out(row);
    (is_row(row, width) && !begins_with_words && (is_set_off || has_other_marks))
        .then(|| row.trim_end())
}

/// Whether two letters stand side by side, as they do not in a row with blanks between its cells.
fn is_worded(text: &str) -> bool {
    text.split(|mark: char| !mark.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
}

fn is_comment(line: &str, width: usize) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return false };
    if rest.starts_with(' ') {
        // A spaced row of the wrong width must be reported, and its dots give it away.
        let is_spaced_row =
            is_spaced_out(line) && (is_row(line, width) || line.contains(['.', '_']));
        return rest.contains(char::is_alphabetic) && !is_spaced_row;
    }
    // Letters alone leave no cell empty, so even as a row they would be cleared at once.
    let is_one_word = rest.chars().all(char::is_alphabetic);
    is_one_word
        || (begins_with_word(rest.trim_start_matches(['#', ' '])) && !is_mistyped_row(line, width))
}

/// Whether a word that cannot be cells comes before any of the marks that rows are made of.
fn begins_with_word(text: &str) -> bool {
    let start = text.split(['#', '.', '_', '|', '/']).next().unwrap_or_default();
    is_worded(start)
        && start.chars().any(|mark| mark.is_alphabetic() && marks::cell(mark).is_none())
}

/// Whether the line would be a row but for one wrong mark.
fn is_mistyped_row(line: &str, width: usize) -> bool {
    let row = || line.chars().filter(|&mark| !marks::is_ignored(mark));
    row().count() == width
        && row().filter(|&mark| marks::cell(mark).is_none()).count() == 1
        && line.contains(['.', '_'])
}

/// Cuts a comment off any other line, such as a fumen, a height, or a row of the wrong width.
fn before_words(line: &str) -> &str {
    let starts = line.match_indices('#').map(|(at, _)| at);
    let mut after_blanks = starts.filter(|&at| line[..at].ends_with(char::is_whitespace));
    let has_words = |&at: &usize| begins_with_word(&line[at + 1..]);
    after_blanks.find(has_words).map_or(line, |at| line[..at].trim_end())
}
