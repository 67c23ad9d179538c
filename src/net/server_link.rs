//! The host's end of a connection from `--host`: the greeting, uploads, and the limits on the
//! client.

use super::client_link::Response;
use super::frame::{self, Malformed, PART_BYTES};
use super::protocol::{GREETING, Query, Reply, Request, VERSION, Welcome};
use super::rate_limit::RateLimit;
use crate::engine::Micros;
use crate::play::log::MAX_BYTES;

const COST_PER_MESSAGE: Micros = Micros(100);
/// This is charged for a request that makes the hub use files or make a connection.
const COST_PER_FILE_REQUEST: Micros = Micros::millis(50);
const COST_PER_ROOM: Micros = Micros::millis(500);
/// While more than this many bytes wait to be sent to the client, its requests are not read.
const MAX_UNSENT_BYTES: usize = 128 << 10;
const QUIET_BEFORE_PING: Micros = Micros::seconds(10);
/// The server wakes to check on a client that has been quiet this long. A live client that is
/// waiting for other players sends pings more often than this.
const QUIET_BEFORE_WAKING: Micros = Micros::seconds(13);
const CLIENT_TIMEOUT: Micros = Micros::seconds(10);

/// A request from the client: either one for the hub, or a query with the log that was uploaded for
/// it.
#[derive(Debug, PartialEq, Eq)]
pub enum ClientRequest {
    ForHub(Request),
    Answer { query: Query, upload: Vec<u8> },
}

pub struct ServerLink {
    pub outbox: Vec<u8>,
    pub(crate) rate_limit: RateLimit,
    inbox: Vec<u8>,
    upload: Vec<u8>,
    is_greeted: bool,
    /// Whether requests may be left in the inbox, because the client was over its rate limit or not
    /// reading.
    has_unread_requests: bool,
    heard_at: Micros,
    /// When to wake and ping a client that has gone quiet. It is set once after each burst of
    /// activity.
    ping_at: Option<Micros>,
    /// The client counts as gone if it has sent nothing by this time.
    gone_at: Option<Micros>,
}

impl ServerLink {
    pub fn new(welcome: Welcome, now: Micros) -> Self {
        let mut outbox = [GREETING, &[VERSION]].concat();
        frame::write(&Reply::Welcome(welcome), &mut outbox);
        Self {
            outbox,
            rate_limit: RateLimit::default(),
            inbox: Vec::new(),
            upload: Vec::new(),
            is_greeted: false,
            has_unread_requests: false,
            heard_at: now,
            ping_at: None,
            gone_at: Some(now + CLIENT_TIMEOUT),
        }
    }

    pub(crate) fn is_backed_up(&self) -> bool {
        self.outbox.len() > MAX_UNSENT_BYTES
    }

    pub fn wants_bytes(&self, now: Micros) -> bool {
        self.is_listening(now) && !self.has_unread_requests
    }

    fn is_listening(&self, now: Micros) -> bool {
        !self.is_backed_up() && self.rate_limit.allows(now)
    }

    /// Returns when the server must next wake. `is_listed` tells whether other players can see this
    /// client, since only then is a quiet client pinged.
    pub fn next_deadline(&self, is_listed: bool, now: Micros) -> Option<Micros> {
        let resumes = (self.has_unread_requests && self.is_listening(now)).then_some(now);
        Micros::earliest([
            self.gone_at,
            self.ping_at.filter(|_| is_listed),
            self.rate_limit.next_deadline(now),
            resumes,
        ])
    }

    pub fn is_gone(&self, now: Micros) -> bool {
        self.gone_at.is_some_and(|at| now >= at)
    }

    pub fn bytes_arrived(&mut self, bytes: &[u8], now: Micros) {
        self.rate_limit.charge(RateLimit::COST_PER_BYTE * bytes.len() as u64, now);
        self.inbox.extend(bytes);
        (self.heard_at, self.gone_at) = (now, None);
    }

    /// Returns the next complete request, unless the client is over its rate limit or is not
    /// reading replies.
    pub fn receive(&mut self, now: Micros) -> Result<Option<ClientRequest>, Malformed> {
        if !self.is_greeted {
            let Some(greeting) = self.inbox.get(..=GREETING.len()) else { return Ok(None) };
            if *greeting != [GREETING, &[VERSION]].concat() {
                return Err(Malformed);
            }
            self.inbox.drain(..=GREETING.len());
            self.is_greeted = true;
        }
        while self.is_listening(now)
            && let Some(request) = frame::read(&mut self.inbox)?
        {
            self.rate_limit.charge(cost_of(&request), now);
            if request != Request::Pong {
                self.ping_at = Some(now + QUIET_BEFORE_WAKING);
            }
            match request {
                Request::Part(_) if self.upload.len() as u64 > MAX_BYTES => return Err(Malformed),
                Request::Part(part) => {
                    self.upload.extend(part);
                    self.send(&Reply::Pong);
                }
                Request::Ping => self.send(&Reply::Pong),
                Request::Pong => {}
                Request::Ask(query) => {
                    let upload = std::mem::take(&mut self.upload);
                    return Ok(Some(ClientRequest::Answer { query, upload }));
                }
                other => return Ok(Some(ClientRequest::ForHub(other))),
            }
        }
        self.has_unread_requests = !self.is_listening(now);
        Ok(None)
    }

    pub fn send(&mut self, reply: &Reply) {
        frame::write(reply, &mut self.outbox);
    }

    pub fn respond(&mut self, Response { body, status }: Response) {
        body.chunks(PART_BYTES).for_each(|part| self.send(&Reply::Part(part.into())));
        self.send(&Reply::Done(status));
    }

    /// Pings a client that has gone quiet, so that other players are not left waiting for one that
    /// has died.
    pub fn ping_if_quiet(&mut self, now: Micros) {
        self.ping_at.take_if(|at| now >= *at);
        if self.gone_at.is_none() && now >= self.heard_at + QUIET_BEFORE_PING {
            self.send(&Reply::Ping);
            self.gone_at = Some(now + CLIENT_TIMEOUT);
        }
    }
}

fn cost_of(request: &Request) -> Micros {
    match request {
        Request::StartRoom(_) => COST_PER_ROOM,
        Request::Publish(_)
        | Request::Subscribe(_)
        | Request::Connect { .. }
        | Request::ReadResults { .. } => COST_PER_FILE_REQUEST,
        _ => COST_PER_MESSAGE,
    }
}
