//! The link to a remote host during play. It reconnects by itself, and repeats any unanswered
//! queries.

use super::connection::Connection;
use super::error::ConnectionError;
use crate::engine::Micros;
use crate::net::client::{Client, LinkUse};
use crate::net::client_link::{Incoming, Response};
use crate::net::host::RemoteHost;
use crate::net::protocol::Query;
use crate::net::redial::{DialFailure, RedialPolicy, SshMasterUse};
use crate::play::versus::WAIT_ALLOWANCE;
use crate::records::leaderboard::remote::PendingQuery;
use crate::sys::clock;
use crate::sys::poll::{PollSet, ReadySet};
use crate::sys::ssh::{self, ConnectionAttempt};
use crate::ui::view::corner_notes::LinkState;
use crate::worker::{PlayerNotice, Worker};
use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

/// While the others may be waiting for this player's seat, attempts to reconnect come this often.
const LONGEST_WAIT_IN_MATCH: Micros = Micros::seconds(2);

pub(crate) struct HostLink {
    pub(crate) to: RemoteHost,
    /// Why the last attempt to connect failed, in words for the player.
    pub(crate) last_error: Option<String>,
    /// How many seconds the host's clock is ahead of ours.
    pub(crate) clock_ahead: i64,
    connection: Option<Connection>,
    /// When the host answered. It is None while there is no connection, or the host has yet to
    /// answer.
    up_since: Option<Micros>,
    /// When the link last went down.
    lost_at: Micros,
    /// When to dial again. With no connection and no such time, the link has given up.
    redial_at: Option<Micros>,
    policy: RedialPolicy,
    new_queries: Receiver<PendingQuery>,
    /// While the link is up, all of these have been sent, and will be answered in this order.
    unanswered: VecDeque<PendingQuery>,
    worker: Worker,
}

impl HostLink {
    /// `first` is what came of the first attempt to connect.
    pub(crate) fn new(
        to: RemoteHost,
        first: Result<Connection, ConnectionError>,
        new_queries: Receiver<PendingQuery>,
        worker: Worker,
    ) -> Self {
        let mut link = Self {
            last_error: first.as_ref().err().map(|error| error.message(&to)),
            to,
            clock_ahead: 0,
            connection: None,
            up_since: None,
            lost_at: Micros::ZERO,
            redial_at: None,
            policy: RedialPolicy::new(ssh::is_openssh()),
            new_queries,
            unanswered: VecDeque::new(),
            worker,
        };
        match first {
            Ok(connection) => {
                link.connection = Some(connection);
                link.come_up(clock::now());
            }
            Err(error) => link.plan_redial(error.dial_failure(), clock::now()),
        }
        link
    }

    pub(crate) fn state(&self) -> LinkState {
        match self {
            Self { up_since: Some(_), .. } => LinkState::Up,
            Self { connection: None, redial_at: None, .. } => LinkState::Down,
            _ => LinkState::Reconnecting,
        }
    }

    /// Returns the name that the player has on the host, while there is a connection.
    pub(crate) fn person(&self) -> Option<&str> {
        Some(&self.connection.as_ref()?.link.welcome.person)
    }

    /// Returns the scores that the host has yet to confirm.
    pub(crate) fn unconfirmed_scores(&self) -> impl Iterator<Item = &PendingQuery> {
        self.unanswered.iter().filter(|pending| matches!(pending.query, Query::Enter { .. }))
    }

    pub(crate) fn watch<'a>(&'a self, poll_set: &mut PollSet<'a>) {
        self.connection.iter().for_each(|connection| connection.watch(poll_set));
    }

    pub(crate) fn next_deadline(&self) -> Option<Micros> {
        self.redial_at.or_else(|| self.connection.as_ref()?.link.next_deadline())
    }

    pub(crate) fn receive(&mut self, ready: &ReadySet, client: &mut Client, now: Micros) {
        let Err(error) = self.try_receive(ready, client, now) else { return };
        client.lose_link();
        self.connection = None;
        let Some(since) = self.up_since.take() else { return self.dial_failed(error, now) };
        // The login had worked, so whatever ssh said as the link ended, no login was refused.
        let is_silent = error == ConnectionError::NoAnswer;
        self.policy.link_lasted(now - since);
        self.lost_at = now;
        self.plan_redial(if is_silent { DialFailure::Silence } else { DialFailure::Harmless }, now);
    }

    fn try_receive(
        &mut self,
        ready: &ReadySet,
        client: &mut Client,
        now: Micros,
    ) -> Result<(), ConnectionError> {
        if self.redial_at.take_if(|at| now >= *at).is_some() {
            let (kind, timeout) =
                (ConnectionAttempt::Redial(self.policy.master_use), self.policy.time_to_dial());
            self.connection = Some(Connection::dial(&self.to, kind, now + timeout, now)?);
        } else if let Some(connection) = &mut self.connection {
            for incoming in connection.receive(ready, now).map_err(|error| connection.end(error))? {
                match incoming {
                    Incoming::Welcome => self.come_up(now),
                    Incoming::Response(response) => self.hand_over(response),
                    Incoming::Hub(reply) => client.receive(reply, now),
                }
            }
        }
        Ok(())
    }

    fn come_up(&mut self, now: Micros) {
        let Some(connection) = &mut self.connection else { return };
        self.clock_ahead = connection.link.welcome.unix_time.saturating_sub(clock::unix_time());
        self.unanswered.iter().for_each(|it| send_query(it, connection, self.clock_ahead, now));
        (self.up_since, self.last_error) = (Some(now), None);
    }

    fn hand_over(&mut self, response: Response) {
        if let (Some(pending), Some(connection)) = (self.unanswered.pop_front(), &self.connection) {
            let (welcome, worker) = (connection.link.welcome.clone(), self.worker.clone());
            // The handler may complete a task, so this uses `ask`, which wakes the event loop
            // afterwards.
            self.worker
                .ask(move || (pending.on_response)(response, welcome).map(|it| worker.notify(it)));
        }
    }

    fn plan_redial(&mut self, failure: DialFailure, now: Micros) {
        self.redial_at = self.policy.wait_after(failure).map(|wait| now + wait);
    }

    fn dial_failed(&mut self, error: ConnectionError, now: Micros) {
        let was_refused = error == ConnectionError::LoginRefused
            || self.policy.master_use == SshMasterUse::OnlyThroughMaster;
        self.plan_redial(error.dial_failure(), now);
        let (host, has_given_up) = (&self.to.host, self.redial_at.is_none());
        let text = match error.message(&self.to) {
            _ if was_refused => format!("{host} asks for a login; start the game again to give it"),
            message if has_given_up => format!("{message}, and then start the game again"),
            message => message,
        };
        let is_new = self.last_error.replace(text.clone()).is_none_or(|last| last != text);
        // While the host is merely out of reach, the word in the corner of the screen says enough.
        let is_only_down =
            was_refused || error.may_be_temporary() || error == ConnectionError::UnknownHost;
        if has_given_up || (is_new && !is_only_down) {
            self.worker.notify(PlayerNotice::Warning(text));
        }
    }

    /// Sends new queries, and the client's requests. Both wait while the link is down.
    pub(crate) fn send(&mut self, client: &mut Client, wants_listings: bool, now: Micros) {
        let mut if_up = self.connection.as_mut().filter(|_| self.up_since.is_some());
        for pending in self.new_queries.try_iter() {
            if let Some(connection) = &mut if_up {
                send_query(&pending, connection, self.clock_ahead, now);
            } else if self.policy.may_dial_early {
                self.redial_at = self.redial_at.and(Some(now));
            }
            self.unanswered.push_back(pending);
        }
        let is_awaited =
            client.link_use() == LinkUse::Competing && now < self.lost_at + WAIT_ALLOWANCE;
        if is_awaited && self.policy.may_dial_early {
            self.redial_at = self.redial_at.map(|at| at.min(now + LONGEST_WAIT_IN_MATCH));
        }
        if let Some(connection) = if_up {
            connection.link.link_use = client.link_use();
            client.take_requests(wants_listings).for_each(|request| connection.link.send(&request));
        }
        self.connection.iter_mut().for_each(Connection::send);
    }
}

/// The time of a score is converted to the host's clock as the query is sent.
fn send_query(pending: &PendingQuery, connection: &mut Connection, clock_ahead: i64, now: Micros) {
    let mut query = pending.query.clone();
    if let Query::Enter { ended_at, .. } = &mut query {
        *ended_at = ended_at.saturating_add(clock_ahead);
    }
    connection.link.ask(query, &pending.log, now);
}
