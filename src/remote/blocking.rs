//! Waiting for a remote host before the game has taken the screen, or in a command that only
//! prints. While the host is being dialled, ssh has the terminal, so that it can ask for a
//! password.

use super::connection::Connection;
use super::error::ConnectionError;
use crate::engine::Micros;
use crate::failure::Failure;
use crate::net::client_link::{Incoming, LinkError, Response};
use crate::net::first_dial::{FirstDial, Prompting};
use crate::net::host::RemoteHost;
use crate::net::protocol::Query;
use crate::play::log::{GameId, GameLog};
use crate::records::leaderboard::remote::log_in;
use crate::sys::clock::now;
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::prompting;
use crate::sys::signals::Signals;
use crate::sys::ssh::ConnectionAttempt;
use crate::sys::terminal_loan::TerminalLoan;
use std::io::{self, IsTerminal, Write};

/// How often to check whether ssh is prompting.
const CHECK_INTERVAL: Micros = Micros::millis(250);
/// A query fails after this long, even if the host keeps sending parts of its answer.
const QUERY_TIMEOUT: Micros = Micros::seconds(60);

/// Starts ssh and waits for the host's welcome. `hint` tells the player what Ctrl-C does, and is
/// printed if the host does not answer at once.
pub(crate) fn connect(
    to: &RemoteHost,
    hint: Option<String>,
    signals: &mut Signals,
) -> Result<Connection, ConnectionError> {
    let (loan, dial) = (TerminalLoan::prepare(), FirstDial::new(hint, now()));
    let mut connection = Connection::dial(to, ConnectionAttempt::First, dial.gives_up_at(), now())?;
    let mut waiter = BlockingReceiver { connection: &mut connection, signals, loan, dial };
    let answered = waiter.receive(|incoming| matches!(incoming, Incoming::Welcome).then_some(()));
    let answered = answered.inspect_err(|error| waiter.clean_up(error));
    drop(waiter);
    // Taking the terminal back sends this program a SIGCONT, which must not look like the end of a
    // Ctrl-Z.
    match signals.take().fatal() {
        Some(number) => Err(ConnectionError::Signalled(number)),
        None => answered.map(|()| connection),
    }
}

pub(crate) fn ask(
    connection: &mut Connection,
    query: Query,
    signals: &mut Signals,
) -> Result<Response, Failure> {
    connection.link.ask(query, &[], now());
    let mut waiter =
        BlockingReceiver { connection, signals, loan: None, dial: FirstDial::default() };
    let response =
        waiter.receive(|it| if let Incoming::Response(it) = it { Some(it) } else { None });
    response.map_err(|error| error.failure(&connection.to))
}

/// Fetches the log of a game in the host's tables. Returns None if the host has kept no such log.
pub(crate) fn fetch_log(
    connection: &mut Connection,
    id: GameId,
    signals: &mut Signals,
) -> Result<Option<GameLog>, Failure> {
    Ok(log_in(ask(connection, Query::Replay(id.0), signals)?, id))
}

struct BlockingReceiver<'a> {
    connection: &'a mut Connection,
    signals: &'a mut Signals,
    loan: Option<TerminalLoan>,
    dial: FirstDial,
}

impl BlockingReceiver<'_> {
    /// Runs the connection until a message arrives for which `pick` returns a value.
    fn receive<T>(&mut self, pick: fn(Incoming) -> Option<T>) -> Result<T, ConnectionError> {
        let (started_at, mut check_at) = (now(), now() + CHECK_INTERVAL);
        while !self.connection.link.is_up() || now() < started_at + QUERY_TIMEOUT {
            self.connection.send();
            let ready = self.sleep(check_at, Connection::watch)?;
            if now() >= check_at {
                check_at = now() + CHECK_INTERVAL;
                self.check_for_prompt();
            }
            match self.connection.receive(&ready, now()).map(|it| it.into_iter().find_map(pick)) {
                Ok(Some(picked)) => return Ok(picked),
                Ok(None) => {}
                Err(error) => {
                    return self
                        .await_end_of_prompt()
                        .and_then(|()| Err(self.connection.end(error)));
                }
            }
        }
        Err(ConnectionError::NoAnswer)
    }

    /// Sleeps until a time, or until something that `watch` adds is ready. It fails on Ctrl-C or a
    /// signal.
    fn sleep(
        &mut self,
        until: Micros,
        watch: for<'a> fn(&'a Connection, &mut PollSet<'a>),
    ) -> Result<ReadySet, ConnectionError> {
        self.lend_terminal();
        let (mut poll_set, exit_pipe) = (PollSet::default(), &self.connection.ssh.group.exit_pipe);
        poll_set.for_reading(exit_pipe);
        poll_set.for_reading(self.signals);
        watch(self.connection, &mut poll_set);
        let ready = poll_set.wait(Some(until - now())).unwrap_or_default();
        match self.signals.take().fatal() {
            Some(number) => Err(ConnectionError::Signalled(number)),
            None if ready.has(exit_pipe) => Err(self.connection.end(LinkError::Closed)),
            None => Ok(ready),
        }
    }

    /// In a pipeline a pager may want the terminal too, so there ssh gets it only once it has tried
    /// to use it.
    fn lend_terminal(&mut self) {
        let (Some(loan), group) = (&mut self.loan, &self.connection.ssh.group) else { return };
        if group.is_stopped() {
            loan.continue_group(group.id());
        } else if io::stdout().is_terminal() {
            loan.lend_to(group.id());
        }
    }

    fn prompting(&self) -> Prompting {
        let is_echo_off = self.loan.as_ref().is_some_and(TerminalLoan::is_echo_turned_off);
        prompting::in_group(&self.connection.ssh.group, is_echo_off)
    }

    fn check_for_prompt(&mut self) {
        if !self.connection.link.is_up() {
            let lines = self.dial.observe(self.prompting(), &self.connection.stderr_text(), now());
            lines.iter().for_each(|line| drop(writeln!(io::stderr(), "{line}")));
            self.connection.link.welcome_due_at = Some(self.dial.gives_up_at());
        }
    }

    /// ssh can fail while the ssh that it started for a jump host is still asking for a password.
    /// Waiting for that prompt to end keeps the rest of the password from becoming keys in the
    /// game.
    fn await_end_of_prompt(&mut self) -> Result<(), ConnectionError> {
        while self.dial.has_prompted && self.prompting() == Prompting::Yes {
            self.sleep(now() + CHECK_INTERVAL, |_, _| {})?;
        }
        Ok(())
    }

    fn clean_up(&mut self, error: &ConnectionError) {
        self.connection.ssh.end();
        let was_cut_short =
            matches!(error, ConnectionError::Interrupted | ConnectionError::Signalled(_));
        if self.dial.has_prompted || was_cut_short {
            self.loan.iter().for_each(TerminalLoan::discard_input);
        }
        if was_cut_short && self.loan.is_some() {
            drop(writeln!(io::stderr()));
        }
    }
}
