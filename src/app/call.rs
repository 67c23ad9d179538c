//! Talking to a distant host while the terminal is still the shell's, and nothing else need go on.

use super::connection::Connection;
use super::moment::Moment;
use super::trouble::Trouble;
use crate::engine::Micros;
use crate::net::host_name::HostName;
use crate::net::uplink::{Heard, Response};
use crate::net::wire::{Query, Welcome};
use crate::sys::ssh::Prompts;
use crate::sys::watchlist::Watchlist;
use crate::text::printable;
use std::io::{self, Write};
use std::time::Instant;

/// What ssh prints is held back for this long, because a failure is put in one line of our own.
/// After that it may be asking for something, such as a touch of a security key.
const QUIET_FOR: Micros = Micros::seconds(1);
/// As long as sshd allows for a login.
const PATIENCE_WITH_PROMPTS: Micros = Micros::seconds(120);
const PATIENCE: Micros = Micros::seconds(12);
/// For a whole answer, however the host spins it out.
const LONGEST_QUERY: Micros = Micros::seconds(60);

pub struct Call {
    pub connection: Connection,
    pub welcome: Welcome,
    began: Instant,
}

impl Call {
    /// `began` is when the program did.
    pub fn open(host: &HostName, began: Instant) -> Result<Self, Trouble> {
        let dialled_at = Moment::since(began).now;
        let mut connection = Connection::dial(host, Prompts::Allowed, dialled_at)?;
        let (mut may_be_prompting, mut lines_shown) = (false, 0);
        loop {
            let now = Moment::since(began).now;
            if let Some(Heard::Welcome(welcome)) =
                listen(&mut connection, now + QUIET_FOR, began)?.into_iter().next()
            {
                return Ok(Self { connection, welcome, began });
            }
            let waited = Moment::since(began).now - dialled_at;
            // A whole second in which nothing came shows that ssh is not just about to fail.
            if Moment::since(began).now >= now + QUIET_FOR {
                for line in connection.complaints().lines().skip(lines_shown) {
                    drop(writeln!(io::stderr(), "{}", printable(line)));
                    lines_shown += 1;
                }
                may_be_prompting |= lines_shown > 0 || connection.may_be_prompting();
            }
            if waited >= if may_be_prompting { PATIENCE_WITH_PROMPTS } else { PATIENCE } {
                return Err(Trouble::no_answer());
            }
        }
    }

    pub fn ask(&mut self, query: Query) -> Result<Response, Trouble> {
        let asked_at = Moment::since(self.began).now;
        self.connection.uplink.ask(query, &[], asked_at);
        while Moment::since(self.began).now < asked_at + LONGEST_QUERY {
            let until = self.connection.uplink.next_deadline(true).unwrap_or_default();
            for heard in listen(&mut self.connection, until, self.began)? {
                if let Heard::Response(response) = heard {
                    return Ok(response);
                }
            }
        }
        Err(Trouble::no_answer())
    }
}

fn listen(
    connection: &mut Connection,
    until: Micros,
    began: Instant,
) -> Result<Vec<Heard>, Trouble> {
    connection.send();
    let mut watchlist = Watchlist::default();
    connection.watch(&mut watchlist);
    let readable = watchlist.wait(Some(until - Moment::since(began).now)).unwrap_or_default();
    connection.receive(&readable, Moment::since(began).now)
}
