//! One person's end of a room: what they know of it, and their own board while they have a seat.
//! It works the same whether the room is in this process, on this machine or on a remote host.

use super::peer_message::{Admission, FromCaller, RoundAttacks, ToCaller};
use super::room_state::Member;
use super::view::View;
use crate::engine::{Events, Game, Micros};
use crate::play::log::{GameId, Header};
use crate::play::session::Session;
use crate::play::versus::{
    Announcement, AttackState, Attention, EndedMatch, MatchPhase, MatchState, Report,
    SILENCE_LIMIT, Seat, SeatIndex, Ticket,
};

/// A step in a match that must be saved in the player's files.
pub enum MatchEvent {
    Began(Ticket),
    RoundEnded(Box<FinishedRound>),
    Ended(EndedMatch),
}

/// The boards of a round, as the referee has them.
#[derive(Clone)]
pub struct FinishedRound {
    /// The round's number, counted from 0.
    pub number: u8,
    pub ours: Session,
    /// The other boards, in the order of the opponents in the header of `ours`.
    pub others: Vec<Option<Session>>,
}

/// What is needed to give the player's logs their ids and dates. A referee belongs to another user,
/// so it must not choose the names of this player's files.
#[derive(Clone, Copy)]
pub struct LogNaming {
    /// A random number, from which the ids of the logs are made.
    pub secret: u64,
    /// The time, in seconds since 1970, at which the event loop's clock read zero.
    pub unix_time_at_zero: i64,
}

/// The last match in which this person had a seat.
struct OwnMatch {
    ticket: Ticket,
    /// The last round that was reported in a `MatchEvent`.
    reported_round: Option<u8>,
    has_ended: bool,
}

pub struct RoomClient {
    pub view: View,
    pub admission: Option<Admission>,
    pub seat: Option<Seat>,
    pub outbox: Vec<FromCaller>,
    pub events: Vec<MatchEvent>,
    /// What has happened to the player's board other than through their own keys.
    pub(crate) board_events: Events,
    /// Whether the player cannot see their board.
    pub is_away: bool,
    naming: LogNaming,
    own_match: Option<OwnMatch>,
    attacks: Option<RoundAttacks>,
    /// How often the person has said that they are ready, less the seats that they have taken. A
    /// room therefore cannot fill their history with matches that they never asked for.
    seats_asked_for: u32,
    /// When the room last sent anything. It is None while there is no connection.
    heard_at: Option<Micros>,
    /// The last announcement that the seat has acted on.
    followed: Option<Announcement>,
    reported: Option<Report>,
}

impl RoomClient {
    pub fn new(naming: LogNaming) -> Self {
        Self {
            view: View::default(),
            admission: None,
            seat: None,
            outbox: Vec::new(),
            events: Vec::new(),
            board_events: Events::empty(),
            is_away: false,
            naming,
            own_match: None,
            attacks: None,
            seats_asked_for: 0,
            heard_at: None,
            followed: None,
            reported: None,
        }
    }

    /// Takes over a seat that an earlier run of the game had.
    pub fn resume(&mut self, ticket: Ticket) {
        self.own_match = Some(OwnMatch { ticket, reported_round: None, has_ended: false });
    }

    pub fn member(&self) -> Option<&Member> {
        self.view.room.as_ref()?.member(self.admission?.member)
    }

    pub fn is_opener(&self) -> bool {
        self.member().is_some()
            && self.view.room.as_ref().and_then(|it| it.opener()) == self.member()
    }

    /// Returns the match in which this person has or had a seat, until its end is known.
    pub fn unfinished_match(&self) -> Option<&Ticket> {
        self.own_match.as_ref().filter(|it| !it.has_ended).map(|it| &it.ticket)
    }

    /// Returns this person's seat in the match that the view shows.
    pub fn own_seat(&self) -> Option<SeatIndex> {
        let (ticket, state) = (&self.own_match.as_ref()?.ticket, self.view.state.as_ref()?);
        Some(ticket.seat)
            .filter(|seat| ticket.match_id == state.id && seat.index() < state.players.len())
    }

    /// Whether leaving now would forfeit a match.
    pub fn is_competing(&self) -> bool {
        let has_forfeited =
            |(seat, state): (SeatIndex, &MatchState)| state.players[seat.index()].forfeit.is_some();
        self.unfinished_match().is_some()
            && self.view.end.is_none()
            && !self.own_seat().zip(self.view.state.as_ref()).is_some_and(has_forfeited)
    }

    /// Whether someone who is leaving should still wait for the room, either for the final copy of
    /// their board or for word that they have forfeited.
    pub fn has_unfinished_board(&self) -> bool {
        self.seat.is_some() || self.is_competing()
    }

    /// Returns what the referee last said about attacks on this person's board.
    pub fn attacks(&self) -> AttackState {
        let round = self.view.state.as_ref().map(MatchState::round_id);
        self.attacks.filter(|it| Some(it.round) == round).map(|it| it.attacks).unwrap_or_default()
    }

    /// Returns a seat's board. The person's own is ahead of the referee's copy while they play it.
    pub fn board(&self, seat: SeatIndex) -> Option<&Session> {
        let own = self.seat.as_ref().filter(|_| Some(seat) == self.own_seat());
        own.map(|it| &it.session).or_else(|| self.view.board(seat))
    }

    /// Whether the room has gone quiet in the middle of this person's match.
    pub fn is_cut_off(&self, now: Micros) -> bool {
        self.is_competing() && self.heard_at.is_none_or(|at| now >= at + SILENCE_LIMIT)
    }

    /// Stops the board's clock until the referee starts a new countdown for everyone.
    pub fn stop(&mut self) {
        self.seat.iter_mut().for_each(Seat::stop);
    }

    pub fn disconnect(&mut self) {
        (self.heard_at, self.reported) = (None, None);
        self.seat.iter_mut().for_each(Seat::disconnect);
        self.view.forget_boards();
        self.outbox.clear();
    }

    pub fn receive(&mut self, batch: Vec<ToCaller>, now: Micros) {
        self.stop_if_unattended(now);
        self.heard_at = Some(now);
        let mut pings = Vec::new();
        for message in batch {
            match message {
                ToCaller::Admitted(admission) => self.admission = Some(admission),
                ToCaller::Attacks(attacks) => self.attacks = Some(attacks),
                other => pings.extend(self.view.receive(other, now)),
            }
        }
        self.follow_match(now);
        self.outbox.extend(pings.into_iter().map(FromCaller::Pong));
    }

    /// Call this before running the board, so that it does not run on while nobody can play it.
    pub fn stop_if_unattended(&mut self, now: Micros) {
        if self.is_away || self.is_cut_off(now) {
            self.stop();
        }
    }

    /// Returns when the room's silence would stop the board, if it is still in the future.
    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        Some(self.heard_at? + SILENCE_LIMIT).filter(|&at| at > now && self.is_competing())
    }

    /// Ends the person's match with a result that was read from the room's results file.
    pub fn learn_end(&mut self, ended: EndedMatch) {
        let is_ours = |it: &&mut OwnMatch| it.ticket.match_id == ended.id && !it.has_ended;
        if let Some(own) = self.own_match.as_mut().filter(is_ours) {
            (own.has_ended, self.seat) = (true, None);
            self.events.push(MatchEvent::Ended(ended));
        }
    }

    fn follow_match(&mut self, now: Micros) {
        self.take_new_seat();
        let Some((seat, state)) = self.own_seat().zip(self.view.state.as_ref()) else { return };
        let is_board_final =
            state.is_round_decided() || state.players[seat.index()].forfeit.is_some();
        let ended = state.ended();
        if is_board_final {
            self.report_round(seat, now);
        } else if ended.is_none() {
            self.follow_round(seat, now);
        }
        ended.into_iter().for_each(|ended| self.learn_end(ended));
    }

    fn take_new_seat(&mut self) {
        let Some((admission, state)) = self.admission.zip(self.view.state.as_ref()) else { return };
        let is_new =
            self.own_match.as_ref().is_none_or(|it| it.has_ended && it.ticket.match_id != state.id);
        if let Some(seat) =
            state.seat_of(admission.member).filter(|_| is_new && self.seats_asked_for > 0)
        {
            (self.seats_asked_for, self.reported) = (self.seats_asked_for - 1, None);
            let first_log = GameId(self.naming.secret ^ state.id.0);
            let ticket = Ticket { match_id: state.id, seat, first_log };
            self.events.push(MatchEvent::Began(ticket));
            self.resume(ticket);
        }
    }

    fn follow_round(&mut self, own: SeatIndex, now: Micros) {
        let Some(state) = &self.view.state else { return };
        self.seat.take_if(|seat| seat.round != state.round_id());
        let Some(copy) = self.view.board(own) else { return };
        if self.seat.is_none() {
            self.seat = self.own_copy_of(copy, own, now).map(|it| Seat::new(state.round_id(), it));
        }
        let attacks = self.attacks();
        let Some(seat) = &mut self.seat else { return };
        seat.connect(copy);
        if self.followed.replace(state.last_announcement()) != Some(state.last_announcement()) {
            match state.phase {
                MatchPhase::Countdown { from } if !self.is_away => {
                    seat.start(from, self.view.announced_at)
                }
                _ => seat.stop(),
            }
        }
        self.board_events |= seat.take_garbage(attacks);
    }

    /// Returns the referee's copy of the person's board, under the header of their own log.
    fn own_copy_of(&self, copy: &Session, own: SeatIndex, now: Micros) -> Option<Session> {
        let (state, ticket) = (self.view.state.as_ref()?, self.own_match.as_ref()?.ticket);
        let others = SeatIndex::each(&state.players).filter(|&(seat, _)| seat != own);
        let names: Vec<&str> = others.map(|(_, player)| player.name.as_str()).collect();
        let begun = self.seat.as_ref().filter(|seat| seat.round == state.round_id());
        let new_header = || Header {
            id: ticket.log_id(state.round),
            started: self.naming.unix_time_at_zero
                + (now - copy.engine().now()).as_seconds() as i64,
            setup: copy.header().setup.clone(),
            opponent: Some(names.join(Header::NAME_SEPARATOR)),
        };
        Some(copy.with_header(begun.map_or_else(new_header, |it| it.session.header().clone())))
    }

    /// Replaces the person's own board with the referee's copy, once that is complete.
    fn report_round(&mut self, own: SeatIndex, now: Micros) -> Option<()> {
        self.stop();
        let state = self.view.state.as_ref()?;
        let copy = self.view.board(own).filter(|it| it.engine().outcome().is_some())?;
        let reported = &mut self.own_match.as_mut()?.reported_round;
        let is_new = *reported < Some(state.round);
        *reported = Some(state.round).max(*reported);
        // A seat that forfeited in an earlier round has a board in this one, but did not play it.
        let has_played = state.players[own.index()].forfeit.is_none()
            || copy.record_count() > 1
            || self.seat.as_ref().is_some_and(|seat| seat.round == state.round_id());
        if is_new && has_played {
            let others = SeatIndex::each(&state.players).filter(|&(seat, _)| seat != own);
            let others = others.map(|(seat, _)| self.view.board(seat).cloned()).collect();
            let round = FinishedRound {
                number: state.round,
                ours: self.own_copy_of(copy, own, now)?,
                others,
            };
            self.events.push(MatchEvent::RoundEnded(Box::new(round)));
            self.board_events |= Events::ENDED;
        }
        self.seat = None;
        Some(())
    }

    /// Returns the messages to send now. Call this after the board has been run.
    pub fn take_messages(&mut self) -> Vec<FromCaller> {
        let report = self.report().filter(|&report| self.reported != Some(report));
        let must_report_time = report.is_some() || !self.outbox.is_empty();
        let mut messages = Vec::new();
        if let Some(seat) = &mut self.seat {
            let round = seat.round;
            let records = std::iter::from_fn(|| seat.take_records(must_report_time));
            messages.extend(records.map(|records| FromCaller::Board { round, records }));
        }
        self.reported = report.or(self.reported);
        messages.extend(report.map(FromCaller::Report));
        self.seats_asked_for +=
            self.outbox.iter().filter(|&it| *it == FromCaller::Ready(true)).count() as u32;
        messages.append(&mut self.outbox);
        messages
    }

    /// Returns what the seat has to say about itself. It says nothing until its board has arrived,
    /// because it cannot act on an announcement before then.
    fn report(&self) -> Option<Report> {
        let state = self.view.state.as_ref().filter(|_| self.is_competing())?;
        self.view.board(self.own_seat()?)?;
        let should_be_running =
            matches!(state.phase, MatchPhase::Countdown { .. } | MatchPhase::Running);
        let is_stopped = |it: &Seat| !it.is_started() && it.session.engine().outcome().is_none();
        let attention = match &self.seat {
            _ if self.is_away => Attention::Away,
            Some(seat) if should_be_running && is_stopped(seat) => Attention::Stopped,
            _ => Attention::Present,
        };
        Some(Report { announcement: state.announcement, attention })
    }
}
