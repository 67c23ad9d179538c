//! Frame skipping and the watch for silence, on simulated links.

use std::collections::VecDeque;
use tetrominotris::engine::Micros;
use tetrominotris::ui::link::flow_control::FlowControl;

struct Link {
    flow: FlowControl,
    now: Micros,
    cost_a_byte: Micros,
    round_trip: Micros,
    /// When the bytes sent so far will all have gone.
    busy_until: Micros,
    answers: VecDeque<Micros>,
    is_answering: bool,
}

#[derive(Debug, Default)]
struct Run {
    skipped: u32,
    worst_lag: Micros,
    silent_after: Option<Micros>,
}

const FAST: u64 = 10_000_000;

impl Link {
    /// With the first screen already drawn.
    fn new(bytes_a_second: u64, round_trip_millis: u64, is_answering: bool) -> Self {
        let mut link = Self {
            flow: FlowControl::default(),
            now: Micros::ZERO,
            cost_a_byte: Micros::seconds(1) / bytes_a_second,
            round_trip: Micros::millis(round_trip_millis),
            busy_until: Micros::ZERO,
            answers: VecDeque::new(),
            is_answering,
        };
        link.send(90);
        link.probe();
        link.send(1500);
        link.run(4, 0);
        link
    }

    fn send(&mut self, bytes: usize) {
        self.flow.bytes_sent(bytes, self.now);
        self.busy_until = self.busy_until.max(self.now) + self.cost_a_byte * bytes as u64;
    }

    fn probe(&mut self) {
        self.flow.probe_sent(self.now);
        self.busy_until = self.busy_until.max(self.now) + self.cost_a_byte * 4;
        self.answers.extend(self.is_answering.then_some(self.busy_until + self.round_trip));
    }

    /// A key every 30 ms, each asking for a frame of this many bytes, unless that is 0.
    fn run(&mut self, seconds: u64, frame: usize) -> Run {
        let (mut run, start) = (Run::default(), self.now);
        for millis in 0..seconds * 1000 {
            self.now += Micros::millis(1);
            while self.answers.front().is_some_and(|&at| at <= self.now) {
                self.answers.pop_front();
                self.flow.answered(self.now);
            }
            if self.flow.is_silent(self.now) {
                run.silent_after.get_or_insert(self.now - start);
            }
            if frame > 0 && millis % 30 == 0 {
                self.flow.key_arrived(self.now);
                if self.flow.is_silent(self.now) {
                    self.flow.give_up(self.now);
                }
                if self.flow.is_congested(self.now) {
                    run.skipped += 1;
                } else {
                    self.send(frame);
                    run.worst_lag = run.worst_lag.max(self.busy_until - self.now);
                }
            }
            if self.flow.wants_probe(self.now, true) {
                self.probe();
            }
        }
        run
    }
}

#[test]
fn at_600_bytes_a_second_the_screen_stays_within_a_second() {
    for round_trip in [0, 50, 200] {
        for frame in [35, 80, 200] {
            let run = Link::new(600, round_trip, true).run(30, frame);
            assert!(run.worst_lag < Micros::seconds(1) && run.silent_after.is_none(), "{run:?}");
            assert!(run.skipped < 950, "{run:?}");
        }
    }
}

#[test]
fn a_link_that_turns_slow_is_caught_up_with_and_one_that_recovers_is_used() {
    let mut link = Link::new(FAST, 20, true);
    link.cost_a_byte = Micros::seconds(1) / 600;
    let run = link.run(3, 80);
    assert!(run.worst_lag < Micros::millis(1500) && run.silent_after.is_none(), "{run:?}");
    assert!(link.run(10, 80).worst_lag < Micros::seconds(1));
    link.cost_a_byte = Micros::ZERO;
    link.run(2, 80);
    assert_eq!(link.run(5, 80).skipped, 0);
}

#[test]
fn a_trickle_of_frames_does_not_make_a_slow_link_look_fast() {
    let mut link = Link::new(600, 0, true);
    for _ in 0..10 {
        link.send(150);
        link.now += Micros::millis(500);
        link.run(1, 0);
    }
    link.send(3000);
    assert_eq!(link.run(8, 0).silent_after, None);
}

#[test]
fn a_fast_link_skips_nothing_however_long_its_round_trip() {
    for round_trip in [0, 200, 600] {
        for frame in [35, 600] {
            let run = Link::new(FAST, round_trip, true).run(10, frame);
            assert!(run.skipped == 0 && run.silent_after.is_none(), "{round_trip} ms: {run:?}");
        }
    }
}

#[test]
fn silence_is_noticed_within_two_seconds_but_a_long_round_trip_is_not_silence() {
    for round_trip in [0, 600] {
        for head_start in 0..7 {
            let mut link = Link::new(FAST, round_trip, true);
            assert_eq!(link.run(10 + head_start, 0).silent_after, None);
            link.answers.clear();
            link.is_answering = false;
            assert!(link.run(3, 0).silent_after.is_some_and(|after| after < Micros::seconds(2)));
        }
    }
}

#[test]
fn a_terminal_that_never_answers_is_never_waited_for() {
    let run = Link::new(FAST, 0, false).run(20, 600);
    assert!(run.skipped == 0 && run.silent_after.is_none(), "{run:?}");
}

#[test]
fn a_terminal_that_stops_answering_but_sends_keys_gets_its_frames_again() {
    let mut link = Link::new(FAST, 0, true);
    link.is_answering = false;
    link.run(3, 80);
    assert_eq!(link.run(10, 80).skipped, 0);
}

#[test]
fn the_steady_estimate_of_a_links_speed_ignores_a_passing_delay() {
    let mut slow = Link::new(2000, 100, true);
    slow.run(20, 200);
    assert!((400..1200).contains(&slow.flow.best_time_per_byte().0), "{:?}", slow.flow);
    let mut fast = Link::new(FAST, 100, true);
    fast.run(2, 200);
    fast.busy_until = fast.now + Micros::millis(400);
    for _ in 0..2 {
        fast.run(1, 200);
        assert_eq!(fast.flow.best_time_per_byte(), Micros::ZERO);
    }
}
