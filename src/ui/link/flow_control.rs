//! This module estimates how far the terminal lags, so that frames can be skipped on a slow link.
//!
//! Neither a pseudo-terminal nor sshd reveals how much output is queued. But a terminal answers a
//! status query (a probe) once it has drawn everything before it, so one follows every few frames.
//! Any time that an answer takes beyond the quickest round trip was spent in a queue, which gives
//! the link's time per byte. Frames are skipped while more bytes are unacknowledged than the link
//! can carry in one round trip plus `TOLERATED_QUEUE`.

use crate::engine::Micros;
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug)]
struct Probe {
    sent_at: Micros,
    /// The total number of bytes that were sent before this probe.
    total: u64,
    /// The size of the frame just before this probe, all of which must have been ahead of it.
    last_frame: u64,
    /// The number of bytes that could still have been in transit when this probe was sent.
    backlog: u64,
}

#[derive(Clone, Copy, Debug)]
struct RoundTrip {
    time: Micros,
    /// The number of bytes queued ahead of the probe, which may account for part of `time`.
    backlog: u64,
}

#[derive(Debug)]
pub struct FlowControl {
    probes: VecDeque<Probe>,
    /// New probes wait until this time, so that late answers to old probes are not miscounted.
    no_probe_before: Micros,
    sent: u64,
    probed: u64,
    acknowledged: u64,
    is_answering: bool,
    /// The number of probes that may still be sent to a terminal that is not answering.
    probes_left: u8,
    last_answer_at: Micros,
    last_heard_at: Micros,
    quickest: Option<RoundTrip>,
    time_per_byte: Micros,
    last_frame: u64,
    /// For each of the last large frames, the time that its probe was held up, for each byte.
    frame_costs: VecDeque<Micros>,
    /// The time at which the slowest supported link would have delivered everything sent so far.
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
            probes_left: 2,
            last_answer_at: Micros::ZERO,
            last_heard_at: Micros::ZERO,
            quickest: None,
            time_per_byte: Self::SLOW_BYTE_TIME,
            last_frame: 0,
            frame_costs: VecDeque::with_capacity(Self::FRAME_COSTS_KEPT),
            slowest_done_at: Micros::ZERO,
        }
    }
}

impl FlowControl {
    /// A link is assumed to carry 600 bytes a second until it is measured.
    const SLOW_BYTE_TIME: Micros = Micros(1667);
    const TOLERATED_QUEUE: Micros = Micros::millis(150);
    const JITTER: Micros = Micros::millis(20);
    /// A backlog of fewer bytes than this is too small for measuring the link's speed.
    const MEASURABLE_BACKLOG: u64 = 200;
    const MEASURABLE_FRAME: u64 = 100;
    const FRAME_COSTS_KEPT: usize = 8;
    /// A terminal may take this long to draw a frame, however fast the link is.
    const DRAWING_TIME: Micros = Micros::millis(5);
    const MAX_BYTES_BETWEEN_PROBES: u64 = 512;
    /// A frame's size in bytes is only estimated, and the true size can be this many times larger.
    const ESTIMATE_MARGIN: u64 = 2;
    /// A write to a pseudo-terminal blocks once a little more than this many bytes are queued.
    const MAX_BACKLOG: u64 = 16_000;
    /// An idle link is probed after this long. With `ANSWER_TIMEOUT` added, that still pauses the
    /// game within two seconds of the link's failure.
    const IDLE_PROBE_DELAY: Micros = Micros::millis(700);
    pub const ANSWER_TIMEOUT: Micros = Micros::millis(1100);

    pub fn bytes_sent(&mut self, count: usize, now: Micros) {
        self.last_frame = count as u64;
        self.sent += count as u64;
        let done_at = self.slowest_done_at.max(now) + Self::SLOW_BYTE_TIME * count as u64;
        self.slowest_done_at = done_at.min(now + Self::SLOW_BYTE_TIME * self.backlog());
    }

    pub fn probe_sent(&mut self, now: Micros) {
        // Bytes that even the slowest link would have delivered by now do not count as backlog.
        let backlog = self.backlog().min((self.slowest_done_at - now).0 / Self::SLOW_BYTE_TIME.0);
        self.probes.push_back(Probe {
            sent_at: now,
            total: self.sent,
            last_frame: std::mem::take(&mut self.last_frame),
            backlog,
        });
        self.probed = self.sent;
        self.probes_left = self.probes_left.saturating_sub(1);
    }

    pub fn answered(&mut self, now: Micros) {
        (self.is_answering, self.last_answer_at, self.last_heard_at) = (true, now, now);
        let Some(probe) = self.probes.pop_front() else {
            self.acknowledged = self.sent;
            return;
        };
        let time = now - probe.sent_at;
        let trip = RoundTrip { time, backlog: probe.backlog.min(time.0 / Self::SLOW_BYTE_TIME.0) };
        let quickest = self.quickest.filter(|quickest| quickest.time <= time).unwrap_or(trip);
        let more_bytes = probe.backlog.saturating_sub(quickest.backlog);
        let cost = (time - quickest.time - Self::JITTER) / more_bytes.max(1);
        if more_bytes >= Self::MEASURABLE_BACKLOG {
            self.time_per_byte = cost.min(Self::SLOW_BYTE_TIME * 2);
        } else if more_bytes >= Self::MEASURABLE_BACKLOG / 4 && cost < self.time_per_byte / 4 {
            // The link may have recovered. Allowing more bytes in transit lets a probe measure it.
            self.time_per_byte = self.time_per_byte / 2;
        }
        if probe.last_frame >= Self::MEASURABLE_FRAME {
            self.frame_costs.truncate(Self::FRAME_COSTS_KEPT - 1);
            self.frame_costs
                .push_front((time - quickest.time - Self::DRAWING_TIME) / probe.last_frame);
        }
        (self.quickest, self.acknowledged) = (Some(quickest), probe.total);
    }

    /// Records that a key arrived, which shows that the link is alive.
    pub fn key_arrived(&mut self, now: Micros) {
        self.last_heard_at = now;
    }

    /// Stops waiting for the pending probes. Call this when keys arrive although answers do not.
    pub fn give_up(&mut self, now: Micros) {
        self.probes.clear();
        (self.is_answering, self.probes_left, self.acknowledged) = (false, 1, self.sent);
        self.no_probe_before = now + self.timeout();
    }

    pub(crate) fn is_all_answered(&self) -> bool {
        self.probes.is_empty()
    }

    /// Returns whether to send a probe now. While `is_playing`, an idle link is probed as well.
    pub fn wants_probe(&self, now: Micros, is_playing: bool) -> bool {
        let unprobed = self.sent - self.probed;
        if !self.is_answering {
            return self.probes_left > 0 && unprobed > 0 && now >= self.no_probe_before;
        }
        unprobed >= (self.window() / 2).min(Self::MAX_BYTES_BETWEEN_PROBES)
            || (is_playing && self.next_probe_at().is_some_and(|at| now >= at))
    }

    /// Returns true if the next frame should be skipped, because it would only add to the lag.
    pub fn is_congested(&self, now: Micros) -> bool {
        let Some(oldest) = self.probes.front().filter(|_| self.is_answering) else { return false };
        let is_late = now > oldest.sent_at + self.round_trip() + Self::TOLERATED_QUEUE;
        self.backlog() > self.window() || (is_late && self.backlog() > Self::MEASURABLE_BACKLOG)
    }

    /// Returns the time that the link takes for a byte at best. Unlike the estimate by which frames
    /// are skipped, this is steady: a passing delay does not raise it, nor does a light load lower it.
    pub fn best_time_per_byte(&self) -> Micros {
        let is_known = self.is_answering && self.frame_costs.len() >= 3;
        self.frame_costs.iter().copied().min().filter(|_| is_known).unwrap_or_default()
    }

    pub fn is_silent(&self, now: Micros) -> bool {
        self.silent_at().is_some_and(|at| now >= at)
    }

    /// Returns when an idle link is next due a probe, or when a pending probe times out.
    pub(crate) fn next_deadline(&self, now: Micros) -> Option<Micros> {
        Micros::earliest([self.next_probe_at(), self.silent_at().filter(|&at| at > now)])
    }

    /// Returns the time until which to wait for pending answers before exiting, if there are any.
    pub(crate) fn answers_due_by(&self) -> Option<Micros> {
        let (latest, backlog) = (self.probes.back()?, self.backlog());
        if !self.is_answering {
            return Some(latest.sent_at + self.timeout());
        }
        Some(latest.sent_at.max(self.last_heard_at) + self.timeout() + self.time_to_carry(backlog))
    }

    pub(crate) fn is_answering(&self) -> bool {
        self.is_answering
    }

    fn next_probe_at(&self) -> Option<Micros> {
        (self.is_answering && self.probes.is_empty())
            .then_some(self.last_heard_at + Self::IDLE_PROBE_DELAY)
    }

    fn silent_at(&self) -> Option<Micros> {
        let oldest = self.probes.front().filter(|_| self.is_answering)?;
        let carrying = self.time_to_carry(oldest.total - self.acknowledged);
        Some(oldest.sent_at.max(self.last_answer_at) + self.timeout() + carrying)
    }

    fn time_to_carry(&self, bytes: u64) -> Micros {
        self.time_per_byte * bytes * Self::ESTIMATE_MARGIN
    }

    fn timeout(&self) -> Micros {
        Self::ANSWER_TIMEOUT.max(self.round_trip() * 3 / 2)
    }

    /// Returns the quickest round trip measured so far, or zero before the first answer.
    pub(crate) fn round_trip(&self) -> Micros {
        self.quickest.map_or(Micros::ZERO, |trip| trip.time)
    }

    fn backlog(&self) -> u64 {
        self.sent - self.acknowledged
    }

    fn window(&self) -> u64 {
        let time = self.round_trip() + Self::TOLERATED_QUEUE;
        (time.0 / self.time_per_byte.0.max(1)).min(Self::MAX_BACKLOG)
    }
}
