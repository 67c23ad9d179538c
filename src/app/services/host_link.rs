//! The link to a distant host during play. It redials by itself, and asks again whatever went unanswered.

use super::worker::{News, Worker};
use crate::app::call::Call;
use crate::app::connection::Connection;
use crate::app::moment::Moment;
use crate::app::trouble::Trouble;
use crate::engine::Micros;
use crate::net::client::Client;
use crate::net::host_name::HostName;
use crate::net::uplink::{Heard, Response};
use crate::net::wire::{Query, Request, Welcome};
use crate::sys::ssh::Prompts;
use crate::sys::watchlist::{Readable, Watchlist};
use crate::ui::view::asides::LinkState;
use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

const FIRST_REST: Micros = Micros::millis(500);
const LONGEST_REST: Micros = Micros::seconds(30);
const TIME_TO_DIAL: Micros = Micros::seconds(15);

/// What is done with an answer, on the worker's thread.
pub type Sequel = Box<dyn FnOnce(Response, Welcome) -> Option<News> + Send>;

pub struct Errand {
    pub query: Query,
    pub log: Vec<u8>,
    pub then: Sequel,
}

enum Line {
    Up {
        connection: Connection,
        welcome: Welcome,
        since: Micros,
    },
    Dialling {
        connection: Connection,
        until: Micros,
    },
    Resting {
        until: Micros,
    },
    /// Trying again would only fill the host's log with failed logins.
    GivenUp,
}

pub struct HostLink {
    pub name: HostName,
    /// How many seconds the host's calendar is ahead of ours.
    pub clock_ahead: i64,
    line: Line,
    rest: Micros,
    new_errands: Receiver<Errand>,
    /// While the line is up, all of these have been asked, in this order.
    unanswered: VecDeque<Errand>,
}

impl HostLink {
    pub fn new(
        name: HostName,
        call: Option<Call>,
        new_errands: Receiver<Errand>,
        moment: Moment,
    ) -> Self {
        let line = Line::Resting { until: moment.now + FIRST_REST };
        let mut link = Self {
            name,
            clock_ahead: 0,
            line,
            rest: FIRST_REST,
            new_errands,
            unanswered: VecDeque::new(),
        };
        if let Some(Call { connection, welcome, .. }) = call {
            link.come_up(connection, welcome, moment);
        }
        link
    }

    fn come_up(&mut self, mut connection: Connection, welcome: Welcome, moment: Moment) {
        for errand in &self.unanswered {
            connection.uplink.ask(errand.query.clone(), &errand.log, moment.now);
        }
        self.clock_ahead = welcome.unix_time.saturating_sub(moment.unix_time);
        self.line = Line::Up { connection, welcome, since: moment.now };
    }

    pub fn state(&self) -> LinkState {
        match self.line {
            Line::Up { .. } => LinkState::Up,
            Line::Dialling { .. } | Line::Resting { .. } => LinkState::Redialling,
            Line::GivenUp => LinkState::Down,
        }
    }

    /// The scores that the host has yet to confirm.
    pub fn scores_under_way(&self) -> usize {
        self.unanswered.iter().filter(|errand| matches!(errand.query, Query::Enter(_))).count()
    }

    pub fn watch<'a>(&'a self, watchlist: &mut Watchlist<'a>) {
        if let Line::Up { connection, .. } | Line::Dialling { connection, .. } = &self.line {
            connection.watch(watchlist);
        }
    }

    pub fn next_deadline(&self, is_engaged: bool) -> Option<Micros> {
        match &self.line {
            Line::Up { connection, .. } => connection.uplink.next_deadline(is_engaged),
            Line::Dialling { until, .. } | Line::Resting { until } => Some(*until),
            Line::GivenUp => None,
        }
    }

    pub fn receive(
        &mut self,
        readable: &Readable,
        client: &mut Client,
        worker: &Worker,
        moment: Moment,
    ) {
        let Err(trouble) = self.try_receive(readable, client, worker, moment) else { return };
        let was_up = matches!(self.line, Line::Up { .. });
        // A link that fails as soon as it is up must not be redialled at full speed.
        let has_lasted =
            matches!(self.line, Line::Up { since, .. } if moment.now > since + self.rest);
        self.rest = if has_lasted { FIRST_REST } else { LONGEST_REST.min(self.rest * 2) };
        client.lose_link();
        self.line = Line::Resting { until: moment.now + self.rest };
        let text = match trouble {
            _ if was_up => return,
            Trouble::Unreachable(_) | Trouble::UnknownHost => return,
            Trouble::LoginRefused => {
                format!("{} asks for a login; start the game again to give it", self.name)
            }
            ref other => other.message(&self.name),
        };
        worker.run(|| Some(News::Warning(text)));
        if matches!(trouble, Trouble::LoginRefused | Trouble::UntrustedHost) {
            self.line = Line::GivenUp;
        }
    }

    fn try_receive(
        &mut self,
        readable: &Readable,
        client: &mut Client,
        worker: &Worker,
        moment: Moment,
    ) -> Result<(), Trouble> {
        let now = moment.now;
        let all_heard = match &mut self.line {
            Line::Dialling { until, .. } if now >= *until => return Err(Trouble::no_answer()),
            Line::Up { connection, .. } | Line::Dialling { connection, .. } => {
                connection.receive(readable, now)?
            }
            Line::Resting { until } if now >= *until => {
                let connection = Connection::dial(&self.name, Prompts::Forbidden, now)?;
                self.line = Line::Dialling { connection, until: now + TIME_TO_DIAL };
                return Ok(());
            }
            Line::Resting { .. } | Line::GivenUp => return Ok(()),
        };
        for heard in all_heard {
            match heard {
                Heard::Hub(reply) => client.hear(reply, now),
                Heard::Response(response) => self.conclude(response, worker),
                Heard::Welcome(welcome) => {
                    if let Line::Dialling { connection, .. } =
                        std::mem::replace(&mut self.line, Line::GivenUp)
                    {
                        self.come_up(connection, welcome, moment);
                    }
                }
            }
        }
        Ok(())
    }

    fn conclude(&mut self, response: Response, worker: &Worker) {
        if let (Some(errand), Line::Up { welcome, .. }) = (self.unanswered.pop_front(), &self.line)
        {
            let welcome = welcome.clone();
            worker.run_and_wake(move || (errand.then)(response, welcome));
        }
    }

    /// The requests are left where they are while the line is down.
    pub fn send<I: Iterator<Item = Request>>(&mut self, requests: impl FnOnce() -> I, now: Micros) {
        for errand in self.new_errands.try_iter() {
            match &mut self.line {
                Line::Up { connection, .. } => {
                    connection.uplink.ask(errand.query.clone(), &errand.log, now)
                }
                Line::Resting { until } => *until = now,
                Line::Dialling { .. } | Line::GivenUp => {}
            }
            self.unanswered.push_back(errand);
        }
        if let Line::Up { connection, .. } = &mut self.line {
            requests().for_each(|request| connection.uplink.send(&request));
        }
        if let Line::Up { connection, .. } | Line::Dialling { connection, .. } = &mut self.line {
            connection.send();
        }
    }
}
