//! Dialling a host before the game takes the screen. ssh has the terminal meanwhile, and keeps it for as
//! long as it may be asking the player something.

use super::connection::{Breakdown, Connection};
use super::moment::Moment;
use super::trouble::Trouble;
use crate::engine::Micros;
use crate::net::client_link::{Incoming, LinkError};
use crate::net::host::RemoteHost;
use crate::net::protocol::Welcome;
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::prompting::{self, Prompting};
use crate::sys::signals::Signals;
use crate::sys::ssh::DialKind;
use crate::sys::terminal_loan::TerminalLoan;
use crate::text::printable;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

/// How often to look whether ssh is prompting. At the first look the player is told how to stop waiting.
const BETWEEN_LOOKS: Micros = Micros::millis(250);
/// What ssh prints is held back for this long, because a failure is put in one line of our own. After
/// that it may be asking for something, such as a touch of a security key.
const COMPLAINTS_HELD_FOR: Micros = Micros::seconds(1);
/// A host that stays silent for this long, while nothing prompts, counts as out of reach.
const SILENCE_TIMEOUT: Micros = Micros::seconds(10);

pub struct Answered {
    pub connection: Connection,
    pub welcome: Welcome,
}

/// Starts ssh and waits for the host's welcome. `began` is when this program started. `way_out` tells the
/// player what Ctrl-C does, and is printed if the host does not answer at once.
pub fn dial(
    to: &RemoteHost,
    way_out: Option<String>,
    signals: &mut Signals,
    began: Instant,
) -> Result<Answered, Trouble> {
    let (loan, now) = (TerminalLoan::prepare(), Moment::since(began).now);
    let connection = Connection::dial(to, DialKind::First, now)?;
    let mut call = FirstCall {
        connection,
        loan,
        way_out,
        signals,
        began,
        quiet_since: now,
        complaints_seen: 0,
        complained_at: now,
        lines_shown: 0,
        has_prompted: false,
    };
    let welcome = call.await_welcome().inspect_err(|trouble| call.clean_up(trouble));
    drop(call.loan);
    // Taking the terminal back sends this program a SIGCONT, which must not look like the end of a Ctrl-Z.
    if let Some(number) = call.signals.take().fatal() {
        return Err(Trouble::Signalled(number));
    }
    Ok(Answered { connection: call.connection, welcome: welcome? })
}

struct FirstCall<'a> {
    connection: Connection,
    loan: Option<TerminalLoan>,
    way_out: Option<String>,
    signals: &'a mut Signals,
    began: Instant,
    /// The last time at which ssh may have been prompting. The host's silence is timed from here.
    quiet_since: Micros,
    /// How many bytes ssh has written to its standard error, and when the last of them came.
    complaints_seen: usize,
    complained_at: Micros,
    lines_shown: usize,
    has_prompted: bool,
}

impl FirstCall<'_> {
    fn now(&self) -> Micros {
        Moment::since(self.began).now
    }

    fn await_welcome(&mut self) -> Result<Welcome, Trouble> {
        let mut look_at = self.now() + BETWEEN_LOOKS;
        loop {
            self.connection.send();
            let ready = self.wait(look_at, true)?;
            match self.connection.receive(&ready, self.now()).map(|it| it.into_iter().next()) {
                Ok(Some(Incoming::Welcome(welcome))) => return Ok(welcome),
                Ok(_) => {}
                Err(breakdown) => {
                    self.await_end_of_prompt()?;
                    return Err(self.connection.end(breakdown));
                }
            }
            if self.now() >= look_at {
                look_at = self.now() + BETWEEN_LOOKS;
                self.look();
            }
            if self.now() >= self.quiet_since + SILENCE_TIMEOUT {
                return Err(self.connection.end(Breakdown::Fault(LinkError::Frozen)));
            }
        }
    }

    /// Sleeps until a time or, if it `is_listening`, until ssh speaks. It fails on Ctrl-C or a signal.
    fn wait(&mut self, until: Micros, is_listening: bool) -> Result<ReadySet, Trouble> {
        self.lend_terminal();
        let (mut poll_set, exit_pipe) = (PollSet::default(), &self.connection.ssh.group.exit_pipe);
        poll_set.for_reading(exit_pipe);
        poll_set.for_reading(self.signals);
        if is_listening {
            self.connection.watch(&mut poll_set);
        }
        let ready = poll_set.wait(Some(until - self.now())).unwrap_or_default();
        match self.signals.take().fatal() {
            Some(number) => Err(Trouble::Signalled(number)),
            None if ready.has(exit_pipe) => Err(self.connection.end(Breakdown::Closed)),
            None => Ok(ready),
        }
    }

    /// In a pipeline a pager may want the terminal too, so there ssh gets it only once it has tried to use it.
    fn lend_terminal(&mut self) {
        let (Some(loan), group) = (&mut self.loan, &self.connection.ssh.group) else { return };
        if group.is_stopped() {
            loan.continue_group(group.id());
        } else if io::stdout().is_terminal() {
            loan.offer_to(group.id());
        }
    }

    fn prompting(&self) -> Prompting {
        let is_echo_off = self.loan.as_ref().is_some_and(TerminalLoan::is_echo_taken_away);
        prompting::in_group(&self.connection.ssh.group, is_echo_off)
    }

    fn look(&mut self) {
        let (now, prompting, stderr_text) =
            (self.now(), self.prompting(), self.connection.stderr_text());
        self.has_prompted |= prompting == Prompting::Yes;
        if let Some(line) = self.way_out.take() {
            // A prompt leaves the cursor at its end.
            say(&format!("{}{line}", if prompting == Prompting::Yes { "\n" } else { "" }));
        }
        if std::mem::replace(&mut self.complaints_seen, stderr_text.len()) != stderr_text.len() {
            self.complained_at = now;
        }
        if prompting == Prompting::Yes || now >= self.complained_at + COMPLAINTS_HELD_FOR {
            for line in stderr_text.lines().skip(self.lines_shown) {
                say(&printable(line));
                self.lines_shown += 1;
            }
        }
        if prompting != Prompting::No || stderr_text.lines().last().is_some_and(asks_for_something)
        {
            self.quiet_since = now;
        }
    }

    /// ssh can fail while the ssh of a jump host is still asking for a password. The rest of that must
    /// not become keys of the game.
    fn await_end_of_prompt(&mut self) -> Result<(), Trouble> {
        while self.has_prompted && self.prompting() == Prompting::Yes {
            self.wait(self.now() + BETWEEN_LOOKS, false)?;
        }
        Ok(())
    }

    fn clean_up(&mut self, trouble: &Trouble) {
        self.connection.ssh.end();
        let was_cut_short = matches!(trouble, Trouble::Interrupted | Trouble::Signalled(_));
        if self.has_prompted || was_cut_short {
            self.loan.iter().for_each(TerminalLoan::discard_input);
        }
        if was_cut_short && self.loan.is_some() {
            say("");
        }
    }
}

/// Any line may be a request, such as to open a link in a browser, except those that only warn.
fn asks_for_something(line: &str) -> bool {
    !line.trim().is_empty() && !line.to_ascii_lowercase().starts_with("warning")
}

fn say(line: &str) {
    drop(writeln!(io::stderr(), "{line}"));
}
