//! How far behind the terminal is.
//!
//! Neither a pseudo-terminal nor sshd shows a backlog, but a terminal answers a status query once
//! it has drawn all before it. So a probe follows every few frames. What an answer takes beyond
//! the quickest round trip is time spent in a queue, which gives the link's cost a byte. Frames
//! are held back while more is under way than the link can carry in a round trip and a little.

use crate::engine::Micros;
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug)]
struct Probe {
    sent_at: Micros,
    /// All bytes sent before it.
    total: u64,
    /// How many of those bytes could still have been on their way when it was sent.
    backlog: u64,
}

#[derive(Clone, Copy, Debug)]
struct RoundTrip {
    time: Micros,
    /// The bytes queued ahead of the probe, which may account for some of that time.
    backlog: u64,
}

#[derive(Debug)]
pub struct FlowControl {
    probes: VecDeque<Probe>,
    /// Until then an answer is more likely a late one than one to a new probe.
    no_probe_before: Micros,
    sent: u64,
    probed: u64,
    acknowledged: u64,
    is_answering: bool,
    /// How many more probes to send to a terminal that is not answering.
    blind_probes: u8,
    last_answer_at: Micros,
    last_heard_at: Micros,
    quickest: Option<RoundTrip>,
    cost_a_byte: Micros,
    /// When the slowest link would have carried all that has been sent.
    slowest_done_at: Micros,
}

impl Default for FlowControl {
    fn default() -> Self {
        Self {
            probes: VecDeque::with_capacity(16),
            no_probe_before: Micros::ZERO,
            sent: 0,
            probed: 0,
            acknowledged: 0,
            is_answering: false,
            blind_probes: 2,
            last_answer_at: Micros::ZERO,
            last_heard_at: Micros::ZERO,
            quickest: None,
            cost_a_byte: Self::SLOWEST_COST,
            slowest_done_at: Micros::ZERO,
        }
    }
}

impl FlowControl {
    /// A link is taken to carry 600 bytes a second until it shows better.
    const SLOWEST_COST: Micros = Micros(1667);
    const TOLERATED_QUEUE: Micros = Micros::millis(150);
    const JITTER: Micros = Micros::millis(20);
    /// A backlog smaller than this is too little to measure the link's speed by.
    const TELLING_BACKLOG: u64 = 200;
    const MOST_BYTES_BETWEEN_PROBES: u64 = 512;
    /// Frames are sized by an estimate, which can be short by this factor.
    const ESTIMATE_MARGIN: u64 = 2;
    /// Just short of what makes a write to a pseudo-terminal block.
    const MOST_BACKLOG: u64 = 16_000;
    /// These two add up to less than the two seconds in which silence must pause a game.
    const QUIET_BEFORE_PROBE: Micros = Micros::millis(700);
    pub const ANSWER_TIMEOUT: Micros = Micros::millis(1100);

    pub fn bytes_sent(&mut self, count: usize, now: Micros) {
        self.sent += count as u64;
        self.slowest_done_at = self.slowest_done_at.max(now) + Self::SLOWEST_COST * count as u64;
        self.slowest_done_at = self.slowest_done_at.min(now + Self::SLOWEST_COST * self.backlog());
    }

    pub fn probe_sent(&mut self, now: Micros) {
        // Bytes that even the slowest link has carried by now say nothing of this link's speed.
        let backlog = self.backlog().min((self.slowest_done_at - now).0 / Self::SLOWEST_COST.0);
        self.probes.push_back(Probe { sent_at: now, total: self.sent, backlog });
        self.probed = self.sent;
        self.blind_probes = self.blind_probes.saturating_sub(1);
    }

    pub fn answered(&mut self, now: Micros) {
        (self.is_answering, self.last_answer_at, self.last_heard_at) = (true, now, now);
        let Some(probe) = self.probes.pop_front() else {
            self.acknowledged = self.sent;
            return;
        };
        let time = now - probe.sent_at;
        let trip = RoundTrip { time, backlog: probe.backlog.min(time.0 / Self::SLOWEST_COST.0) };
        let quickest = self.quickest.filter(|quickest| quickest.time <= time).unwrap_or(trip);
        let more_bytes = probe.backlog.saturating_sub(quickest.backlog);
        let cost = (time - quickest.time - Self::JITTER) / more_bytes.max(1);
        if more_bytes >= Self::TELLING_BACKLOG {
            self.cost_a_byte = cost.min(Self::SLOWEST_COST * 2);
        } else if more_bytes >= Self::TELLING_BACKLOG / 4 && cost < self.cost_a_byte / 4 {
            // The link may have recovered. A wider window will soon tell.
            self.cost_a_byte = self.cost_a_byte / 2;
        }
        (self.quickest, self.acknowledged) = (Some(quickest), probe.total);
    }

    /// A key came.
    pub fn heard(&mut self, now: Micros) {
        self.last_heard_at = now;
    }

    /// Stops waiting for answers, because keys show that the player is there.
    pub fn give_up(&mut self, now: Micros) {
        self.probes.clear();
        (self.is_answering, self.blind_probes, self.acknowledged) = (false, 1, self.sent);
        self.no_probe_before = now + self.timeout();
    }

    pub fn is_all_answered(&self) -> bool {
        self.probes.is_empty()
    }

    /// `is_watching` while a game runs, and silence would matter.
    pub fn wants_probe(&self, now: Micros, is_watching: bool) -> bool {
        let unprobed = self.sent - self.probed;
        if !self.is_answering {
            return self.blind_probes > 0 && unprobed > 0 && now >= self.no_probe_before;
        }
        unprobed >= (self.window() / 2).min(Self::MOST_BYTES_BETWEEN_PROBES)
            || (is_watching && self.next_probe_at().is_some_and(|at| now >= at))
    }

    /// Whether a frame sent now would only make the screen later.
    pub fn is_congested(&self, now: Micros) -> bool {
        let Some(oldest) = self.probes.front().filter(|_| self.is_answering) else { return false };
        let is_late = now > oldest.sent_at + self.round_trip() + Self::TOLERATED_QUEUE;
        self.backlog() > self.window() || (is_late && self.backlog() > Self::TELLING_BACKLOG)
    }

    /// Whether the link has no room for more than the player's own board.
    pub fn is_slow(&self) -> bool {
        self.is_answering && self.cost_a_byte > Self::SLOWEST_COST / 3
    }

    pub fn is_silent(&self, now: Micros) -> bool {
        self.silent_at().is_some_and(|at| now >= at)
    }

    /// When to look again while watching for silence.
    pub fn next_deadline(&self, now: Micros) -> Option<Micros> {
        Micros::earliest([self.next_probe_at(), self.silent_at().filter(|&at| at > now)])
    }

    /// Until when answers are worth waiting for on leaving, if any are due.
    pub fn answers_due_by(&self) -> Option<Micros> {
        let (latest, backlog) = (self.probes.back()?, self.backlog());
        if !self.is_answering {
            return Some(latest.sent_at + self.timeout());
        }
        Some(latest.sent_at.max(self.last_heard_at) + self.timeout() + self.time_to_carry(backlog))
    }

    pub fn is_answering(&self) -> bool {
        self.is_answering
    }

    fn next_probe_at(&self) -> Option<Micros> {
        (self.is_answering && self.probes.is_empty())
            .then_some(self.last_heard_at + Self::QUIET_BEFORE_PROBE)
    }

    fn silent_at(&self) -> Option<Micros> {
        let oldest = self.probes.front().filter(|_| self.is_answering)?;
        let carrying = self.time_to_carry(oldest.total - self.acknowledged);
        Some(oldest.sent_at.max(self.last_answer_at) + self.timeout() + carrying)
    }

    fn time_to_carry(&self, bytes: u64) -> Micros {
        self.cost_a_byte * bytes * Self::ESTIMATE_MARGIN
    }

    fn timeout(&self) -> Micros {
        Self::ANSWER_TIMEOUT.max(self.round_trip() * 3 / 2)
    }

    /// The quickest so far.
    pub fn round_trip(&self) -> Micros {
        self.quickest.map_or(Micros::ZERO, |trip| trip.time)
    }

    fn backlog(&self) -> u64 {
        self.sent - self.acknowledged
    }

    fn window(&self) -> u64 {
        let time = self.round_trip() + Self::TOLERATED_QUEUE;
        (time.0 / self.cost_a_byte.0.max(1)).min(Self::MOST_BACKLOG)
    }
}
