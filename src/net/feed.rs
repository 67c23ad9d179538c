//! Sends a game or a match to one receiver, who may be an opponent or a watcher. A feed holds only
//! its place in each log and what it last sent, so a slow receiver delays nobody and costs no memory.

use super::frame;
use super::peer_message::{Ping, RoundAttacks, ToCaller};
use super::room_state::RoomState;
use crate::engine::{Game, Micros};
use crate::play::board_stream::BoardSender;
use crate::play::session::Session;
use crate::play::versus::{AttackState, MatchState, SeatIndex};

/// Moves are collected for this long, because a packet costs far more than the moves in it.
const MIN_BATCH_INTERVAL: Micros = Micros::millis(30);
/// The bytes that framing, ssh and TCP add to each batch.
pub(super) const BYTES_PER_PACKET: usize = 110;
/// A live game is sent at no more than 8 kB a second, whatever its players do.
const LIVE_TIME_PER_BYTE: Micros = Micros(125);
const LIVE_BYTES_PER_BATCH: usize = 1 << 10;
/// A receiver who is catching up, or who needs a round's last moves, gets larger batches, and sooner.
const CATCH_UP_INTERVAL: Micros = Micros::millis(5);
const CATCH_UP_BYTES_PER_BATCH: usize = 6 << 10;
/// After each batch, the next is delayed in proportion to its size. The last batch of catching up
/// counts as at most this many bytes, so that live moves follow it soon.
const MAX_CHARGE_FOR_CATCHING_UP: u64 = 512;
/// No more is sent while this many bytes await the answer to a ping.
const MAX_UNCONFIRMED_BYTES: u64 = 32 << 10;
/// Watchers are pinged at multiples of this time, so that all their answers come together.
const WATCHER_PING_INTERVAL: Micros = Micros::seconds(2);
const WATCHER_TIMEOUT: Micros = Micros::seconds(8);
/// People who come and go during a match are reported only this often.
const ROOM_INTERVAL_IN_MATCH: Micros = Micros::seconds(1);

/// The present state of a game or a room. A feed compares it with what it has sent to its receiver.
#[derive(Clone, Copy, Default)]
pub struct Broadcast<'a> {
    pub room: Option<&'a RoomState>,
    pub state: Option<&'a MatchState>,
    pub boards: &'a [Session],
    pub is_paused: bool,
    /// This is set if the receiver has a seat in a match that is under way.
    pub seat: Option<ReceiverSeat>,
}

#[derive(Clone, Copy)]
pub struct ReceiverSeat {
    pub index: SeatIndex,
    pub attacks: AttackState,
    /// A seat is pinged even when there is nothing else to send, at multiples of this time.
    pub ping_interval: Micros,
}

#[derive(Default)]
pub(super) struct Feed {
    room: Option<RoomState>,
    room_sent_at: Micros,
    state: Option<MatchState>,
    is_paused: bool,
    attacks: Option<RoundAttacks>,
    boards: Vec<BoardSender>,
    next_batch_at: Micros,
    bytes_sent: u64,
    bytes_confirmed: u64,
    pinged_at: Micros,
    unanswered_since: Option<Micros>,
}

impl Broadcast<'_> {
    fn is_match_under_way(&self) -> bool {
        self.state.is_some_and(|state| !state.is_over())
    }

    fn attacks(&self) -> Option<RoundAttacks> {
        Some(RoundAttacks { round: self.state?.round_id(), attacks: self.seat?.attacks })
    }
}

impl Feed {
    pub(super) fn receive_pong(&mut self, ping: Ping) {
        self.bytes_confirmed = ping.bytes_sent.clamp(self.bytes_confirmed, self.bytes_sent);
        self.unanswered_since = None;
    }

    /// Returns when to give up on a watcher who has not answered.
    pub(super) fn watcher_expires_at(&self) -> Option<Micros> {
        Some(self.unanswered_since? + WATCHER_TIMEOUT)
    }

    /// Returns when the next batch is due, if there is anything to send.
    pub(super) fn due_at(&self, all: &Broadcast) -> Option<Micros> {
        let has_news = self.state.as_ref() != all.state
            || self.is_paused != all.is_paused
            || all.attacks().is_some_and(|attacks| self.attacks != Some(attacks))
            || self.has_board_news(all);
        let news_at = if has_news { Some(Micros::ZERO) } else { self.room_due_at(all) };
        // If too many bytes are unconfirmed, a batch is still due when no ping is on its way,
        // because only the answer to a ping lets sending go on.
        let can_send = self.has_room_for_more() || self.unanswered_since.is_none();
        let due_at = [news_at.filter(|_| can_send), self.seat_ping_at(all)];
        Some(Micros::earliest(due_at)?.max(self.next_batch_at))
    }

    fn has_room_for_more(&self) -> bool {
        self.bytes_sent - self.bytes_confirmed < MAX_UNCONFIRMED_BYTES
    }

    fn seat_ping_at(&self, all: &Broadcast) -> Option<Micros> {
        Some(self.pinged_at.next_multiple(all.seat?.ping_interval))
    }

    fn room_due_at(&self, all: &Broadcast) -> Option<Micros> {
        let must_wait = all.is_match_under_way() && self.room.is_some();
        let at = if must_wait { self.room_sent_at + ROOM_INTERVAL_IN_MATCH } else { Micros::ZERO };
        (self.room.as_ref() != all.room).then_some(at)
    }

    fn has_board_news(&self, all: &Broadcast) -> bool {
        SeatIndex::each(all.boards).any(|(seat, _)| self.is_board_due(seat, all))
    }

    /// A seat is sent its own board only to learn where the referee's copy begins and how it ends.
    fn is_board_due(&self, seat: SeatIndex, all: &Broadcast) -> bool {
        let (board, Some(sender)) = (&all.boards[seat.index()], self.boards.get(seat.index()))
        else {
            return true;
        };
        let is_played_by_receiver = all.seat.is_some_and(|it| it.index == seat)
            && board.engine().outcome().is_none()
            && sender.has_caught_up(board);
        !is_played_by_receiver && sender.is_behind(board)
    }

    /// Returns the next batch, which is empty unless one is due.
    pub(super) fn next_batch(&mut self, all: &Broadcast, now: Micros) -> Vec<ToCaller> {
        let mut batch = Vec::new();
        if self.due_at(all).is_none_or(|at| now < at) {
            return batch;
        }
        self.boards.resize_with(all.boards.len(), BoardSender::default);
        let is_live = !all.state.is_some_and(MatchState::is_round_decided)
            && self.boards.iter().zip(all.boards).all(|(sender, it)| sender.has_caught_up(it));
        if self.has_room_for_more() {
            let max_bytes = if is_live { LIVE_BYTES_PER_BATCH } else { CATCH_UP_BYTES_PER_BATCH };
            self.add_news(&mut batch, all, max_bytes, now);
        }
        let bytes = (frame::encode(&batch).len() + BYTES_PER_PACKET) as u64;
        self.bytes_sent += bytes;
        let paced = |bytes: u64| MIN_BATCH_INTERVAL.max(LIVE_TIME_PER_BYTE * bytes);
        self.next_batch_at = now
            + if is_live {
                paced(bytes)
            } else if self.has_board_news(all) {
                CATCH_UP_INTERVAL
            } else {
                paced(bytes.min(MAX_CHARGE_FOR_CATCHING_UP))
            };
        batch.extend(self.ping_if_due(all, now));
        batch
    }

    fn add_news(
        &mut self,
        batch: &mut Vec<ToCaller>,
        all: &Broadcast,
        max_bytes: usize,
        now: Micros,
    ) {
        if self.room_due_at(all).is_some_and(|at| now >= at) {
            (self.room, self.room_sent_at) = (all.room.cloned(), now);
            batch.extend(self.room.clone().map(ToCaller::Room));
        }
        let share = max_bytes / all.boards.len().max(1);
        for (seat, board) in SeatIndex::each(all.boards) {
            // A receiver who has not caught up may still need the board's header, which is an
            // update of its own. A second update lets the first records go in the same batch.
            let updates = if self.boards[seat.index()].has_caught_up(board) { 1 } else { 2 };
            for _ in 0..updates {
                if self.is_board_due(seat, all) {
                    let update = self.boards[seat.index()].next_update(board, share / updates);
                    batch.push(ToCaller::Board { seat, update });
                }
            }
        }
        // The end of a round is announced after its last moves, so the receiver can save it at once.
        let must_wait =
            all.state.is_some_and(MatchState::is_round_decided) && self.has_board_news(all);
        if self.state.as_ref() != all.state && !must_wait {
            self.state = all.state.cloned();
            batch.push(ToCaller::Match(self.state.clone()));
        }
        if std::mem::replace(&mut self.is_paused, all.is_paused) != all.is_paused {
            batch.push(ToCaller::Paused(all.is_paused));
        }
        if let Some(attacks) = all.attacks().filter(|&it| self.attacks != Some(it)) {
            self.attacks = Some(attacks);
            batch.push(ToCaller::Attacks(attacks));
        }
    }

    fn ping_if_due(&mut self, all: &Broadcast, now: Micros) -> Option<ToCaller> {
        let is_half_full = self.bytes_sent - self.bytes_confirmed >= MAX_UNCONFIRMED_BYTES / 2;
        let is_due_for_watcher = self.unanswered_since.is_none()
            && (is_half_full || now >= self.pinged_at.next_multiple(WATCHER_PING_INTERVAL));
        (is_due_for_watcher || self.seat_ping_at(all).is_some_and(|at| now >= at)).then(|| {
            self.pinged_at = now;
            self.unanswered_since.get_or_insert(now);
            ToCaller::Ping(Ping { sent_at: now, bytes_sent: self.bytes_sent })
        })
    }
}
