//! Where a room runs: inside this program, or in a process of its own on the host.

use crate::app::context::Context;
use crate::engine::Micros;
use crate::net::local_room::LocalRoom;
use crate::net::peer_message::{FromCaller, RoomPlan};
use crate::net::room_client::{LogNaming, RoomClient};
use crate::net::room_state::Token;
use crate::net::room_visit::{Destination, RoomVisit};
use crate::play::clock::{GameClock, PauseReason};
use crate::sys::clock;

/// The name of a player who is alone with bots. A watcher's screen replaces it with their login.
pub(crate) const LONE_PLAYER: &str = "you";
pub(crate) const TWO_PLAYERS: &[&str] = &["left", "right"];

pub(crate) enum Venue {
    /// The whole room runs on `clock`, so pausing that pauses the referee and the bots too.
    Local {
        room: Box<LocalRoom>,
        clock: GameClock,
    },
    Host(Box<RoomVisit>),
}

fn log_naming(now: Micros) -> LogNaming {
    LogNaming {
        secret: clock::random(),
        unix_time_at_zero: clock::unix_time() - now.as_seconds() as i64,
    }
}

impl Venue {
    pub(crate) fn local(plan: RoomPlan, names: &'static [&'static str], now: Micros) -> Self {
        let mut room = Box::new(LocalRoom::new(plan, names, log_naming(now), clock::random()));
        room.exchange(now);
        Self::Local { room, clock: GameClock::running(now, now) }
    }

    pub(crate) fn on_host(destination: Destination, now: Micros) -> Self {
        Self::Host(Box::new(RoomVisit::new(destination, Token(clock::random()), log_naming(now))))
    }

    /// Returns a client for each person at this keyboard.
    pub(crate) fn clients(&self) -> &[RoomClient] {
        match self {
            Self::Local { room, .. } => &room.clients,
            Self::Host(visit) => std::slice::from_ref(&visit.client),
        }
    }

    pub(crate) fn clients_mut(&mut self) -> &mut [RoomClient] {
        match self {
            Self::Local { room, .. } => &mut room.clients,
            Self::Host(visit) => std::slice::from_mut(&mut visit.client),
        }
    }

    /// Returns the client of the person whose records are kept.
    pub(crate) fn client(&self) -> &RoomClient {
        &self.clients()[0]
    }

    pub(crate) fn visit(&self) -> Option<&RoomVisit> {
        if let Self::Host(visit) = self { Some(visit) } else { None }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.visit().is_none_or(RoomVisit::is_connected)
    }

    pub(crate) fn tell(&mut self, message: FromCaller) {
        self.clients_mut()[0].outbox.push(message);
    }

    pub(crate) fn set_ready(&mut self, is_ready: bool) {
        match self {
            Self::Local { room, .. } => {
                room.clients.iter_mut().for_each(|it| it.outbox.push(FromCaller::Ready(is_ready)))
            }
            Self::Host(visit) => visit.set_ready(is_ready),
        }
    }

    pub(crate) fn paused_by(&self) -> Option<PauseReason> {
        if let Self::Local { clock, .. } = self { clock.paused_by() } else { None }
    }

    /// Returns the room's time, as of the last call to [`receive`](Self::receive) at `now`.
    pub(crate) fn time(&self, now: Micros) -> Micros {
        if let Self::Local { clock, .. } = self { clock.game_time } else { now }
    }

    /// Catches up with the time, and takes in what the room has sent.
    pub(crate) fn receive(&mut self, cx: &mut Context) {
        match self {
            Self::Local { room, clock } => room.exchange(clock.advance(cx.now)),
            Self::Host(visit) => visit.advance(&mut cx.network.client, cx.now),
        }
    }

    /// Sends a room on the host what the player has done. A local room takes that as it receives.
    pub(crate) fn send(&mut self, cx: &mut Context) {
        if let Self::Host(visit) = self {
            visit.send(&mut cx.network.client);
        }
    }

    /// Returns when to wake for the room itself, or for something that is `due` by the room's time.
    pub(crate) fn wake_at(&self, due: Option<Micros>, now: Micros) -> Option<Micros> {
        match self {
            Self::Local { room, clock } => clock.wake_at([due, room.room.next_deadline()]),
            Self::Host(visit) => Micros::earliest([due, visit.next_deadline(now)]),
        }
    }
}
