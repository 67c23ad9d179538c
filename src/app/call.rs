//! Talking to a distant host while the screen is still the shell's, and nothing else need go on.

use super::connection::Connection;
use super::first_call::{self, Answered};
use super::moment::Moment;
use super::trouble::Trouble;
use crate::engine::Micros;
use crate::failure::Failure;
use crate::net::client_link::{Incoming, Response};
use crate::net::host::RemoteHost;
use crate::net::protocol::{Query, Welcome};
use crate::sys::poll::PollSet;
use crate::sys::signals::Signals;
use std::time::Instant;

/// For a whole answer, however the host spins it out.
const LONGEST_QUERY: Micros = Micros::seconds(60);

pub struct Call {
    pub connection: Connection,
    pub welcome: Welcome,
    pub to: RemoteHost,
    began: Instant,
}

impl Call {
    /// Dials the host with [`first_call::dial`], which describes the arguments.
    pub fn open(
        to: &RemoteHost,
        way_out: Option<String>,
        signals: &mut Signals,
        began: Instant,
    ) -> Result<Self, Trouble> {
        let Answered { connection, welcome } = first_call::dial(to, way_out, signals, began)?;
        Ok(Self { connection, welcome, to: to.clone(), began })
    }

    pub fn ask(&mut self, query: Query, signals: &mut Signals) -> Result<Response, Failure> {
        self.await_response(query, signals).map_err(|trouble| trouble.failure(&self.to))
    }

    fn await_response(&mut self, query: Query, signals: &mut Signals) -> Result<Response, Trouble> {
        let (began, connection) = (self.began, &mut self.connection);
        let now = || Moment::since(began).now;
        let asked_at = now();
        connection.link.ask(query, &[], asked_at);
        while now() < asked_at + LONGEST_QUERY {
            connection.send();
            let mut poll_set = PollSet::default();
            connection.watch(&mut poll_set);
            poll_set.for_reading(signals);
            let until = connection.link.next_deadline(true).unwrap_or_default();
            let ready = poll_set.wait(Some(until - now())).unwrap_or_default();
            if let Some(number) = signals.take().fatal() {
                return Err(Trouble::Signalled(number));
            }
            for heard in connection.receive(&ready, now()).map_err(|it| connection.end(it))? {
                if let Incoming::Response(response) = heard {
                    return Ok(response);
                }
            }
        }
        Err(Trouble::NoAnswer)
    }
}
