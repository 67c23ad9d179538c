//! The errors that end the program. Each is printed as one line that gives the cause and the
//! remedy.

use crate::config;
use crate::store::files;
use crate::text::{LineError, printable};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The command line has a bad flag or value. The exit status is 2.
    Usage(String),
    Other(String),
    /// The signal with this number asked the program to end, which needs no message.
    Signal(u8),
}

impl Failure {
    pub(crate) fn in_file(path: &Path, LineError { line, cause }: LineError) -> Self {
        Self::Other(format!("{}:{line}: {cause}", path.display()))
    }

    pub(crate) fn unreadable(path: &Path, error: &io::Error, remedy: &str) -> Self {
        Self::Other(format!("{}: {}; {remedy}", path.display(), files::error_message(error)))
    }

    pub(crate) fn cannot_start(error: io::Error) -> Self {
        Self::Other(format!("cannot start: {error}; close some files or programs"))
    }

    pub(crate) fn message(&self) -> &str {
        match self {
            Self::Usage(message) | Self::Other(message) => message,
            Self::Signal(_) => "interrupted",
        }
    }

    pub fn report(self) -> ExitCode {
        if let Self::Signal(number) = self {
            return ExitCode::from(128 + number);
        }
        complain(self.message());
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

/// Prints one line on standard error. A failure is ignored, because standard error may have been
/// closed.
pub(crate) fn complain(message: &str) {
    drop(writeln!(io::stderr(), "{}: {}", config::NAME, printable(message)));
}
