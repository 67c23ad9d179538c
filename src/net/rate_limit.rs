//! Limits how much work another program can cause. A program that is over its limit is not read
//! from until it is under the limit again, so a burst is delayed but nothing is lost.

use crate::engine::Micros;

#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimit {
    /// The time at which all the work charged so far would be done, at the highest rate that is
    /// allowed.
    charged_until: Micros,
}

impl RateLimit {
    const BURST: Micros = Micros::seconds(10);
    /// The cost of receiving one byte, which limits a connection to 250 kB a second.
    pub const COST_PER_BYTE: Micros = Micros(4);

    pub fn charge(&mut self, cost: Micros, now: Micros) {
        self.charged_until = self.charged_until.max(now) + cost;
    }

    /// Whether the other program is within its limit, and so may be read from.
    pub(crate) fn allows(self, now: Micros) -> bool {
        self.next_deadline(now).is_none()
    }

    /// Works like [`allows`](Self::allows), for work that may run ahead of its rate by `burst`.
    pub(crate) fn allows_burst(self, burst: Micros, now: Micros) -> bool {
        self.charged_until <= now + burst
    }

    /// Returns when a program that is over its limit will be within it again.
    pub fn next_deadline(self, now: Micros) -> Option<Micros> {
        Some(self.charged_until - Self::BURST).filter(|&at| at > now)
    }
}
