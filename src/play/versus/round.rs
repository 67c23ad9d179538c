//! One round as the referee sees it: every board, the attacks between them, and who has won.

use super::attacks::AttackState;
use super::player::{Player, SeatIndex};
use super::state::MAX_ROUND_LENGTH;
use crate::bot::BotPlayer;
use crate::engine::{Game, GameEngine, Input, Micros};
use crate::play::board_stream::{Records, read_record};
use crate::play::log::{Header, LogEntry, LogError};
use crate::play::session::Session;
use std::cmp::Reverse;

/// Once every person is out, the bots play on for this long before their boards are compared.
const BOTS_PLAY_ON_FOR: Micros = Micros::seconds(20);
const NOT_ALLOWED: LogError = LogError::Impossible("the referee has not allowed a record");

pub(super) struct Round {
    pub(super) boards: Vec<Session>,
    pub(super) seats: Vec<RoundSeat>,
    is_race: bool,
}

#[derive(Default)]
pub(super) struct RoundSeat {
    pub(super) attacks: AttackState,
    /// The rows of this seat's attacks that were passed on to an opponent.
    pub(super) rows_sent: u32,
    bot: Option<BotPlayer>,
    has_forfeited: bool,
}

/// How well a seat has done in a round. A greater value is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Forfeited,
    Score(u64),
    ToppedOutAt(Micros),
    AliveWithStack(Reverse<i32>),
}

impl Round {
    pub(super) fn new(header: &Header, players: &[Player], is_race: bool) -> Self {
        let mut bots = 0..;
        let seat = |player: &Player| RoundSeat {
            bot: player.bot.map(|it| it.numbered_bot_player(bots.next().unwrap_or_default())),
            ..RoundSeat::default()
        };
        let (boards, seats) =
            (vec![Session::new(header.clone()); players.len()], players.iter().map(seat).collect());
        let mut round = Self { boards, seats, is_race };
        let forfeited = SeatIndex::each(players).filter(|(_, it)| it.forfeit.is_some());
        forfeited.for_each(|(seat, _)| round.forfeit(seat));
        round.replace_lost_targets();
        round
    }

    pub(super) fn engine(&self, seat: SeatIndex) -> &GameEngine {
        self.boards[seat.index()].engine()
    }

    pub(super) fn is_alive(&self, seat: SeatIndex) -> bool {
        self.engine(seat).outcome().is_none()
    }

    fn all_seats(&self) -> impl Iterator<Item = SeatIndex> + Clone + use<> {
        (0..self.boards.len() as u8).map(SeatIndex)
    }

    pub(super) fn living(&self) -> impl Iterator<Item = SeatIndex> + Clone {
        self.all_seats().filter(|&seat| self.is_alive(seat))
    }

    /// Checks and plays a person's records. No honest clock can be past `latest`.
    pub(super) fn receive(
        &mut self,
        seat: SeatIndex,
        records: &Records,
        latest: Micros,
    ) -> Result<(), LogError> {
        let mut bytes = &records.bytes[..];
        while !bytes.is_empty() && self.is_alive(seat) {
            let record = read_record(&mut bytes, &self.boards[seat.index()])?;
            if record.at > latest || !self.allows(seat, record.entry) {
                return Err(NOT_ALLOWED);
            }
            self.boards[seat.index()].append(record)?;
            self.pass_on_attack(seat);
        }
        let board = &mut self.boards[seat.index()];
        match records.sender_time(board) {
            Some(time) if time > latest => Err(NOT_ALLOWED),
            Some(time) => board.wait_until(time),
            None => Ok(()),
        }
    }

    /// Only the referee ends a board early, and a seat takes only the garbage that it is owed.
    fn allows(&self, seat: SeatIndex, entry: LogEntry) -> bool {
        match entry {
            LogEntry::Input(Input::Garbage(rows)) => {
                u32::from(rows) <= self.rows_on_their_way(seat)
            }
            LogEntry::Input(Input::Win | Input::GiveUp) | LogEntry::Hint => false,
            _ => true,
        }
    }

    pub(super) fn rows_on_their_way(&self, seat: SeatIndex) -> u32 {
        self.seats[seat.index()].attacks.rows_on_their_way(self.engine(seat))
    }

    fn pass_on_attack(&mut self, from: SeatIndex) {
        self.replace_lost_targets();
        let attacker = &mut self.seats[from.index()];
        let rows = attacker.attacks.count_new_rows(self.boards[from.index()].engine());
        let Some(to) = attacker.attacks.target.filter(|_| rows > 0) else { return };
        attacker.rows_sent += rows;
        self.seats[from.index()].attacks.target = self.next_target(from, to);
        let attacked = &mut self.seats[to.index()].attacks;
        (attacked.rows_owed, attacked.last_attacker) = (attacked.rows_owed + rows, Some(from));
    }

    /// Each seat attacks its living opponents in turn, in the order of the seats.
    fn next_target(&self, attacker: SeatIndex, after: SeatIndex) -> Option<SeatIndex> {
        let in_turn = self.all_seats().cycle().skip(after.index() + 1).take(self.boards.len());
        in_turn.filter(|_| !self.is_race).find(|&seat| seat != attacker && self.is_alive(seat))
    }

    fn replace_lost_targets(&mut self) {
        for seat in self.all_seats() {
            let target = self.seats[seat.index()].attacks.target;
            if target.is_none_or(|target| !self.is_alive(target)) {
                self.seats[seat.index()].attacks.target =
                    self.next_target(seat, target.unwrap_or(seat));
            }
        }
    }

    /// Returns the bot that moves next, and the time of that move on the round's clock.
    pub(super) fn next_bot_move(&self) -> Option<(SeatIndex, Micros)> {
        let next_move = |(seat, it): (SeatIndex, &RoundSeat)| {
            Some((seat, it.bot.as_ref()?.next_change(&self.boards[seat.index()])?))
        };
        SeatIndex::each(&self.seats).filter_map(next_move).min_by_key(|&(_, at)| at)
    }

    /// Makes the bots' moves up to `clock`, or until the round is decided.
    pub(super) fn run_bots(&mut self, clock: Micros) {
        self.give_bots_their_garbage();
        while let Some((seat, at)) = self.next_bot_move().filter(|&(_, at)| at <= clock)
            && !self.is_decided(at)
        {
            let (board, bot) = (&mut self.boards[seat.index()], &mut self.seats[seat.index()].bot);
            bot.iter_mut().for_each(|bot| _ = bot.step(board));
            self.pass_on_attack(seat);
            self.give_bots_their_garbage();
        }
    }

    fn give_bots_their_garbage(&mut self) {
        for (board, seat) in self.boards.iter_mut().zip(&self.seats) {
            while let Some(garbage) =
                seat.bot.as_ref().and(seat.attacks.next_garbage(board.engine()))
            {
                board.tick(Micros::ZERO, Some(garbage));
            }
        }
    }

    pub(super) fn forfeit(&mut self, seat: SeatIndex) {
        self.seats[seat.index()].has_forfeited = true;
        self.boards[seat.index()].tick(Micros::ZERO, Some(Input::GiveUp));
        self.replace_lost_targets();
    }

    fn standing(&self, seat: SeatIndex) -> Standing {
        let engine = self.engine(seat);
        match engine.outcome() {
            _ if self.seats[seat.index()].has_forfeited => Standing::Forfeited,
            _ if self.is_race => Standing::Score(engine.scoreboard().score),
            Some(_) => Standing::ToppedOutAt(engine.now()),
            None => Standing::AliveWithStack(Reverse(engine.well().stack_height())),
        }
    }

    /// Whether a living seat will stay ahead of every seat that is out, whatever it does next.
    fn has_passed_those_out(&self, seat: SeatIndex) -> bool {
        // The seat's clock may be behind the others, so it could yet top out earlier than they did.
        let worst_case = match self.standing(seat) {
            Standing::AliveWithStack(_) => Standing::ToppedOutAt(self.engine(seat).now()),
            standing => standing,
        };
        self.all_seats().all(|other| self.is_alive(other) || self.standing(other) < worst_case)
    }

    pub(super) fn is_decided(&self, clock: Micros) -> bool {
        let is_bot = |seat: SeatIndex| self.seats[seat.index()].bot.is_some();
        let is_long_out =
            |seat| !self.is_alive(seat) && clock >= self.engine(seat).now() + BOTS_PLAY_ON_FOR;
        let count = self.living().count();
        let is_contest_over =
            count == 1 || self.all_seats().all(|seat| is_bot(seat) || is_long_out(seat));
        count == 0
            || clock >= MAX_ROUND_LENGTH
            || (is_contest_over && self.living().any(|seat| self.has_passed_those_out(seat)))
    }

    /// Returns how many opponents each seat has beaten.
    pub(super) fn opponents_beaten(&self) -> Vec<usize> {
        let beaten_by =
            |seat| self.all_seats().filter(|&it| self.standing(it) < self.standing(seat)).count();
        self.all_seats().map(beaten_by).collect()
    }

    /// Ends every board, so that each log says how the round went. Returns the winner, if any.
    pub(super) fn finish(&mut self) -> Option<SeatIndex> {
        let beaten = self.opponents_beaten();
        let winner = self.all_seats().find(|seat| beaten[seat.index()] == beaten.len() - 1);
        for seat in self.all_seats() {
            let ending = if Some(seat) == winner { Input::Win } else { Input::GiveUp };
            self.boards[seat.index()].tick(Micros::ZERO, Some(ending));
        }
        winner
    }
}
