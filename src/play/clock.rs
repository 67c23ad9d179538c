//! The clock that maps real time to game time, for solo games, matches, replays and the demo.

use crate::engine::Micros;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseReason {
    Requested,
    FocusLost,
    LinkSilent,
    /// The player seems to have gone, because pieces kept falling and no key was pressed.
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
    pub(crate) game_time: Micros,
    pub speed: Speed,
    /// The real time when the clock was last advanced.
    advanced_at: Micros,
    state: State,
}

impl GameClock {
    pub fn running(game_time: Micros, now: Micros) -> Self {
        Self { game_time, speed: Speed::NORMAL, advanced_at: now, state: State::Running }
    }

    /// Adds the elapsed time to the game time if the clock is running, and returns the game time.
    pub fn advance(&mut self, now: Micros) -> Micros {
        match self.state {
            State::Running => self.game_time += self.speed.to_game_time(now - self.advanced_at),
            State::CountingDown(countdown) if countdown.is_over(now) => self.state = State::Running,
            State::CountingDown(_) | State::Paused(_) => {}
        }
        self.advanced_at = now;
        self.game_time
    }

    /// Pauses without advancing first, so time that the process spent suspended is never played.
    pub fn pause(&mut self, why: PauseReason) {
        self.state = State::Paused(self.paused_by().unwrap_or(why));
    }

    pub fn resume(&mut self, now: Micros) {
        (self.advanced_at, self.state) = (now, State::Running);
    }

    pub fn resume_after(&mut self, countdown: Countdown) {
        self.state = State::CountingDown(countdown);
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.state, State::Running)
    }

    pub fn paused_by(&self) -> Option<PauseReason> {
        if let State::Paused(why) = self.state { Some(why) } else { None }
    }

    pub fn countdown(&self) -> Option<Countdown> {
        if let State::CountingDown(countdown) = self.state { Some(countdown) } else { None }
    }

    /// Returns the real time of the next `advance`, given the game times at which things are due.
    pub fn wake_at(&self, due: impl IntoIterator<Item = Option<Micros>>) -> Option<Micros> {
        match self.state {
            State::Running => Some(
                self.advanced_at + self.speed.to_real_time(Micros::earliest(due)? - self.game_time),
            ),
            State::CountingDown(countdown) => Some(countdown.next_change(self.advanced_at)),
            State::Paused(_) => None,
        }
    }
}

/// A 3-2-1 countdown whose digits are spread evenly over a span of real time.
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

    pub(crate) fn is_over(self, now: Micros) -> bool {
        now >= self.ends_at
    }

    pub(crate) fn ends_at(self) -> Micros {
        self.ends_at
    }

    pub(crate) fn time_left(self, now: Micros) -> Micros {
        self.ends_at - now
    }

    pub fn digit(self, now: Micros) -> &'static str {
        Self::DIGITS[(self.whole_steps_left(now) as usize).min(Self::DIGITS.len() - 1)]
    }

    pub(crate) fn next_change(self, now: Micros) -> Micros {
        self.ends_at - self.step * self.whole_steps_left(now)
    }

    fn whole_steps_left(self, now: Micros) -> u64 {
        (self.ends_at - now - Micros(1)).0 / self.step.0
    }
}

/// The speed of a game clock, in quarters of normal speed.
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

    fn to_game_time(self, real: Micros) -> Micros {
        real * self.0 / Self::NORMAL.0
    }

    /// Converts game time to real time. It rounds up, so that a sleep of that length is enough.
    fn to_real_time(self, game: Micros) -> Micros {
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
