//! The figures in docs/performance.md. `cargo bench -- grid logs` runs only those parts.

#[path = "../../tests/harness/mod.rs"]
mod harness;

mod bot;
mod grid;
mod link;
mod perfect_clear;
mod records;
mod rooms;
mod sound;
mod standings;
mod terminal;

use std::time::{Duration, Instant};

struct Part {
    name: &'static str,
    run: fn(),
    is_run_by_default: bool,
}

const fn part(name: &'static str, run: fn()) -> Part {
    Part { name, run, is_run_by_default: true }
}

const PARTS: [Part; 15] = [
    part("grid", grid::run),
    part("logs", records::logs),
    part("records", records::tables),
    part("standings", standings::run),
    part("terminal", terminal::solo),
    part("peers", terminal::peers),
    part("crowd", terminal::crowd),
    part("link", link::solo),
    part("watchers", link::watchers),
    part("rooms", rooms::run),
    part("sound", sound::run),
    part("versus", bot::strengths),
    part("bot", bot::endurance),
    part("solver", perfect_clear::run),
    Part { is_run_by_default: false, ..part("hour", terminal::hour) },
];

fn main() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for Part { name, run, is_run_by_default } in PARTS {
        if asked.iter().any(|it| it == name) || (asked.is_empty() && is_run_by_default) {
            println!("\n{name}");
            run();
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed()
}

fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2]
}

fn median_of_five<T>(mut work: impl FnMut() -> T) -> Duration {
    median((0..5).map(|_| timed(&mut work)))
}
