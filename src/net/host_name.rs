//! The name of a distant host, as ssh takes it.

use std::fmt;

/// It holds nothing that ssh could read as a flag, or that a shell could read as syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostName(String);

impl HostName {
    pub fn parse(text: &str) -> Option<Self> {
        const MOST_BYTES: usize = 255;
        let is_plain = |mark: char| mark.is_ascii_alphanumeric() || "._-:/%+".contains(mark);
        let is_part =
            |part: &str| !part.is_empty() && !part.starts_with('-') && part.chars().all(is_plain);
        (text.len() <= MOST_BYTES && text.split('@').all(is_part)).then(|| Self(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for HostName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
