//! The standings of a large host, and of one ten times as large, through the screens that players use.

use crate::harness::club::{busy_host, marathon, text_of, today};
use crate::harness::{Distant, Home, LEFT, Link, Player, TOP_OUT, stdout};
use crate::{median, median_of_five, timed};
use std::time::Duration;
use tetrominotris::engine::Preset;
use tetrominotris::sys::users::own_login;

/// Each day adds a table, so the lines are spread over many.
const DAYS: u32 = 500;
/// Each step is some keys, and the text that shows that its rows have arrived.
const STEPS: [(&str, &str, &str); 6] = [
    ("table", "\r", "Start Level"),
    ("standings", "\t", "Player Score"),
    ("last page", "\x1b[F", "LAST"),
    ("daily", LEFT, "PPS Streak"),
    ("week", LEFT, "Points Streak"),
    ("ladder", LEFT, "Rating Won"),
];

fn score_file(people: u32, lines: u32) -> String {
    let names = (1..people).map(|index| format!("person{index}")).chain([own_login()]);
    let last = marathon("LAST", Preset::Classic, 0, 1);
    text_of(busy_host(&Vec::from_iter(names), DAYS, lines / DAYS, today()).chain([last]))
}

/// Returns the time of each step, from a title screen that has been read.
fn browse(player: &mut Player) -> [Duration; STEPS.len()] {
    player.see("today's daily").select("High scores");
    STEPS.map(|(_, keys, text)| timed(|| _ = player.press(keys).see(text)))
}

fn report(times: &[[Duration; STEPS.len()]]) -> String {
    let step = |(index, (name, ..)): (usize, (&str, &str, &str))| {
        format!("{name} {:.1?}", median(times.iter().map(|it| it[index])))
    };
    STEPS.into_iter().enumerate().map(step).collect::<Vec<_>>().join(", ")
}

/// Returns the most that the process has had in memory apart from files, in KiB.
fn peak_memory(player: &Player) -> u64 {
    player.figures("status", "VmHWM:")[0] - player.figures("status", "RssFile:")[0]
}

fn local(people: u32, lines: u32) {
    let home = Home::new();
    home.write("scores", score_file(people, lines));
    let start = || Player::spawn(home.game("--hiscores scores"), (80, 24), Link::PERFECT);
    let until = |text| {
        median((0..5).map(|_| {
            let mut player = None;
            timed(|| _ = player.insert(start()).see(text))
        }))
    };
    let (menu, news) = (until("New game"), until("today's daily"));
    let mut players = [(); 5].map(|()| None);
    let times = players.each_mut().map(|player| browse(player.insert(start())));
    let memory = players.iter().flatten().map(peak_memory).max().unwrap();
    let printing = median_of_five(|| stdout(&home.run("--standings --hiscores scores")));
    println!(
        "  {people} people, {lines} lines: menu {menu:.1?}, news {news:.1?}, {}",
        report(&times)
    );
    let mut player = start();
    player.see("today's daily").start().press(TOP_OUT).see("Play again");
    let after_game = peak_memory(&player);
    println!(
        "    --standings {printing:.1?}; peak memory {memory} KiB, and {after_game} KiB with a game"
    );
}

fn distant(people: u32, lines: u32) {
    let (host, home) = (Distant::start(Duration::from_millis(100)), Home::new());
    host.server.home.write(".local/state/tetrominotris/hi-scores", score_file(people, lines));
    let mut player = host.join(&home, "");
    let before = (player.see("today's daily").settle(), host.relay.down.bytes()).1;
    let times = browse(&mut player);
    let bytes = (host.relay.down.bytes() - before) / STEPS.len();
    println!("  with --host, 100 ms away: {}; {bytes} bytes a page", report(&[times]));
}

pub fn run() {
    for (people, lines) in [(30, 5000), (1000, 100_000), (10_000, 1_000_000)] {
        local(people, lines);
        distant(people, lines);
    }
}
