//! Talking to a distant host while the screen is still the shell's, and nothing else need go on.

use super::connection::Connection;
use super::first_call::{self, Answered};
use super::moment::Moment;
use super::trouble::Trouble;
use crate::engine::Micros;
use crate::failure::Failure;
use crate::net::host::Destination;
use crate::net::uplink::{Heard, Response};
use crate::net::wire::{Query, Welcome};
use crate::sys::signals::Signals;
use crate::sys::watchlist::Watchlist;
use std::time::Instant;

/// For a whole answer, however the host spins it out.
const LONGEST_QUERY: Micros = Micros::seconds(60);

pub struct Call {
    pub connection: Connection,
    pub welcome: Welcome,
    pub to: Destination,
    began: Instant,
}

impl Call {
    /// Dials the host with [`first_call::dial`], which describes the arguments.
    pub fn open(
        to: &Destination,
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
        connection.uplink.ask(query, &[], asked_at);
        while now() < asked_at + LONGEST_QUERY {
            connection.send();
            let mut watchlist = Watchlist::default();
            connection.watch(&mut watchlist);
            watchlist.for_reading(signals);
            let until = connection.uplink.next_deadline(true).unwrap_or_default();
            let readable = watchlist.wait(Some(until - now())).unwrap_or_default();
            if let Some(number) = signals.take().fatal() {
                return Err(Trouble::Signalled(number));
            }
            for heard in connection.receive(&readable, now()).map_err(|it| connection.end(it))? {
                if let Heard::Response(response) = heard {
                    return Ok(response);
                }
            }
        }
        Err(Trouble::NoAnswer)
    }
}
