//! One connection to a distant host: an ssh process, and what is said through it.

use super::trouble::Trouble;
use crate::engine::Micros;
use crate::net::host::{Destination, HostProgram};
use crate::net::uplink::{Fault, Heard, Uplink};
use crate::sys::ssh::{Attempt, Ssh};
use crate::sys::streams;
use crate::sys::watchlist::{Readable, Watchlist};

pub struct Connection {
    pub uplink: Uplink,
    pub ssh: Ssh,
    program: HostProgram,
}

/// Why a connection is of no more use.
pub enum Breakdown {
    /// ssh has closed its end. [`Connection::end`] tells why.
    Closed,
    Fault(Fault),
}

impl Connection {
    pub fn dial(to: &Destination, attempt: Attempt, now: Micros) -> Result<Self, Trouble> {
        Ok(Self {
            uplink: Uplink::new(now),
            ssh: Ssh::start(to, attempt).or(Err(Trouble::NoSsh))?,
            program: to.program.clone(),
        })
    }

    pub fn watch<'a>(&'a self, watchlist: &mut Watchlist<'a>) {
        watchlist.for_reading(&self.ssh.stream);
        if let Some(errors) = &self.ssh.errors {
            watchlist.for_reading(errors);
        }
        if !self.uplink.outbox.is_empty() {
            watchlist.for_writing(&self.ssh.stream);
        }
    }

    pub fn receive(&mut self, readable: &Readable, now: Micros) -> Result<Vec<Heard>, Breakdown> {
        if self.ssh.errors.as_ref().is_some_and(|errors| readable.has(errors)) {
            self.ssh.read_complaints();
        }
        let stream = &self.ssh.stream;
        if readable.has(stream)
            && streams::receive(stream, |bytes| self.uplink.bytes_arrived(bytes, now)).is_err()
        {
            return Err(Breakdown::Closed);
        }
        let heard =
            std::iter::from_fn(|| self.uplink.receive().transpose()).collect::<Result<_, _>>();
        heard.and_then(|heard| self.uplink.check(now).map(|()| heard)).map_err(Breakdown::Fault)
    }

    /// Stops ssh, and works out what went wrong.
    pub fn end(&mut self, breakdown: Breakdown) -> Trouble {
        let ending = self.ssh.end();
        match breakdown {
            Breakdown::Closed => Trouble::of_exit(ending, &self.complaints(), &self.program),
            Breakdown::Fault(fault) => Trouble::of_fault(fault),
        }
    }

    /// A stream that cannot be written to shows as closed when it is next read.
    pub fn send(&mut self) {
        _ = streams::send(&self.ssh.stream, &mut self.uplink.outbox);
    }

    /// What ssh has written to its standard error.
    pub fn complaints(&self) -> String {
        String::from_utf8_lossy(&self.ssh.complaints).into()
    }
}
