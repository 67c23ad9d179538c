//! What an opponent or a watcher knows about a game or a room, built from what a `Feed` sends.

use super::peer_message::{EndReason, Ping, ToCaller};
use super::room_state::RoomState;
use crate::engine::Micros;
use crate::play::board_stream::BoardReceiver;
use crate::play::clock::Countdown;
use crate::play::session::Session;
use crate::play::versus::{COUNTDOWN, MAX_SEATS, MatchPhase, MatchState, SeatIndex};

#[derive(Default)]
pub struct View {
    pub room: Option<RoomState>,
    pub state: Option<MatchState>,
    /// When the match's last announcement arrived.
    pub(crate) announced_at: Micros,
    pub(crate) is_paused: bool,
    /// Whether the player is being asked to allow this watcher.
    pub is_asking: bool,
    pub end: Option<EndReason>,
    boards: Vec<BoardReceiver>,
}

impl View {
    /// Takes in one message. If it is a ping, this returns it, and the caller must send it back.
    pub fn receive(&mut self, message: ToCaller, now: Micros) -> Option<Ping> {
        self.is_asking = message == ToCaller::Asking;
        match message {
            _ if self.end.is_some() => {}
            ToCaller::Ping(ping) => return Some(ping),
            ToCaller::Asking | ToCaller::Admitted(_) | ToCaller::Attacks(_) => {}
            ToCaller::Paused(is_paused) => self.is_paused = is_paused,
            ToCaller::End(reason) => self.end = Some(reason),
            ToCaller::Room(room) if room.is_valid() => self.room = Some(room),
            ToCaller::Match(state) if state.as_ref().is_none_or(MatchState::is_valid) => {
                let announcement = MatchState::last_announcement;
                if state.as_ref().map(announcement) != self.state.as_ref().map(announcement) {
                    self.announced_at = now;
                }
                self.state = state;
            }
            ToCaller::Board { seat, update } if seat.index() < MAX_SEATS => {
                self.boards.resize_with(self.boards.len().max(seat.index() + 1), Default::default);
                self.end =
                    self.boards[seat.index()].receive(update).err().and(Some(EndReason::Malformed));
            }
            ToCaller::Room(_) | ToCaller::Match(_) | ToCaller::Board { .. } => {
                self.end = Some(EndReason::Malformed)
            }
        }
        None
    }

    /// Forgets the boards, because a new connection sends each of them from its start.
    pub(super) fn forget_boards(&mut self) {
        self.boards.clear();
    }

    /// Returns a seat's board in the current round, or the board of a solo game for the first seat.
    pub fn board(&self, seat: SeatIndex) -> Option<&Session> {
        let is_current = |board: &&Session| {
            let header = board.header();
            self.state.as_ref().is_none_or(|state| {
                header.id == state.round_id()
                    && header.setup == state.settings.setup(header.setup.seed)
            })
        };
        self.boards.get(seat.index())?.session().filter(is_current)
    }

    /// Returns the countdown that someone with no board of their own sees.
    pub(crate) fn countdown(&self, now: Micros) -> Option<Countdown> {
        let countdown = Countdown::new(self.announced_at, self.announced_at + COUNTDOWN);
        let is_counting = matches!(self.state.as_ref()?.phase, MatchPhase::Countdown { .. });
        Some(countdown).filter(|it| is_counting && !it.is_over(now))
    }
}
