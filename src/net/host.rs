//! The validated names of a remote host and of the game's program on that host.

use crate::config;
use std::fmt;

/// A host to reach with ssh, and the program to run there, which may not be on sshd's short PATH.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RemoteHost {
    pub(crate) host: HostName,
    pub(crate) program: HostProgram,
}

/// An ssh destination that contains nothing which ssh could read as a flag, or a shell as syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostName(String);

impl HostName {
    pub fn parse(text: &str) -> Option<Self> {
        const MAX_BYTES: usize = 255;
        let is_plain = |ch: char| ch.is_ascii_alphanumeric() || "._-:/%+".contains(ch);
        let is_part =
            |part: &str| !part.is_empty() && !part.starts_with('-') && part.chars().all(is_plain);
        (text.len() <= MAX_BYTES && text.split('@').all(is_part)).then(|| Self(text.into()))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for HostName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A program's name or path, which is safe to put inside single quotes in the host's shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostProgram(String);

impl Default for HostProgram {
    fn default() -> Self {
        Self(config::NAME.into())
    }
}

impl HostProgram {
    pub fn parse(text: &str) -> Option<Self> {
        const MAX_BYTES: usize = 1024;
        let is_plain = |ch: char| !ch.is_control() && !"'\\!".contains(ch);
        let is_path = (1..=MAX_BYTES).contains(&text.len()) && !text.starts_with('-');
        (is_path && text.chars().all(is_plain)).then(|| Self(text.into()))
    }

    /// Quotes the program as one shell word, in which only a leading `~/` is expanded. The default
    /// name is not quoted, because an arcade (game-only) account accepts only that exact command.
    pub(crate) fn for_shell(&self) -> String {
        match self.0.strip_prefix("~/") {
            _ if *self == Self::default() => self.0.clone(),
            Some(rest) => format!("~/'{rest}'"),
            None => format!("'{}'", self.0),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for HostProgram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
