//! Game time against real time.

use tetrominotris::engine::Micros;
use tetrominotris::play::clock::{Countdown, GameClock, PauseReason};

const fn ms(millis: u64) -> Micros {
    Micros::millis(millis)
}

#[test]
fn a_pause_stops_at_the_last_reading_and_keeps_its_first_reason() {
    let mut clock = GameClock::running(ms(500), ms(1000));
    assert_eq!(clock.advance(ms(1100)), ms(600));
    clock.pause(PauseReason::Suspended);
    clock.pause(PauseReason::TooSmall);
    assert_eq!(
        (clock.advance(ms(9000)), clock.paused_by()),
        (ms(600), Some(PauseReason::Suspended))
    );
    assert_eq!(clock.wake_at([Some(ms(700))]), None);
    clock.resume(ms(10_000));
    assert_eq!(clock.advance(ms(10_050)), ms(650));
}

#[test]
fn a_countdown_wakes_for_each_digit_and_costs_no_game_time() {
    let mut clock = GameClock::running(ms(0), ms(0));
    clock.resume_after(Countdown::new(ms(0), ms(1200)));
    let (mut now, mut digits) = (ms(0), String::new());
    while let Some(countdown) = clock.countdown() {
        digits += countdown.digit(now);
        now = clock.wake_at([]).unwrap();
        clock.advance(now);
    }
    assert_eq!((digits.as_str(), now, clock.advance(ms(1300))), ("321", ms(1200), ms(100)));
}

#[test]
fn at_any_speed_the_clock_wakes_no_sooner_than_what_is_due() {
    let mut clock = GameClock::running(ms(0), ms(0));
    clock.speed = clock.speed.slower().slower();
    for due in (1..=7).map(|step| Micros(step * 100_001)) {
        let reading = clock.advance(clock.wake_at([None, Some(due)]).unwrap());
        assert!((due..due + ms(1)).contains(&reading), "{}", clock.speed);
        clock.speed = clock.speed.faster();
    }
}
