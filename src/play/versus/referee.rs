//! The referee of one match, as a state machine. It is the only judge of pauses and results.
//!
//! ```text
//!                       a living seat is missing
//!   Countdown --> Running ----------------------> Paused --> Countdown, once all are back
//!       ^            |  the round is decided
//!       |            v
//!       +-------- RoundOver, or Over after the last round
//! ```
//!
//! A seat uses up its allowance only while another person is there waiting. If everyone is missing
//! for as long, the match is void, because the fault is then probably the host's.

use super::attacks::AttackState;
use super::attendance::{Attendance, Attention, Report, SILENCE_LIMIT, WAIT_ALLOWANCE};
use super::player::{Forfeit, MatchId, Player, SeatIndex};
use super::result::{MatchResult, Placing};
use super::round::Round;
use super::settings::MatchSettings;
use super::state::{AwaitedSeat, MAX_ROUNDS, MatchPhase, MatchState};
use crate::engine::{Game, Micros, RandomStream};
use crate::play::board_stream::Records;
use crate::play::log::{GameId, Header};
use crate::play::session::Session;

pub const COUNTDOWN: Micros = Micros::millis(2100);
const TIME_BETWEEN_ROUNDS: Micros = Micros::seconds(2);
const CHECK_INTERVAL: Micros = Micros::millis(250);
/// A seat counts as missing if its clock is this far behind, or if it leaves garbage untaken for
/// this long. A seat therefore gains nothing by answering pings and doing nothing else.
const MAX_LAG: Micros = Micros::seconds(4);
/// A seat's clock may be this far ahead of the time since the round began, because clocks drift.
const MAX_LEAD: Micros = Micros::seconds(2);
/// Boards that nobody plays all end alike, so this many draws in a row end a match.
const MAX_DRAWS_IN_A_ROW: usize = 3;

struct MatchSeat {
    attendance: Attendance,
    /// When the seat last had no garbage on its way, or last took some.
    took_garbage_at: Micros,
    /// The seat's statistics, rows sent and best score, over all the rounds that have ended.
    totals: Placing,
    opponents_beaten: usize,
    /// How many seats had forfeited before this one did.
    forfeit_order: Option<usize>,
}

pub struct Referee {
    state: MatchState,
    round: Round,
    seats: Vec<MatchSeat>,
    seeds: RandomStream,
    announced_at: Micros,
    advanced_at: Micros,
    round_began_at: Micros,
    /// The time on the round's clock, as of `advanced_at`.
    clock: Micros,
    /// How much longer the match waits while no person at all is there.
    empty_allowance: Micros,
}

impl Referee {
    /// `seeds` decides the pieces of each round.
    pub fn new(
        id: MatchId,
        settings: MatchSettings,
        players: Vec<Player>,
        mut seeds: RandomStream,
        now: Micros,
    ) -> Self {
        let seat = |player: &Player| MatchSeat {
            attendance: Attendance::new(now),
            took_garbage_at: now,
            totals: Placing {
                name: player.name.clone(),
                never_came: player.bot.is_none(),
                ..Placing::default()
            },
            opponents_beaten: 0,
            forfeit_order: None,
        };
        let seats = players.iter().map(seat).collect();
        let state = MatchState {
            id,
            settings,
            players,
            round: 0,
            round_winners: Vec::new(),
            phase: MatchPhase::Countdown { from: Micros::ZERO },
            announcement: 1,
            awaited: Vec::new(),
        };
        Self {
            round: new_round(&state, &mut seeds),
            state,
            seats,
            seeds,
            announced_at: now,
            advanced_at: now,
            round_began_at: now,
            clock: Micros::ZERO,
            empty_allowance: WAIT_ALLOWANCE,
        }
    }

    pub fn state(&self) -> &MatchState {
        &self.state
    }

    pub fn boards(&self) -> &[Session] {
        &self.round.boards
    }

    pub fn attacks(&self, seat: SeatIndex) -> AttackState {
        self.round.seats[seat.index()].attacks
    }

    /// Whether the round only awaits word that its last survivor has outlasted the others.
    pub(crate) fn awaits_survivor(&self) -> bool {
        self.state.phase == MatchPhase::Running
            && !self.state.settings.is_race()
            && self.round.living().count() == 1
    }

    /// Returns the seats that are still in the match, but that nobody is playing just now.
    pub(crate) fn missing_seats(&self) -> impl Iterator<Item = SeatIndex> {
        self.people().filter(|&seat| !self.state.is_over() && self.is_missing(seat))
    }

    /// Takes a seat's next records. `round` is the id in the header of the board that they are for.
    pub fn receive_records(
        &mut self,
        seat: SeatIndex,
        round: GameId,
        records: &Records,
        now: Micros,
    ) {
        if round != self.state.round_id() || !self.is_in_round() || !self.round.is_alive(seat) {
            return;
        }
        let received = self.round.engine(seat).rows_received();
        if self.round.receive(seat, records, now - self.round_began_at + MAX_LEAD).is_err() {
            self.forfeit(seat, Forfeit::InvalidMove, now);
        } else if self.round.engine(seat).rows_received() > received {
            self.seats[seat.index()].took_garbage_at = now;
        }
    }

    /// Takes a seat's answer to a ping. A late answer is ignored, because a link that lags so much
    /// cannot be played on.
    pub fn receive_pong(&mut self, seat: SeatIndex, pinged_at: Micros, now: Micros) {
        if now - pinged_at < SILENCE_LIMIT {
            self.seats[seat.index()].attendance.heard_at = Some(now);
        }
    }

    pub fn receive_report(&mut self, seat: SeatIndex, report: Report) {
        let seat = &mut self.seats[seat.index()];
        (seat.attendance.report, seat.totals.never_came) = (report, false);
    }

    /// Notes that a seat's connection has closed, or that another has taken its place.
    pub fn lose_connection(&mut self, seat: SeatIndex, now: Micros) {
        let attendance = &mut self.seats[seat.index()].attendance;
        attendance.heard_at = None;
        attendance.report = Report { announcement: 0, attention: Attention::Away };
        self.advance(now);
    }

    pub fn forfeit(&mut self, seat: SeatIndex, why: Forfeit, now: Micros) {
        if self.state.is_over() || self.state.players[seat.index()].forfeit.is_some() {
            return;
        }
        let earlier = self.state.players.iter().filter(|it| it.forfeit.is_some()).count();
        self.state.players[seat.index()].forfeit = Some(why);
        self.seats[seat.index()].forfeit_order = Some(earlier);
        self.seats[seat.index()].attendance.end_wait();
        if self.is_in_round() {
            self.round.forfeit(seat);
        }
        if self.has_too_few_seats() {
            if self.is_in_round() { self.finish_round(now) } else { self.finish_match(now) }
        }
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        let of_phase = match self.state.phase {
            MatchPhase::Over(_) | MatchPhase::Void => return None,
            MatchPhase::Countdown { .. } => Some(self.announced_at + COUNTDOWN),
            MatchPhase::Running => {
                self.round.next_bot_move().map(|(_, at)| self.advanced_at + (at - self.clock))
            }
            MatchPhase::Paused | MatchPhase::RoundOver => None,
        };
        Micros::earliest([of_phase, Some(self.advanced_at.next_multiple(CHECK_INTERVAL))])
    }

    pub fn advance(&mut self, now: Micros) {
        let elapsed = now - std::mem::replace(&mut self.advanced_at, now);
        match self.state.phase {
            MatchPhase::Countdown { from } if now >= self.announced_at + COUNTDOWN => {
                self.state.phase = MatchPhase::Running;
                self.clock = from;
                self.run(now - (self.announced_at + COUNTDOWN), now);
            }
            MatchPhase::Countdown { .. } => self.check_round(now),
            MatchPhase::Running => self.run(elapsed, now),
            MatchPhase::Paused if self.round.is_decided(self.clock) => self.finish_round(now),
            MatchPhase::RoundOver if now < self.announced_at + TIME_BETWEEN_ROUNDS => {}
            // Time during which the referee itself was stopped is not charged to anyone.
            MatchPhase::Paused | MatchPhase::RoundOver => {
                self.wait(elapsed.min(CHECK_INTERVAL * 2), now)
            }
            MatchPhase::Over(_) | MatchPhase::Void => {}
        }
        let awaited = |(seat, it): (SeatIndex, &MatchSeat)| {
            let seconds_left = it.attendance.allowance.0.div_ceil(Micros::seconds(1).0) as u8;
            (it.attendance.is_awaited() && !self.state.is_over())
                .then_some(AwaitedSeat { seat, seconds_left })
        };
        self.state.awaited = SeatIndex::each(&self.seats).filter_map(awaited).collect();
    }

    fn is_in_round(&self) -> bool {
        matches!(
            self.state.phase,
            MatchPhase::Countdown { .. } | MatchPhase::Running | MatchPhase::Paused
        )
    }

    /// Returns the seats of the people who have not forfeited.
    fn people(&self) -> impl Iterator<Item = SeatIndex> + Clone {
        let is_in = |player: &Player| player.bot.is_none() && player.forfeit.is_none();
        SeatIndex::each(&self.state.players).filter(move |(_, it)| is_in(it)).map(|(seat, _)| seat)
    }

    /// Whether the match cannot go on without this person. A round does not wait for those who are
    /// out of it, but the next round does.
    fn is_needed(&self, seat: SeatIndex) -> bool {
        !self.is_in_round() || self.round.is_alive(seat)
    }

    fn is_missing(&self, seat: SeatIndex) -> bool {
        let attendance = &self.seats[seat.index()].attendance;
        attendance.is_missing(self.state.announcement, self.announced_at, self.advanced_at)
    }

    fn is_lagging(&self, seat: SeatIndex, now: Micros) -> bool {
        self.clock > self.round.engine(seat).now() + MAX_LAG
            || now > self.seats[seat.index()].took_garbage_at + MAX_LAG
    }

    /// Whether a person has confirmed the last announcement, and is ready for the next countdown.
    fn is_ready(&self, seat: SeatIndex) -> bool {
        self.seats[seat.index()].attendance.report.announcement == self.state.announcement
            && !self.is_missing(seat)
            && !(self.is_in_round() && self.round.rows_on_their_way(seat) > 0)
    }

    fn announce(&mut self, phase: MatchPhase, now: Micros) {
        (self.state.phase, self.announced_at) = (phase, now);
        self.state.announcement += 1;
    }

    fn run(&mut self, elapsed: Micros, now: Micros) {
        // If the referee was stopped for longer, the seats stopped too, and the bots must not gain.
        self.clock += elapsed.min(SILENCE_LIMIT);
        self.round.run_bots(self.clock);
        self.check_round(now);
    }

    fn note_seats_without_garbage(&mut self, now: Micros) {
        for (index, seat) in self.seats.iter_mut().enumerate() {
            if self.round.rows_on_their_way(SeatIndex(index as u8)) == 0 {
                seat.took_garbage_at = now;
            }
        }
    }

    fn check_round(&mut self, now: Micros) {
        if self.round.is_decided(self.clock) {
            return self.finish_round(now);
        }
        self.note_seats_without_garbage(now);
        let is_holding_up = |&seat: &SeatIndex| {
            self.is_needed(seat) && (self.is_missing(seat) || self.is_lagging(seat, now))
        };
        let missing: Vec<SeatIndex> = self.people().filter(is_holding_up).collect();
        if !missing.is_empty() {
            missing.iter().for_each(|seat| self.seats[seat.index()].attendance.begin_wait());
            self.announce(MatchPhase::Paused, now);
        }
    }

    /// Waits for the seats that are missing, and starts a countdown once there are none.
    fn wait(&mut self, elapsed: Micros, now: Micros) {
        self.note_seats_without_garbage(now);
        let people: Vec<SeatIndex> = self.people().collect();
        let is_waiting = |&seat: &SeatIndex| {
            !self.seats[seat.index()].attendance.is_awaited() && !self.is_missing(seat)
        };
        let is_anyone_waiting = people.iter().any(is_waiting);
        for &seat in &people {
            let is_overdue = self.is_missing(seat)
                || (self.is_in_round()
                    && now >= self.seats[seat.index()].took_garbage_at + SILENCE_LIMIT);
            let is_done = !self.is_needed(seat) || self.is_ready(seat);
            let attendance = &mut self.seats[seat.index()].attendance;
            attendance.charge(if is_anyone_waiting { elapsed } else { Micros::ZERO });
            if attendance.is_awaited() && attendance.allowance == Micros::ZERO && is_anyone_waiting
            {
                self.forfeit(seat, Forfeit::TimedOut, now);
            } else if is_done {
                attendance.end_wait();
            } else if is_overdue {
                attendance.begin_wait();
            }
        }
        if !is_anyone_waiting {
            self.empty_allowance = self.empty_allowance - elapsed;
        }
        if self.state.is_over() {
            return;
        }
        if self.people().all(|seat| !self.is_needed(seat) || self.is_ready(seat)) {
            self.start_countdown(now);
        } else if self.empty_allowance == Micros::ZERO {
            self.announce(MatchPhase::Void, now);
        }
    }

    fn start_countdown(&mut self, now: Micros) {
        if !self.is_in_round() {
            self.state.round += 1;
            self.round = new_round(&self.state, &mut self.seeds);
            (self.clock, self.round_began_at) = (Micros::ZERO, now);
        }
        // The clock goes back to the board that stopped first, so that nobody loses any time. The
        // other boards start when the clock reaches them.
        let living = self.people().filter(|&seat| self.round.is_alive(seat));
        self.clock = living.map(|seat| self.round.engine(seat).now()).fold(self.clock, Micros::min);
        self.seats.iter_mut().for_each(|seat| seat.took_garbage_at = now);
        self.announce(MatchPhase::Countdown { from: self.clock }, now);
    }

    fn has_too_few_seats(&self) -> bool {
        self.people().count() == 0
            || self.state.players.iter().filter(|it| it.forfeit.is_none()).count() < 2
    }

    fn finish_round(&mut self, now: Micros) {
        let beaten = self.round.opponents_beaten();
        let winner = self.round.finish();
        self.state.round_winners.push(winner);
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let (board, totals) = (&self.round.boards[index], &mut seat.totals);
            totals.statistics = totals.statistics + board.statistics();
            // The ladder leaves out a seat with no presses. The statistics miss held keys and the
            // last piece, so a seat could otherwise play and still risk nothing.
            let has_steered = board.log().records().any(|record| record.entry.steers());
            totals.statistics.presses = totals.statistics.presses.max(has_steered.into());
            totals.rows_sent += self.round.seats[index].rows_sent;
            totals.best_score = totals.best_score.max(board.engine().scoreboard().score);
            seat.opponents_beaten += beaten[index];
        }
        let rounds_won = winner.map_or(0, |seat| self.state.rounds_won(seat));
        if rounds_won >= self.state.settings.rounds_to_win
            || self.state.round_winners.ends_with(&[None; MAX_DRAWS_IN_A_ROW])
            || self.state.round_winners.len() >= MAX_ROUNDS
            || self.has_too_few_seats()
        {
            self.finish_match(now);
        } else {
            self.announce(MatchPhase::RoundOver, now);
        }
    }

    /// Ranks the seats by rounds won, and then by opponents beaten in all rounds. Those who
    /// forfeited come last, and the first to do so comes last of all.
    fn finish_match(&mut self, now: Micros) {
        let merit = |(seat, it): (SeatIndex, &MatchSeat)| {
            (
                it.forfeit_order.unwrap_or(usize::MAX),
                self.state.rounds_won(seat),
                it.opponents_beaten,
            )
        };
        let seats = SeatIndex::each(&self.seats);
        let placing = |(seat, it): (SeatIndex, &MatchSeat)| Placing {
            place: 1 + seats.clone().filter(|&other| merit(other) > merit((seat, it))).count()
                as u8,
            rounds_won: self.state.rounds_won(seat),
            forfeit: self.state.players[seat.index()].forfeit,
            ..it.totals.clone()
        };
        let placings = seats.clone().map(placing).collect();
        let result = MatchResult { placings, round_winners: self.state.round_winners.clone() };
        drop(seats);
        self.state.awaited.clear();
        self.announce(MatchPhase::Over(result), now);
    }
}

fn new_round(state: &MatchState, seeds: &mut RandomStream) -> Round {
    let setup = state.settings.setup(seeds.bits());
    let header = Header { id: state.round_id(), started: 0, setup, opponent: None };
    Round::new(&header, &state.players, state.settings.is_race())
}
