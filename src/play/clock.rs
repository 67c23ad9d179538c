//! A game's time against real time. Solo games, matches, replays and the demo each run on one.

use crate::engine::Micros;
use std::fmt;

/// Why a clock is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseReason {
    Asked,
    FocusLost,
    LinkSilent,
    /// Pieces were falling with nobody steering them.
    Absent,
    Suspended,
    TooSmall,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Running,
    CountingDown(Countdown),
    Paused(PauseReason),
}

#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    /// The game's time when the clock was last advanced.
    pub reading: Micros,
    pub speed: Speed,
    /// The real time then.
    advanced_at: Micros,
    state: State,
}

impl GameClock {
    pub fn running(reading: Micros, now: Micros) -> Self {
        Self { reading, speed: Speed::NORMAL, advanced_at: now, state: State::Running }
    }

    /// Moves the reading on by the time that has passed, if the clock runs, and returns it.
    pub fn advance(&mut self, now: Micros) -> Micros {
        match self.state {
            State::Running => self.reading += self.speed.game_time(now - self.advanced_at),
            State::CountingDown(countdown) if countdown.is_over(now) => self.state = State::Running,
            State::CountingDown(_) | State::Paused(_) => {}
        }
        self.advanced_at = now;
        self.reading
    }

    /// Stops at the last reading, so time that the process slept through is never played.
    pub fn pause(&mut self, why: PauseReason) {
        self.state = State::Paused(self.paused_by().unwrap_or(why));
    }

    pub fn resume(&mut self, now: Micros) {
        (self.advanced_at, self.state) = (now, State::Running);
    }

    pub fn resume_after(&mut self, countdown: Countdown) {
        self.state = State::CountingDown(countdown);
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running)
    }

    pub fn paused_by(&self) -> Option<PauseReason> {
        if let State::Paused(why) = self.state { Some(why) } else { None }
    }

    pub fn countdown(&self) -> Option<Countdown> {
        if let State::CountingDown(countdown) = self.state { Some(countdown) } else { None }
    }

    /// The real time at which to advance again, given the game's times at which something is due.
    pub fn wake_at(&self, due: impl IntoIterator<Item = Option<Micros>>) -> Option<Micros> {
        match self.state {
            State::Running => {
                Some(self.advanced_at + self.speed.real_time(Micros::earliest(due)? - self.reading))
            }
            State::CountingDown(countdown) => Some(countdown.next_change(self.advanced_at)),
            State::Paused(_) => None,
        }
    }
}

/// The digits three, two and one, spread over a span of real time.
#[derive(Clone, Copy, Debug)]
pub struct Countdown {
    step: Micros,
    ends_at: Micros,
}

impl Countdown {
    const DIGITS: [&str; 3] = ["1", "2", "3"];

    pub fn new(starts_at: Micros, ends_at: Micros) -> Self {
        Self { step: (ends_at - starts_at) / Self::DIGITS.len() as u64, ends_at }
    }

    pub fn is_over(self, now: Micros) -> bool {
        now >= self.ends_at
    }

    pub fn time_left(self, now: Micros) -> Micros {
        self.ends_at - now
    }

    pub fn digit(self, now: Micros) -> &'static str {
        Self::DIGITS[(self.whole_steps_left(now) as usize).min(Self::DIGITS.len() - 1)]
    }

    pub fn next_change(self, now: Micros) -> Micros {
        self.ends_at - self.step * self.whole_steps_left(now)
    }

    fn whole_steps_left(self, now: Micros) -> u64 {
        (self.ends_at - now - Micros(1)).0 / self.step.0
    }
}

/// How fast a clock runs, in quarters of normal speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(u64);

impl Speed {
    pub const NORMAL: Self = Self(4);

    pub fn faster(self) -> Self {
        Self((self.0 * 2).min(16 * Self::NORMAL.0))
    }

    pub fn slower(self) -> Self {
        Self((self.0 / 2).max(1))
    }

    fn game_time(self, real: Micros) -> Micros {
        real * self.0 / Self::NORMAL.0
    }

    /// Rounded up, so that the game's time has surely come by then.
    fn real_time(self, game: Micros) -> Micros {
        game * Self::NORMAL.0 / self.0 + Micros(Self::NORMAL.0)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 / Self::NORMAL.0 {
            0 => write!(f, "1/{}x", Self::NORMAL.0 / self.0),
            times => write!(f, "{times}x"),
        }
    }
}
