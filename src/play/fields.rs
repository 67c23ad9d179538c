//! `key=value` fields between tabs, in a fixed order: the form of every record that is stored.

use crate::engine::{Named, Size};
use std::fmt::Display;
use std::iter::Peekable;
use std::str::{FromStr, Split};

/// Each reader takes the next field if it has that key and a value of the right kind.
pub struct Fields<'a>(Peekable<Split<'a, char>>);

impl<'a> Fields<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.split('\t').peekable())
    }

    pub fn read<T>(&mut self, key: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = parse(self.0.peek()?.strip_prefix(key)?.strip_prefix('=')?)?;
        self.0.next();
        Some(value)
    }

    /// The next field whole, with its key.
    pub fn take(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    /// The first field that no reader has taken.
    pub fn unread(&mut self) -> Option<&'a str> {
        self.0.peek().copied()
    }

    pub fn parsed<T: FromStr>(&mut self, key: &str) -> Option<T> {
        self.read(key, |text| text.parse().ok())
    }

    pub fn named<T: Named>(&mut self, key: &str) -> Option<T> {
        self.read(key, |name| T::ALL.iter().copied().find(|choice| choice.name() == name))
    }

    pub fn size(&mut self, key: &str) -> Option<Size> {
        self.read(key, |text| {
            let (width, height) = text.split_once('x')?;
            Some(Size::new(width.parse().ok()?, height.parse().ok()?))
        })
    }

    /// Numbers with `/` between them, as [`slashed`] writes them.
    pub fn counts<const N: usize>(&mut self, key: &str) -> Option<[u32; N]> {
        let mut parts = self.read(key, Some)?.split('/');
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

/// Returns a tab and `key=value`, or an empty string if there is no value.
pub fn optional(key: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!("\t{key}={value}")).unwrap_or_default()
}

/// Text made safe to be a field's value.
pub fn value(text: &str) -> String {
    text.replace(char::is_control, "?")
}
