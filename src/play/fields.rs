//! Reads and writes the form of all stored text records: tab-separated `key=value` fields.

use crate::engine::{Named, Size};
use std::fmt::Display;
use std::str::FromStr;

/// A parser for one line of fields, which must come in a fixed order. A method that is given a key
/// consumes the next field only if it has that key and a valid value, and otherwise returns `None`.
pub struct Fields<'a> {
    /// The fields that have not been consumed, or None if there are none.
    rest: Option<&'a str>,
}

/// Returns the text before the first `separator`, which must be ASCII, and any text after it. A
/// large score file has millions of short values, and `str::split` is slower on those.
fn split_first(text: &str, separator: u8) -> (&str, Option<&str>) {
    match text.bytes().position(|byte| byte == separator) {
        Some(at) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
    }
}

impl<'a> Fields<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: Some(line) }
    }

    #[inline]
    pub(crate) fn read<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Option<T> {
        let (value, rest) = split_first(self.rest?.strip_prefix(key)?.strip_prefix('=')?, b'\t');
        parse(value).inspect(|_| self.rest = rest)
    }

    /// Consumes the next field, whatever its key is, and returns it as `key=value`.
    pub(crate) fn take(&mut self) -> Option<&'a str> {
        let (field, rest) = split_first(self.rest?, b'\t');
        self.rest = rest;
        Some(field)
    }

    /// Returns the next field without consuming it.
    pub(crate) fn unread(&self) -> Option<&'a str> {
        Some(split_first(self.rest?, b'\t').0)
    }

    #[inline]
    pub(crate) fn parsed<T: FromStr>(&mut self, key: &str) -> Option<T> {
        self.read(key, |text| text.parse().ok())
    }

    pub(crate) fn named<T: Named>(&mut self, key: &str) -> Option<T> {
        self.read(key, |name| T::ALL.iter().copied().find(|choice| choice.name() == name))
    }

    pub(crate) fn size(&mut self, key: &str) -> Option<Size> {
        self.read(key, |text| {
            let (width, height) = split_first(text, b'x');
            Some(Size::new(width.parse().ok()?, height?.parse().ok()?))
        })
    }

    /// Reads `N` numbers separated by `/`, as [`join_with_slashes`] writes them, and ignores any
    /// further ones. Unlike the other methods, this consumes a field with the right key even if its
    /// value is bad.
    pub(crate) fn counts<const N: usize>(&mut self, key: &str) -> Option<[u32; N]> {
        let mut rest = Some(self.read(key, Some)?);
        let mut counts = [0; N];
        for count in &mut counts {
            let (number, after) = split_first(rest?, b'/');
            (*count, rest) = (number.parse().ok()?, after);
        }
        Some(counts)
    }
}

pub(crate) fn join_with_slashes(counts: &[u32]) -> String {
    counts.iter().map(u32::to_string).collect::<Vec<_>>().join("/")
}

/// Returns a tab and `key=value`, or an empty string if there is no value.
pub(crate) fn optional(key: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!("\t{key}={value}")).unwrap_or_default()
}

/// Replaces tabs, line breaks and other control characters, so that the text can be a field value.
pub(crate) fn sanitize(text: &str) -> String {
    text.replace(char::is_control, "?")
}
