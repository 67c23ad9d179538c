//! The `--serve` process, which runs on the host for a player who uses `--host`.
//!
//! It is that player's hub, and reads and writes the host's score file for them. It talks over
//! standard input and output, has no screen and no settings, and sleeps until a message arrives.

mod queries;

use super::socket_hub::SocketHub;
use crate::engine::Micros;
use crate::failure::Failure;
use crate::net::frame::Malformed;
use crate::net::hub::HubKind;
use crate::net::protocol::Welcome;
use crate::net::server_link::{ClientRequest, ServerLink};
use crate::store::files;
use crate::store::high_scores::ScoreFiles;
use crate::sys::clock;
use crate::sys::poll::PollSet;
use crate::sys::signals::Signals;
use crate::sys::{streams, users};
use std::fs::File;
use std::io::{self, IsTerminal};

/// A query is charged this many times its processor time, so a client can use at most a fifth of a
/// core.
const CPU_TIME_FACTOR: u64 = 5;
const COST_PER_QUERY: Micros = Micros::millis(20);

struct Server {
    input: File,
    output: File,
    signals: Signals,
    link: ServerLink,
    /// This is None if no socket could be opened. The client then sees no other players, but scores
    /// still work.
    socket_hub: Option<SocketHub>,
    scores: ScoreFiles,
    /// The name that the client has on this host.
    player: String,
}

/// Serves one client until it disconnects.
pub(crate) fn serve(mut scores: ScoreFiles) -> Result<(), Failure> {
    if io::stdin().is_terminal() {
        return Err(Failure::Usage(
            "--serve is for programs; to play on a host, use --host HOST".into(),
        ));
    }
    // A score that the shared file cannot take stays queued on the client, so the login's own file
    // is not used.
    scores.own.take_if(|_| scores.shared.is_some());

    let cannot = |error| {
        Failure::Other(format!("cannot serve: {}; try again", files::error_message(&error)))
    };
    let player = users::own_person();
    let welcome = Welcome {
        person: player.clone(),
        unix_time: clock::unix_time(),
        places: scores.places as u8,
    };
    let signals = Signals::install().map_err(cannot)?;
    let mut server = Server {
        input: streams::nonblocking(io::stdin()).map_err(cannot)?,
        output: streams::nonblocking(io::stdout()).map_err(cannot)?,

        link: ServerLink::new(welcome, clock::now()),
        socket_hub: SocketHub::open(HubKind::Game, signals.waker.clone(), scores.shared_path())
            .ok(),
        signals,
        scores,
        player,
    };
    server.run().map_err(|Malformed| {
        Failure::Other(
            "the client is of another version, or no game; use --host from this version".into(),
        )
    })
}

impl Server {
    fn run(&mut self) -> Result<(), Malformed> {
        while self.send() && self.sleep() {
            while let Some(job) = self.link.receive(clock::now())? {
                self.work(job)?;
            }
        }
        Ok(())
    }

    fn work(&mut self, job: ClientRequest) -> Result<(), Malformed> {
        match (job, &mut self.socket_hub) {
            (ClientRequest::ForHub(request), Some(socket_hub)) => {
                socket_hub.request(request, clock::now())?
            }
            (ClientRequest::ForHub(request), None) => {
                request.reply_without_hub().iter().for_each(|reply| self.link.send(reply))
            }
            (ClientRequest::Answer { query, upload }, _) => {
                let started_at = clock::now();
                self.link.respond(queries::answer(query, upload, &self.scores, &self.player));
                let cost = COST_PER_QUERY + (clock::now() - started_at) * CPU_TIME_FACTOR;
                self.link.rate_limit.charge(cost, started_at);
            }
        }
        Ok(())
    }

    /// Writes what is waiting for the peers and the client. Returns whether the client is still
    /// connected.
    fn send(&mut self) -> bool {
        if let Some(socket_hub) = &mut self.socket_hub {
            socket_hub.send(clock::now());
            socket_hub.hub.replies.drain(..).for_each(|reply| self.link.send(&reply));
        }
        streams::send(&self.output, &mut self.link.outbox).is_ok()
    }

    /// Waits for input and reads it. Returns whether the client is still connected.
    fn sleep(&mut self) -> bool {
        let (now, mut poll_set) = (clock::now(), PollSet::default());
        poll_set.for_reading(&self.signals);
        if self.link.wants_bytes(now) {
            poll_set.for_reading(&self.input);
        }
        if !self.link.outbox.is_empty() {
            poll_set.for_writing(&self.output);
        }
        // While the client is not reading, its peers are not read either. They disconnect once
        // their buffers fill.
        let socket_hub = self.socket_hub.as_ref().filter(|_| !self.link.is_backed_up());
        socket_hub.inspect(|it| it.watch(&mut poll_set, now));
        let is_listed = self.socket_hub.as_ref().is_some_and(|it| it.is_listed());
        let deadlines = [
            self.link.next_deadline(is_listed, now),
            socket_hub.and_then(|it| it.next_deadline(now)),
        ];
        let ready =
            poll_set.wait(Micros::earliest(deadlines).map(|at| at - now)).unwrap_or_default();

        let now = clock::now();
        let is_signalled = ready.has(&self.signals) && self.signals.take().fatal().is_some();
        let is_closed = ready.has(&self.input)
            && streams::receive(&self.input, |bytes| self.link.bytes_arrived(bytes, now)).is_err();
        if let Some(socket_hub) = &mut self.socket_hub {
            socket_hub.receive(&ready, now);
            if socket_hub.is_listed() || !socket_hub.hub.peers.is_empty() {
                self.link.ping_if_quiet(now);
            }
        }

        !is_closed && !is_signalled && !self.link.is_gone(now)
    }
}
