//! Deciding how long to wait for a host, and what to print, while ssh may be asking the player for
//! a password. This is for the first connection of a run, before the game has taken the screen.

use crate::engine::Micros;
use crate::text::printable;

/// ssh's messages are held back for this long, because the game reports a failure in its own words.
/// If ssh is still running after that, a message may be a request, such as to touch a security key.
const STDERR_DELAY: Micros = Micros::seconds(1);
/// A host that stays silent for this long, while ssh is not prompting, counts as unreachable.
const SILENCE_TIMEOUT: Micros = Micros::seconds(10);

/// Whether ssh, or a program that it started, is waiting for the player to type something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prompting {
    No,
    Unknown,
    Yes,
}

#[derive(Default)]
pub struct FirstDial {
    pub(crate) has_prompted: bool,
    /// A line that tells the player how to stop waiting. It is printed once.
    hint: Option<String>,
    /// The last time at which ssh may have been prompting. The host's silence is timed from here.
    quiet_since: Micros,
    stderr_length: usize,
    stderr_changed_at: Micros,
    stderr_lines_printed: usize,
}

impl FirstDial {
    pub fn new(hint: Option<String>, now: Micros) -> Self {
        Self { hint, quiet_since: now, ..Self::default() }
    }

    pub fn gives_up_at(&self) -> Micros {
        self.quiet_since + SILENCE_TIMEOUT
    }

    /// Takes ssh's state and all that it has written to its standard error. Returns the lines to
    /// print.
    pub fn observe(&mut self, prompting: Prompting, stderr: &str, now: Micros) -> Vec<String> {
        self.has_prompted |= prompting == Prompting::Yes;
        // A prompt leaves the cursor at the end of its line, so the hint needs a new line.
        let gap = if prompting == Prompting::Yes { "\n" } else { "" };
        let mut lines = Vec::from_iter(self.hint.take().map(|hint| format!("{gap}{hint}")));
        if std::mem::replace(&mut self.stderr_length, stderr.len()) != stderr.len() {
            self.stderr_changed_at = now;
        }
        if prompting == Prompting::Yes || now >= self.stderr_changed_at + STDERR_DELAY {
            lines.extend(stderr.lines().skip(self.stderr_lines_printed).map(printable));
            self.stderr_lines_printed = self.stderr_lines_printed.max(stderr.lines().count());
        }
        if prompting != Prompting::No || stderr.lines().last().is_some_and(may_be_a_request) {
            self.quiet_since = now;
        }
        lines
    }
}

/// Any line from ssh but a warning may ask the player to act, for example to open a link in a
/// browser.
fn may_be_a_request(line: &str) -> bool {
    !line.trim().is_empty() && !line.to_ascii_lowercase().starts_with("warning")
}
