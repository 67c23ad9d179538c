//! The process of one room. The first player starts it, and it ends when the last has gone.

use super::ladder_writer::LadderWriter;
use super::socket_hub::SocketHub;
use crate::engine::Micros;
use crate::net::hub::HubKind;
use crate::net::room_endpoint::{OPENER, RoomEndpoint};
use crate::net::room_state::RoomIdentity;
use crate::store::high_scores::ScoreFiles;
use crate::sys::hub_files::HubFile;
use crate::sys::poll::PollSet;
use crate::sys::signals::Signals;
use crate::sys::{clock, room_process, users};
use std::io;

struct RoomServer {
    signals: Signals,
    socket_hub: SocketHub,
    endpoint: RoomEndpoint,
    ladder: LadderWriter,
}

/// Runs the room that this process was started for, until it is empty.
pub fn run(scores: ScoreFiles) -> io::Result<()> {
    let Some(opener) = room_process::detach()? else { return Ok(()) };
    let signals = Signals::install()?;
    let mut socket_hub = SocketHub::open(HubKind::Room, signals.waker.clone(), None)?;
    opener.set_nonblocking(true)?;
    socket_hub.hub.accept(opener, users::own_login(), clock::now());
    let identity =
        RoomIdentity { opened_at: clock::unix_micros(), address: socket_hub.folder.address };
    let endpoint = RoomEndpoint::new(identity, clock::random());
    let ladder = LadderWriter::new(scores, signals.waker.clone());
    let mut server = RoomServer { signals, socket_hub, endpoint, ladder };
    while server.sleep() && server.work(clock::now()) {}
    Ok(())
}

impl RoomServer {
    /// Waits for something to do. Returns false after a signal that asks the process to end.
    fn sleep(&mut self) -> bool {
        let (now, mut poll_set) = (clock::now(), PollSet::default());
        poll_set.for_reading(&self.signals);
        self.socket_hub.watch(&mut poll_set, now);
        let deadline =
            Micros::earliest([self.socket_hub.next_deadline(now), self.endpoint.next_deadline()]);
        let ready = poll_set.wait(deadline.map(|at| at - now)).unwrap_or_default();
        let is_signalled = ready.has(&self.signals) && self.signals.take().fatal().is_some();
        self.socket_hub.receive(&ready, clock::now());
        !is_signalled
    }

    /// Handles what has arrived and what is due. Returns whether the room stays open.
    fn work(&mut self, now: Micros) -> bool {
        self.socket_hub.hub.replies.drain(..).for_each(|reply| self.endpoint.receive(reply, now));
        if let Some(results) = self.endpoint.advance(now) {
            // Without the file, only a seat that misses the announcement is worse off.
            drop(self.socket_hub.folder.publish(HubFile::Results, &results));
        }
        // The results file comes first, so that a crash cannot leave a void match on the ladder.
        self.endpoint.room.iter_mut().for_each(|room| self.ladder.follow(room, now));
        self.endpoint
            .take_requests()
            .into_iter()
            .for_each(|it| _ = self.socket_hub.request(it, now));
        self.socket_hub.send(now);
        let room = self.endpoint.room.as_ref();
        self.ladder.is_busy()
            || room.map_or_else(|| self.socket_hub.hub.has_peer(OPENER), |it| !it.is_empty())
    }
}
