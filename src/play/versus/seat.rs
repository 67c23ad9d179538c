//! A person's own board in one round. It runs on its own clock, and never waits for the referee.

use super::attacks::AttackState;
use super::referee::COUNTDOWN;
use crate::engine::{Events, Game, Micros};
use crate::play::board_stream::{BoardSender, Records};
use crate::play::clock::Countdown;
use crate::play::log::GameId;
use crate::play::session::Session;

const MAX_BYTES_PER_MESSAGE: usize = 512;
/// The others are told about gravity's steps no more often than this.
const GRAVITY_REPORT_INTERVAL: Micros = Micros::millis(30);

#[derive(Clone, Copy)]
struct RunningClock {
    countdown: Countdown,
    /// The board's time when the countdown ends.
    starts_from: Micros,
}

pub struct Seat {
    /// The id in the header of the referee's boards for this round. The player's own log has
    /// another.
    pub(crate) round: GameId,
    pub session: Session,
    /// This sends the board to the referee. It is None until the referee's copy has arrived, which
    /// shows how many records the referee has already.
    sender: Option<BoardSender>,
    clock: Option<RunningClock>,
    /// When the board was next going to change by itself, as of the last message to the referee.
    reported_change: Option<Micros>,
    reported_at: Micros,
}

impl Seat {
    pub(crate) fn new(round: GameId, session: Session) -> Self {
        let (reported_change, reported_at) = (session.next_change(), Micros::ZERO);
        Self { round, session, sender: None, clock: None, reported_change, reported_at }
    }

    /// Starts to send the records that the referee lacks. `copy` is the referee's copy of the board.
    pub(crate) fn connect(&mut self, copy: &Session) {
        self.sender.get_or_insert_with(|| BoardSender::after(copy.record_count(), &self.session));
    }

    pub(crate) fn disconnect(&mut self) {
        (self.sender, self.clock) = (None, None);
    }

    /// Starts the countdown that was announced at `announced_at`, with the round's clock at `from`.
    /// A board that is ahead of that time counts down for longer, so that all clocks agree again.
    pub(crate) fn start(&mut self, from: Micros, announced_at: Micros) {
        let starts_from = self.session.engine().now().max(from);
        let countdown =
            Countdown::new(announced_at, announced_at + COUNTDOWN + (starts_from - from));
        self.clock = Some(RunningClock { countdown, starts_from });
    }

    pub(crate) fn stop(&mut self) {
        self.clock = None;
    }

    pub fn is_started(&self) -> bool {
        self.clock.is_some()
    }

    pub fn countdown(&self, now: Micros) -> Option<Countdown> {
        self.clock.map(|it| it.countdown).filter(|it| !it.is_over(now))
    }

    /// Returns the time that the board should have reached, unless it is stopped or counting down.
    pub fn time(&self, now: Micros) -> Option<Micros> {
        let RunningClock { countdown, starts_from } = self.clock?;
        countdown.is_over(now).then(|| starts_from + (now - countdown.ends_at()))
    }

    /// Returns the event loop's time at which the board's clock will read `time`, unless it is
    /// stopped.
    pub fn moment_of(&self, time: Micros) -> Option<Micros> {
        self.clock.map(|it| it.countdown.ends_at() + (time - it.starts_from))
    }

    pub(crate) fn take_garbage(&mut self, attacks: AttackState) -> Events {
        let garbage = attacks.next_garbage(self.session.engine());
        garbage.map_or(Events::empty(), |it| self.session.tick(Micros::ZERO, Some(it)))
    }

    /// Returns the records to send now, if the others would see a change. With `must_report_time`,
    /// the board's time is sent in any case.
    pub(crate) fn take_records(&mut self, must_report_time: bool) -> Option<Records> {
        let (sender, time) = (self.sender.as_mut()?, self.session.engine().now());
        let has_moved = self.session.next_change() != self.reported_change
            && time >= self.reported_at + GRAVITY_REPORT_INTERVAL;
        let is_due = sender.has_unsent_records(&self.session)
            || ((has_moved || must_report_time) && sender.is_behind(&self.session));
        is_due.then(|| {
            (self.reported_change, self.reported_at) = (self.session.next_change(), time);
            sender.next_records(&self.session, MAX_BYTES_PER_MESSAGE)
        })
    }
}
