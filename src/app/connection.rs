//! One connection to a distant host: an ssh process, and what is said through it.

use super::trouble::Trouble;
use crate::engine::Micros;
use crate::net::client_link::{ClientLink, Incoming, LinkError};
use crate::net::host::{HostProgram, RemoteHost};
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::ssh::{DialKind, Ssh};
use crate::sys::streams;

pub struct Connection {
    pub link: ClientLink,
    pub ssh: Ssh,
    program: HostProgram,
}

/// Why a connection is of no more use.
pub enum Breakdown {
    /// ssh has closed its end. [`Connection::end`] tells why.
    Closed,
    Fault(LinkError),
}

impl Connection {
    pub fn dial(to: &RemoteHost, attempt: DialKind, now: Micros) -> Result<Self, Trouble> {
        Ok(Self {
            link: ClientLink::new(now),
            ssh: Ssh::start(to, attempt).or(Err(Trouble::NoSsh))?,
            program: to.program.clone(),
        })
    }

    pub fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        poll_set.for_reading(&self.ssh.stream);
        if let Some(errors) = &self.ssh.errors {
            poll_set.for_reading(errors);
        }
        if !self.link.outbox.is_empty() {
            poll_set.for_writing(&self.ssh.stream);
        }
    }

    pub fn receive(&mut self, ready: &ReadySet, now: Micros) -> Result<Vec<Incoming>, Breakdown> {
        if self.ssh.errors.as_ref().is_some_and(|errors| ready.has(errors)) {
            self.ssh.read_stderr();
        }
        let stream = &self.ssh.stream;
        if ready.has(stream)
            && streams::receive(stream, |bytes| self.link.bytes_arrived(bytes, now)).is_err()
        {
            return Err(Breakdown::Closed);
        }
        let heard =
            std::iter::from_fn(|| self.link.receive().transpose()).collect::<Result<_, _>>();
        heard.and_then(|heard| self.link.check(now).map(|()| heard)).map_err(Breakdown::Fault)
    }

    /// Stops ssh, and works out what went wrong.
    pub fn end(&mut self, breakdown: Breakdown) -> Trouble {
        let ending = self.ssh.end();
        match breakdown {
            Breakdown::Closed => Trouble::of_exit(ending, &self.stderr_text(), &self.program),
            Breakdown::Fault(fault) => Trouble::of_fault(fault),
        }
    }

    /// A stream that cannot be written to shows as closed when it is next read.
    pub fn send(&mut self) {
        _ = streams::send(&self.ssh.stream, &mut self.link.outbox);
    }

    /// What ssh has written to its standard error.
    pub fn stderr_text(&self) -> String {
        String::from_utf8_lossy(&self.ssh.stderr_text).into()
    }
}
