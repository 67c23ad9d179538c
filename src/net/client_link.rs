//! The player's end of one connection to `--serve`. It handles the greeting, collects the answers
//! to queries, and notices a frozen link. All that the host sends is limited, so it cannot exhaust
//! memory.

use super::client::LinkUse;
use super::frame::{self, PART_BYTES};
use super::protocol::{GREETING, Query, Reply, Request, VERSION, Welcome};
use crate::engine::Micros;
use crate::play::log::MAX_BYTES;
use crate::play::score_report::ScoreStatus;
use serde::de::DeserializeOwned;

/// The host's login shell may print up to this many bytes before the game's greeting.
const MAX_BYTES_BEFORE_GREETING: usize = 256 << 10;
const HOST_TIMEOUT: Micros = Micros::seconds(8);
const QUIET_BEFORE_PING: Micros = Micros::seconds(10);
/// A referee pings its seats all the time, and the others wait only half a minute for one.
const QUIET_BEFORE_PING_IN_MATCH: Micros = Micros::seconds(5);
/// A waiting room should wake nothing, but routers forget a connection after a few idle minutes.
const QUIET_BEFORE_WAKING_IN_ROOM: Micros = Micros::seconds(120);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    OtherVersion(u8),
    Malformed,
    /// The host has not answered in time.
    Timeout,
    /// ssh has closed its end of the connection.
    Closed,
}

/// The host's answer to a query.
#[derive(Debug, PartialEq, Eq)]
pub struct Response {
    pub body: Vec<u8>,
    pub status: ScoreStatus,
}

impl Response {
    /// Returns the body of the answer, or the reason that the host gave for refusing or failing.
    pub fn into_body(self) -> Result<Vec<u8>, String> {
        match self.status {
            ScoreStatus::Refused(why) | ScoreStatus::Failed(why) => Err(why),
            _ => Ok(self.body),
        }
    }

    /// Decodes the body of the answer, or returns the reason that there is none.
    pub fn decode<T: DeserializeOwned>(self) -> Result<T, String> {
        frame::decode(&self.into_body()?).or(Err("its answer is garbled".into()))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Incoming {
    Welcome,
    Response(Response),
    /// A message from the hub about other players, which goes to the `Client`.
    Hub(Reply),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Handshake {
    Greeting,
    Welcome,
    Done,
}

pub struct ClientLink {
    pub outbox: Vec<u8>,
    /// What the host said when it answered. It is empty until [`is_up`](Self::is_up) is true.
    pub(crate) welcome: Welcome,
    /// The link fails if the host has not sent its welcome by this time.
    pub welcome_due_at: Option<Micros>,
    pub link_use: LinkUse,
    inbox: Vec<u8>,
    handshake: Handshake,
    body: Vec<u8>,
    unanswered: usize,
    is_ping_unanswered: bool,
    /// The host's silence is timed from here: its last bytes or, if that is later, the start of a
    /// wait for an answer.
    waiting_since: Micros,
}

impl ClientLink {
    pub fn new(now: Micros) -> Self {
        Self {
            outbox: [GREETING, &[VERSION]].concat(),
            welcome: Welcome::default(),
            welcome_due_at: None,
            link_use: LinkUse::None,
            inbox: Vec::new(),
            handshake: Handshake::Greeting,
            body: Vec::new(),
            unanswered: 0,
            is_ping_unanswered: false,
            waiting_since: now,
        }
    }

    pub(crate) fn is_up(&self) -> bool {
        self.handshake == Handshake::Done
    }

    pub fn send(&mut self, request: &Request) {
        frame::write(request, &mut self.outbox);
    }

    pub fn ask(&mut self, query: Query, log: &[u8], now: Micros) {
        self.start_waiting(now);
        log.chunks(PART_BYTES).for_each(|part| self.send(&Request::Part(part.into())));
        self.send(&Request::Ask(query));
        self.unanswered += 1;
    }

    fn is_waiting(&self) -> bool {
        self.unanswered > 0 || self.is_ping_unanswered
    }

    fn start_waiting(&mut self, now: Micros) {
        if !self.is_waiting() {
            self.waiting_since = now;
        }
    }

    pub fn bytes_arrived(&mut self, bytes: &[u8], now: Micros) {
        self.inbox.extend(bytes);
        (self.waiting_since, self.is_ping_unanswered) = (now, false);
    }

    /// Returns the next complete message from the host, if there is one.
    pub fn receive(&mut self) -> Result<Option<Incoming>, LinkError> {
        if self.handshake == Handshake::Greeting {
            let mut starts = self.inbox.windows(GREETING.len() + 1);
            let Some(end) =
                starts.position(|it| it.starts_with(GREETING)).map(|at| at + GREETING.len())
            else {
                let is_malformed = self.inbox.len() > MAX_BYTES_BEFORE_GREETING;
                return if is_malformed { Err(LinkError::Malformed) } else { Ok(None) };
            };
            match self.inbox.drain(..=end).next_back() {
                Some(VERSION) => self.handshake = Handshake::Welcome,
                other => return Err(LinkError::OtherVersion(other.unwrap_or(0))),
            }
        }
        while let Some(reply) = frame::read(&mut self.inbox).or(Err(LinkError::Malformed))? {
            match (self.handshake, reply) {
                (Handshake::Welcome, Reply::Welcome(welcome)) => {
                    (self.handshake, self.welcome) = (Handshake::Done, welcome);
                    return Ok(Some(Incoming::Welcome));
                }
                (Handshake::Done, Reply::Pong) => {}
                (Handshake::Done, Reply::Ping) => self.send(&Request::Pong),
                (Handshake::Done, Reply::Part(part))
                    if self.unanswered > 0 && self.body.len() as u64 <= MAX_BYTES =>
                {
                    self.body.extend(part)
                }
                (Handshake::Done, Reply::Done(status)) if self.unanswered > 0 => {
                    self.unanswered -= 1;
                    let body = std::mem::take(&mut self.body);
                    return Ok(Some(Incoming::Response(Response { body, status })));
                }
                (_, Reply::Welcome(_) | Reply::Part(_) | Reply::Done(_)) => {
                    return Err(LinkError::Malformed);
                }
                (Handshake::Done, reply) => return Ok(Some(Incoming::Hub(reply))),
                _ => return Err(LinkError::Malformed),
            }
        }
        Ok(None)
    }

    /// Fails if the host is overdue, and pings it if it has been quiet. Call this whenever the
    /// event loop wakes.
    pub fn check(&mut self, now: Micros) -> Result<(), LinkError> {
        let quiet = if self.link_use == LinkUse::Competing {
            QUIET_BEFORE_PING_IN_MATCH
        } else {
            QUIET_BEFORE_PING
        };
        if self.answer_due_at().is_some_and(|deadline| now >= deadline)
            || self.outbox.len() as u64 > 2 * MAX_BYTES
        {
            return Err(LinkError::Timeout);
        } else if self.is_up() && !self.is_waiting() && now >= self.waiting_since + quiet {
            self.start_waiting(now);
            self.send(&Request::Ping);
            self.is_ping_unanswered = true;
        }
        Ok(())
    }

    fn answer_due_at(&self) -> Option<Micros> {
        if self.is_waiting() {
            Some(self.waiting_since + HOST_TIMEOUT)
        } else {
            self.welcome_due_at.filter(|_| !self.is_up())
        }
    }

    /// Returns when to call [`check`](Self::check). An idle link needs no timer, unless what is on
    /// the screen depends on it.
    pub fn next_deadline(&self) -> Option<Micros> {
        let when_idle = match self.link_use {
            LinkUse::None => None,
            LinkUse::InRoom => Some(QUIET_BEFORE_WAKING_IN_ROOM),
            LinkUse::Browsing => Some(QUIET_BEFORE_PING),
            LinkUse::Competing => Some(QUIET_BEFORE_PING_IN_MATCH),
        };
        self.answer_due_at()
            .or(when_idle.filter(|_| self.is_up()).map(|it| self.waiting_since + it))
    }
}
