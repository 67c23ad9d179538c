//! `key=value` fields between tabs, in a fixed order: the form of every record that is stored.

use crate::engine::{Named, Size};
use std::iter::Peekable;
use std::str::{FromStr, Split};

/// Each reader takes the next field if it has that key. Fields left at the end are ignored.
pub struct Fields<'a>(Peekable<Split<'a, char>>);

impl<'a> Fields<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.split('\t').peekable())
    }

    pub fn text(&mut self, key: &str) -> Option<&'a str> {
        let value = self.0.peek()?.strip_prefix(key)?.strip_prefix('=')?;
        self.0.next();
        Some(value)
    }

    pub fn parsed<T: FromStr>(&mut self, key: &str) -> Option<T> {
        self.text(key)?.parse().ok()
    }

    pub fn one_of<T: Named>(&mut self, key: &str, choices: &[T]) -> Option<T> {
        let name = self.text(key)?;
        choices.iter().copied().find(|choice| choice.name() == name)
    }

    pub fn size(&mut self, key: &str) -> Option<Size> {
        let (width, height) = self.text(key)?.split_once('x')?;
        Some(Size::new(width.parse().ok()?, height.parse().ok()?))
    }

    /// Numbers with `/` between them, as [`slashed`] writes them.
    pub fn counts<const N: usize>(&mut self, key: &str) -> Option<[u32; N]> {
        let mut parts = self.text(key)?.split('/');
        let mut counts = [0; N];
        for count in &mut counts {
            *count = parts.next()?.parse().ok()?;
        }
        Some(counts)
    }
}

pub fn slashed(counts: &[u32]) -> String {
    counts.iter().map(u32::to_string).collect::<Vec<_>>().join("/")
}

/// Text made safe to be a field's value.
pub fn value(text: &str) -> String {
    text.replace(char::is_control, "?")
}
