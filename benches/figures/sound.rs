//! How soon sound follows a key, and what music costs, through a PulseAudio server.

use crate::harness::hearing::{peak, samples_in};
use crate::harness::{Player, SoundServer, children_of, threads_of};
use crate::median;
use std::time::{Duration, Instant};

const TRIALS: u64 = 30;

pub fn run() {
    let server = SoundServer::start();
    let mut player = server.open("--sound --queue T");
    player.start();
    // The speaker is fed for a while after each effect, and is as full then as it is under music.
    for (name, gap) in [("after silence", 700), ("in a running stream", 150)] {
        let times = (0..TRIALS).map(|trial| {
            // Each trial has a new game, so that its piece has room to turn.
            player.press("r").let_real_time_pass(Duration::from_millis(gap + trial)).press("s");
            time_to_sound(&mut player, &server)
        });
        report(&format!("key to effect, {name}"), times.collect());
    }
    drop(player);

    let mut player = server.open("--music --mode zen --seed 3");
    player.start().let_real_time_pass(Duration::from_secs(1));
    cost(&mut player);
    let quiet = samples_in(100);
    let times = (0..TRIALS / 3).map(|trial| {
        let mark = server.recorded();
        player.press("p").let_real_time_pass(Duration::from_millis(700));
        let heard = server.since(mark);
        assert_eq!(peak(&heard[heard.len() - quiet..]), 0);
        player.press("p").let_real_time_pass(Duration::from_millis(500 + trial));
        let last = heard.iter().rposition(|&sample| sample != 0).unwrap_or(0);
        Duration::from_millis((last / samples_in(1)) as u64)
    });
    report("pause key to silence", times.collect());
}

fn time_to_sound(player: &mut Player, server: &SoundServer) -> Duration {
    let (began, mark) = (Instant::now(), server.recorded());
    player.until("the sound", |_| peak(&server.since(mark)) > 0);
    began.elapsed()
}

fn report(name: &str, times: Vec<Duration>) {
    let worst = times.iter().max().unwrap();
    println!("  {name}: median {:.0?}, worst {worst:.0?}", median(times.iter().copied()));
}

fn cpu_time(process: u32) -> Duration {
    let of_thread = |thread: std::path::PathBuf| {
        let figures = std::fs::read_to_string(thread.join("schedstat")).unwrap();
        Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
    };
    threads_of(process).into_iter().map(of_thread).sum()
}

fn cost(player: &mut Player) {
    let processes = [player.id(), children_of(player.id())[0]];
    let (before, began) = (processes.map(cpu_time), Instant::now());
    for key in [",", "."].repeat(10) {
        player.press(key).let_real_time_pass(Duration::from_secs(1));
    }
    for (index, name) in ["the game", "pacat"].into_iter().enumerate() {
        let share = (cpu_time(processes[index]) - before[index]).div_duration_f64(began.elapsed());
        println!("  music, in {name}: {:.2}% of a core", 100.0 * share);
    }
}
