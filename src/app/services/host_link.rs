//! The link to a distant host during play. It redials by itself, and asks again whatever went unanswered.

use super::worker::{News, Worker};
use crate::app::call::Call;
use crate::app::connection::Connection;
use crate::app::moment::Moment;
use crate::app::trouble::Trouble;
use crate::engine::Micros;
use crate::net::client::Client;
use crate::net::client_link::{Incoming, Response};
use crate::net::host::RemoteHost;
use crate::net::protocol::{Query, Request, Welcome};
use crate::net::redial::{DialFailure, RedialPolicy, SshMasterUse};
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::ssh::{self, DialKind};
use crate::ui::view::corner_notes::LinkState;
use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

/// What is done with an answer, on the worker's thread.
pub type Sequel = Box<dyn FnOnce(Response, Welcome) -> Option<News> + Send>;

pub struct Errand {
    pub query: Query,
    pub log: Vec<u8>,
    /// Whether a score is also in a file here, from which a later run can send it.
    pub is_queued: bool,
    pub then: Sequel,
}

impl Errand {
    /// A score's time is put into the host's clock as it is sent.
    fn ask(&self, connection: &mut Connection, clock_ahead: i64, now: Micros) {
        let mut query = self.query.clone();
        if let Query::Enter { ended_at, .. } = &mut query {
            *ended_at = ended_at.saturating_add(clock_ahead);
        }
        connection.link.ask(query, &self.log, now);
    }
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
        /// Whether a new errand may cut the rest short.
        may_hurry: bool,
    },
    /// Trying again would only fill the host's log with failed logins.
    GivenUp,
}

pub struct HostLink {
    pub to: RemoteHost,
    /// What last kept the line from coming up, as a message.
    pub trouble: Option<String>,
    /// How many seconds the host's calendar is ahead of ours.
    pub clock_ahead: i64,
    line: Line,
    redial: RedialPolicy,
    new_errands: Receiver<Errand>,
    /// While the line is up, all of these have been asked, in this order.
    unanswered: VecDeque<Errand>,
}

impl HostLink {
    pub fn new(
        to: RemoteHost,
        call: Result<Call, Trouble>,
        new_errands: Receiver<Errand>,
        moment: Moment,
    ) -> Self {
        let mut link = Self {
            to,
            trouble: None,
            clock_ahead: 0,
            line: Line::GivenUp,
            redial: RedialPolicy::new(ssh::is_openssh()),
            new_errands,
            unanswered: VecDeque::new(),
        };
        match call {
            Ok(Call { connection, welcome, .. }) => link.come_up(connection, welcome, moment),
            Err(trouble) => {
                link.trouble = Some(trouble.message(&link.to));
                link.go_down(trouble.dial_failure(), moment.now);
            }
        }
        link
    }

    fn go_down(&mut self, failure: DialFailure, now: Micros) {
        let rest = |wait| Line::Resting {
            until: now + wait,
            may_hurry: failure != DialFailure::Unexplained,
        };
        self.line = self.redial.wait_after(failure).map_or(Line::GivenUp, rest);
    }

    fn come_up(&mut self, mut connection: Connection, welcome: Welcome, moment: Moment) {
        self.clock_ahead = welcome.unix_time.saturating_sub(moment.unix_time);
        for errand in &self.unanswered {
            errand.ask(&mut connection, self.clock_ahead, moment.now);
        }
        self.trouble = None;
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
    pub fn scores_under_way(&self) -> impl Iterator<Item = &Errand> {
        self.unanswered.iter().filter(|errand| matches!(errand.query, Query::Enter { .. }))
    }

    pub fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        if let Line::Up { connection, .. } | Line::Dialling { connection, .. } = &self.line {
            connection.watch(poll_set);
        }
    }

    pub fn next_deadline(&self, depends_on_others: bool) -> Option<Micros> {
        match &self.line {
            Line::Up { connection, .. } => connection.link.next_deadline(depends_on_others),
            Line::Dialling { until, .. } | Line::Resting { until, .. } => Some(*until),
            Line::GivenUp => None,
        }
    }

    pub fn receive(
        &mut self,
        ready: &ReadySet,
        client: &mut Client,
        worker: &Worker,
        moment: Moment,
    ) {
        let Err(trouble) = self.try_receive(ready, client, worker, moment) else { return };
        client.lose_link();
        if let Line::Up { since, .. } = self.line {
            // The login had worked, so whatever ssh said as the link ended, it was not refused.
            let failure = if trouble == Trouble::NoAnswer {
                DialFailure::Silence
            } else {
                DialFailure::Harmless
            };
            self.redial.link_lasted(moment.now - since);
            return self.go_down(failure, moment.now);
        }
        let was_refused = trouble == Trouble::LoginRefused
            || self.redial.master_use == SshMasterUse::OnlyThroughMaster;
        self.go_down(trouble.dial_failure(), moment.now);
        let (host, has_given_up) = (&self.to.host, matches!(self.line, Line::GivenUp));
        let text = match trouble {
            _ if was_refused => format!("{host} asks for a login; start the game again to give it"),
            _ if has_given_up => {
                format!("{}, and then start the game again", trouble.message(&self.to))
            }
            _ => trouble.message(&self.to),
        };
        let is_new = self.trouble.replace(text.clone()).is_none_or(|last| last != text);
        // While the link is only down, the word in the corner of the screen is enough.
        let is_only_down = was_refused || trouble.may_pass() || trouble == Trouble::UnknownHost;
        if has_given_up || (is_new && !is_only_down) {
            worker.run(|| Some(News::Warning(text)));
        }
    }

    fn try_receive(
        &mut self,
        ready: &ReadySet,
        client: &mut Client,
        worker: &Worker,
        moment: Moment,
    ) -> Result<(), Trouble> {
        let now = moment.now;
        let all_heard = match &mut self.line {
            Line::Dialling { until, .. } if now >= *until => return Err(Trouble::NoAnswer),
            Line::Up { connection, .. } | Line::Dialling { connection, .. } => {
                connection.receive(ready, now).map_err(|breakdown| connection.end(breakdown))?
            }
            Line::Resting { until, .. } if now >= *until => {
                let connection =
                    Connection::dial(&self.to, DialKind::Redial(self.redial.master_use), now)?;
                self.line = Line::Dialling { connection, until: now + self.redial.time_to_dial() };
                return Ok(());
            }
            Line::Resting { .. } | Line::GivenUp => return Ok(()),
        };
        for heard in all_heard {
            match heard {
                Incoming::Hub(reply) => client.hear(reply, now),
                Incoming::Response(response) => self.conclude(response, worker),
                Incoming::Welcome(welcome) => {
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
                Line::Up { connection, .. } => errand.ask(connection, self.clock_ahead, now),
                Line::Resting { until, may_hurry: true } => *until = now,
                Line::Resting { .. } | Line::Dialling { .. } | Line::GivenUp => {}
            }
            self.unanswered.push_back(errand);
        }
        if let Line::Up { connection, .. } = &mut self.line {
            requests().for_each(|request| connection.link.send(&request));
        }
        if let Line::Up { connection, .. } | Line::Dialling { connection, .. } = &mut self.line {
            connection.send();
        }
    }
}
