//! One connection to a remote host, from starting ssh until the connection fails. The first
//! connection of a run and every later one are made here.

use super::error::ConnectionError;
use crate::engine::Micros;
use crate::net::client_link::{ClientLink, Incoming, LinkError};
use crate::net::host::RemoteHost;
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::ssh::{ConnectionAttempt, SshProcess};
use crate::sys::streams;

pub(crate) struct Connection {
    pub(crate) to: RemoteHost,
    pub(crate) link: ClientLink,
    pub(crate) ssh: SshProcess,
}

impl Connection {
    /// Starts ssh. The connection will fail unless the host has answered by `gives_up_at`.
    pub(crate) fn dial(
        to: &RemoteHost,
        kind: ConnectionAttempt,
        gives_up_at: Micros,
        now: Micros,
    ) -> Result<Self, ConnectionError> {
        let mut link = ClientLink::new(now);
        link.welcome_due_at = Some(gives_up_at);
        Ok(Self {
            to: to.clone(),
            link,
            ssh: SshProcess::start(to, kind).or(Err(ConnectionError::NoSsh))?,
        })
    }

    pub(crate) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        poll_set.for_reading(&self.ssh.stream);
        self.ssh.errors.iter().for_each(|errors| poll_set.for_reading(errors));
        if !self.link.outbox.is_empty() {
            poll_set.for_writing(&self.ssh.stream);
        }
    }

    /// Returns the messages that have arrived. After an error, call [`end`](Self::end) to learn its
    /// cause.
    pub(crate) fn receive(
        &mut self,
        ready: &ReadySet,
        now: Micros,
    ) -> Result<Vec<Incoming>, LinkError> {
        if self.ssh.errors.as_ref().is_some_and(|errors| ready.has(errors)) {
            self.ssh.read_stderr();
        }
        if ready.has(&self.ssh.stream) {
            let read =
                streams::receive(&self.ssh.stream, |bytes| self.link.bytes_arrived(bytes, now));
            read.or(Err(LinkError::Closed))?;
        }
        let messages = std::iter::from_fn(|| self.link.receive().transpose());
        let messages = messages.collect::<Result<_, _>>()?;
        self.link.check(now).map(|()| messages)
    }

    /// Stops ssh, and works out what went wrong.
    pub(crate) fn end(&mut self, error: LinkError) -> ConnectionError {
        let exit = self.ssh.end();
        ConnectionError::new(error, exit, &self.stderr_text(), &self.to.program)
    }

    /// Writes what can be written now. An error is ignored, because the next read reports it too.
    pub(crate) fn send(&mut self) {
        _ = streams::send(&self.ssh.stream, &mut self.link.outbox);
    }

    pub(crate) fn stderr_text(&self) -> String {
        String::from_utf8_lossy(&self.ssh.stderr_text).into()
    }
}
