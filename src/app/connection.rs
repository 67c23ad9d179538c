//! One connection to a distant host: an ssh process, and what is said through it.

use super::trouble::Trouble;
use crate::engine::Micros;
use crate::net::host_name::HostName;
use crate::net::uplink::{Heard, Uplink};
use crate::sys::ssh::{Prompts, Ssh};
use crate::sys::streams;
use crate::sys::watchlist::{Readable, Watchlist};

pub struct Connection {
    pub uplink: Uplink,
    ssh: Ssh,
}

impl Connection {
    pub fn dial(host: &HostName, prompts: Prompts, now: Micros) -> Result<Self, Trouble> {
        Ok(Self {
            uplink: Uplink::new(now),
            ssh: Ssh::start(host, prompts).or(Err(Trouble::NoSsh))?,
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

    /// After an error the connection is of no more use.
    pub fn receive(&mut self, readable: &Readable, now: Micros) -> Result<Vec<Heard>, Trouble> {
        if self.ssh.errors.as_ref().is_some_and(|errors| readable.has(errors)) {
            self.ssh.read_complaints();
        }
        let stream = &self.ssh.stream;
        if readable.has(stream)
            && streams::receive(stream, |bytes| self.uplink.bytes_arrived(bytes, now)).is_err()
        {
            let status = self.ssh.end();
            return Err(Trouble::of_exit(status, &self.complaints()));
        }
        let heard =
            std::iter::from_fn(|| self.uplink.receive().transpose()).collect::<Result<_, _>>();
        heard.and_then(|heard| self.uplink.check(now).map(|()| heard)).map_err(Trouble::of_fault)
    }

    /// A stream that cannot be written to shows as closed when it is next read.
    pub fn send(&mut self) {
        _ = streams::send(&self.ssh.stream, &mut self.uplink.outbox);
    }

    pub fn may_be_prompting(&self) -> bool {
        self.ssh.may_be_prompting()
    }

    /// What ssh has written to its standard error.
    pub fn complaints(&self) -> String {
        String::from_utf8_lossy(&self.ssh.complaints).into()
    }
}
