//! What a player gets at the far end of a real ssh link, and what watchers cost and see.

use crate::harness::{Distant, GAME, Home, Link, Player, all_see, figures_of};
use crate::median;
use crate::terminal::{Keys, LANES, OUR_KEYS, PEERS, PIECES, STANDARD};
use std::time::{Duration, Instant};
use tetrominotris::sys::users::own_login;

const ROUND_TRIP: Duration = Duration::from_millis(100);
const KEY_GAP: Duration = Duration::from_millis(140);

fn measure(name: &str, host: &Distant, player: &mut Player, keys: Keys) {
    player.let_real_time_pass(Duration::from_secs(1));
    let (bytes, mut times) = (host.relay.bytes(), Vec::new());
    for lane in LANES.iter().cycle().take(PIECES) {
        for step in lane.chars() {
            times.push(player.time_answer(if step == 'L' { keys.left } else { keys.right }));
            player.let_real_time_pass(KEY_GAP);
        }
        player
            .press(keys.turn)
            .let_real_time_pass(KEY_GAP)
            .press(keys.drop)
            .let_real_time_pass(Duration::from_millis(550));
    }
    println!("  {name:<24}{:>10.2?}{:>14}", median(times), (host.relay.bytes() - bytes) / PIECES);
}

fn logged_in(host: &Distant, command: &str) -> Player {
    let mut ssh = host.server.home.program("sh");
    ssh.args(["-c", &format!("exec {} -t far {command}", host.ssh())]);
    Player::spawn(ssh, STANDARD, Link::PERFECT)
}

pub fn solo() {
    let host = Distant::start(ROUND_TRIP);
    println!("  {:<24}{:>10}{:>14}", "", "key", "wire B/piece");
    let flags = "--seed 1 --queue TJZOSLI";
    measure("--host", &host, host.join(&Home::new(), flags).see("New game").start(), OUR_KEYS);
    measure(
        "ssh -t",
        &host,
        logged_in(&host, &format!("{GAME} {flags}")).see("New game").start(),
        OUR_KEYS,
    );
    for peer in PEERS.iter().filter(|peer| peer.path().exists()) {
        let mut player = logged_in(&host, &format!("/usr/games/{}", peer.command));
        player.let_real_time_pass(Duration::from_secs(2));
        peer.opening
            .chars()
            .for_each(|key| _ = player.let_real_time_pass(KEY_GAP * 3).press(&key.to_string()));
        measure(peer.command, &host, &mut player, peer.keys);
    }
    let home = Home::new();
    let mut command = home.game("--host far");
    command.env("TETROMINOTRIS_SSH", format!("echo $$ >pid; exec {GAME} --serve #"));
    let mut player = Player::spawn(command, STANDARD, Link::PERFECT);
    player.see("far: connected").settle();
    let server = home.read("pid").trim().parse().unwrap();
    println!("  an idle --serve: {} kB", figures_of(server, "smaps_rollup", "Anonymous:")[0]);
}

/// The median time from a key to a change on the first and on the last of these screens.
fn delays(players: &mut [Player]) -> [Duration; 2] {
    let (mut own, mut last) = (Vec::new(), Vec::new());
    for key in [",", "."].into_iter().cycle().take(60) {
        players[0].let_real_time_pass(KEY_GAP);
        players.iter_mut().for_each(|player| player.pump_within(Duration::ZERO));
        let pressed_at = Instant::now();
        own.push(players[0].time_answer(key));
        players.last_mut().unwrap().time_answer("");
        last.push(pressed_at.elapsed());
    }
    [own, last].map(median)
}

pub fn watchers() {
    let (flags, watch) = ("--mode zen --watchers anyone", format!("--watch {}", own_login()));
    let link = Link { never_answers: true, ..Link::PERFECT };
    let with_audience = |player: Player, watchers: Vec<Player>| {
        let mut all: Vec<Player> = [player].into_iter().chain(watchers).collect();
        all[0].see("New game").start();
        all_see(&mut all, |index, it| index == 0 || it.shows("watching"));
        delays(&mut all)
    };
    for count in [0, 50, 0, 50] {
        let home = Home::new();
        let start = |flags| Player::spawn(home.game(flags), STANDARD, link);
        let [key, trail] = with_audience(start(flags), (0..count).map(|_| start(&watch)).collect());
        println!("  {count} watchers: key to screen {key:.0?}, and to the last screen {trail:.0?}");
    }
    let (host, home) = (Distant::start(ROUND_TRIP), Home::new());
    let [_, trail] = with_audience(host.join(&home, flags), vec![host.resident(&watch)]);
    println!("  a watcher {:?} away: {trail:.0?}", ROUND_TRIP / 2);
    let versus = format!("--versus {}", own_login());
    let mut pair = [host.game(&home, &versus), host.server.home.game(&versus)]
        .map(|it| Player::spawn(it, STANDARD, link));
    all_see(&mut pair, |_, it| it.shows("0:01"));
    println!("  an opponent {:?} away: {:.0?}", ROUND_TRIP / 2, delays(&mut pair)[1]);
}
