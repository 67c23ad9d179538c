//! Where the game is on a distant host, for one that does not have it on the PATH that sshd gives.

use crate::config;
use std::fmt;

/// A host, and the program that serves there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RemoteHost {
    pub host: HostName,
    pub program: HostProgram,
}

/// It holds nothing that ssh could read as a flag, or that a shell could read as syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostName(String);

impl HostName {
    pub fn parse(text: &str) -> Option<Self> {
        const MOST_BYTES: usize = 255;
        let is_plain = |ch: char| ch.is_ascii_alphanumeric() || "._-:/%+".contains(ch);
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

/// A name or a path. It holds nothing that the host's shell could read as syntax inside single quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostProgram(String);

impl Default for HostProgram {
    fn default() -> Self {
        Self(config::NAME.into())
    }
}

impl HostProgram {
    pub fn parse(text: &str) -> Option<Self> {
        const MOST_BYTES: usize = 1024;
        let is_plain = |ch: char| !ch.is_control() && !"'\\!".contains(ch);
        let is_path = (1..=MOST_BYTES).contains(&text.len()) && !text.starts_with('-');
        (is_path && text.chars().all(is_plain)).then(|| Self(text.into()))
    }

    /// As one word of a shell's command, in which only a leading `~/` has a meaning. The usual name is
    /// left bare, because an arcade account accepts only that exact command.
    pub fn for_shell(&self) -> String {
        match self.0.strip_prefix("~/") {
            _ if *self == Self::default() => self.0.clone(),
            Some(rest) => format!("~/'{rest}'"),
            None => format!("'{}'", self.0),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for HostProgram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
