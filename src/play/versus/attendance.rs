//! Whether the person in a seat is there to play, and how long the others may still wait for them.

use crate::engine::Micros;
use serde::{Deserialize, Serialize};

/// A seat and the referee each stop the game when they have not heard the other for this long. A
/// link that fails does so on average 250 ms after a ping, so the pause comes two seconds later.
pub const SILENCE_LIMIT: Micros = Micros::millis(2250);
/// The others wait this long for each seat in the course of a match.
pub const WAIT_ALLOWANCE: Micros = Micros::seconds(30);
/// A wait costs at least this much of the allowance, so that a seat cannot pause without end.
const SHORTEST_WAIT: Micros = Micros::seconds(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attention {
    #[default]
    Present,
    /// The seat has stopped its own clock, and needs a new countdown.
    Stopped,
    /// The player cannot see their board.
    Away,
}

/// What a seat says about itself, whenever that changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The number of the last announcement that the seat has received.
    pub announcement: u32,
    pub attention: Attention,
}

pub(super) struct Attendance {
    /// When the seat last answered a recent ping. It is None while the seat has no connection.
    pub(super) heard_at: Option<Micros>,
    pub(super) report: Report,
    pub(super) allowance: Micros,
    /// How much of the allowance the current wait has used. It is None if nobody is waiting.
    waited: Option<Micros>,
}

impl Attendance {
    pub(super) fn new(now: Micros) -> Self {
        let report = Report::default();
        Self { heard_at: Some(now), report, allowance: WAIT_ALLOWANCE, waited: None }
    }

    /// Whether the seat cannot be playing. `announced_at` is when the last announcement was made.
    pub(super) fn is_missing(&self, announcement: u32, announced_at: Micros, now: Micros) -> bool {
        let is_current = self.report.announcement == announcement;
        self.heard_at.is_none_or(|at| now >= at + SILENCE_LIMIT)
            || (!is_current && now >= announced_at + SILENCE_LIMIT)
            || self.report.attention == Attention::Away
            || (is_current && self.report.attention == Attention::Stopped)
    }

    pub(super) fn is_awaited(&self) -> bool {
        self.waited.is_some()
    }

    pub(super) fn begin_wait(&mut self) {
        self.waited.get_or_insert_default();
    }

    pub(super) fn charge(&mut self, time: Micros) {
        if let Some(waited) = &mut self.waited {
            *waited += time;
            self.allowance = self.allowance - time;
        }
    }

    pub(super) fn end_wait(&mut self) {
        if let Some(waited) = self.waited.take() {
            self.allowance = self.allowance - (SHORTEST_WAIT - waited);
        }
    }
}
