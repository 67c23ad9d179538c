//! What a room of eight costs its players and its host, beside solo play.

use crate::harness::{
    Distant, Home, Link, Player, all_see, descriptors_of, figures_of, wakeups_of,
};
use crate::median;
use crate::terminal::STANDARD;
use std::io::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use tetrominotris::net::frame;
use tetrominotris::net::hub_greeting;
use tetrominotris::net::peer_message::FromCaller;

const SEATS: usize = 8;
const ROUND_TRIP: Duration = Duration::from_millis(100);
/// Five keys for each of five pieces, which are spread so that nobody tops out while measuring.
const SCRIPT: &str = "[.,[d],.]d,.,,d.,..d,.,.d";
/// At this pace a player places two pieces a second.
const KEY_GAP: Duration = Duration::from_millis(100);
const PLAYING_TIME: Duration = Duration::from_secs(10);

fn resident(home: &Home, flags: &str, link: Link) -> Player {
    Player::spawn(home.game(flags), STANDARD, link)
}

/// Seats `first` in a room, fills it with players who are logged in to the host, and starts.
fn fill_room(home: &Home, name: &str, mut first: Vec<Player>) -> Vec<Player> {
    all_see(&mut first, |_, it| it.shows("Seats"));
    while first.len() < SEATS {
        first.push(resident(home, &format!("--room {name}"), Link::PERFECT));
        all_see(&mut first, |_, it| it.shows("Seats"));
    }
    all_see(&mut first, |_, it| it.shows("0 of 8"));
    first
}

fn start_matches(players: &mut [Player]) {
    players.iter_mut().for_each(|player| _ = player.press("\r"));
    all_see(players, |_, it| it.shows("Time 0:01"));
}

fn solo(mut player: Player) -> Vec<Player> {
    player.see("New game").start();
    vec![player]
}

/// Has everyone but the first `resting` players follow the script, out of step with each other.
/// `between` is called whenever no key is due.
fn play(players: &mut [Player], resting: usize, mut between: impl FnMut(&mut [Player])) {
    let (began, count) = (Instant::now(), players.len() as u32);
    let mut pressed = vec![0; players.len()];
    while began.elapsed() < PLAYING_TIME {
        for (index, player) in players.iter_mut().enumerate() {
            let due = KEY_GAP * pressed[index] + KEY_GAP * index as u32 / count;
            if index >= resting && began.elapsed() >= due {
                let at = pressed[index] as usize % SCRIPT.len();
                player.press(&SCRIPT[at..=at]);
                pressed[index] += 1;
            }
            player.pump_within(Duration::ZERO);
        }
        between(players);
        std::thread::sleep(Duration::from_micros(500));
    }
}

/// Returns the median time from one of the first player's sideways keys until they get any output.
fn key_time(players: &mut [Player]) -> Duration {
    let (mut times, mut last_at) = (Vec::new(), Instant::now());
    play(players, 1, |players| {
        if last_at.elapsed() >= Duration::from_millis(47) {
            players[0].pump_within(Duration::ZERO);
            times.push(players[0].time_answer([",", "."][times.len() % 2]));
            last_at = Instant::now();
        }
    });
    median(times)
}

/// Returns the times from the first player's sideways keys until some columns of a screen change.
fn times_to_screen(players: &mut [Player], viewer: usize, columns: Range<usize>) -> Vec<Duration> {
    // The picture is the set of columns that hold a piece, which gravity does not change.
    let picture = |player: &Player| {
        let is_filled = |it: &avt::Cell| {
            it.char() != ' ' || it.pen().background().is_some() || it.pen().is_inverse()
        };
        let rows = || player.terminal.screen().visible_rows().skip(2).take(20);
        columns.clone().map(|x| rows().any(|row| is_filled(&row.cells()[x]))).collect::<Vec<_>>()
    };
    let (mut times, mut pending, mut next_at) = (Vec::new(), None, Instant::now());
    play(players, 1, |players| match &pending {
        None if Instant::now() >= next_at => {
            pending = Some((Instant::now(), picture(&players[viewer])));
            players[0].press([",", "."][times.len() % 2]);
        }
        Some((pressed_at, before)) if picture(&players[viewer]) != *before => {
            times.push(pressed_at.elapsed());
            (pending, next_at) = (None, Instant::now() + Duration::from_millis(113));
        }
        Some((pressed_at, _)) => assert!(
            pressed_at.elapsed() < Duration::from_secs(3),
            "a move was not shown:\n{}\n{}",
            players[0].screen(),
            players[viewer].screen()
        ),
        None => {}
    });
    times.sort();
    times
}

fn spread(times: &[Duration]) -> String {
    format!(
        "median {:.0?}, worst {:.0?}, of {}",
        times[times.len() / 2],
        times[times.len() - 1],
        times.len()
    )
}

fn keys() {
    let (host, own) = (Distant::start(ROUND_TRIP), Home::new());
    for _ in 0..3 {
        let home = Home::new();
        let alone = key_time(&mut solo(resident(&home, "--rules modern", Link::PERFECT)));
        let mut room = fill_room(&home, "keys", Vec::new());
        start_matches(&mut room);
        println!(
            "  key to screen: solo {alone:.0?}, in a room of eight {:.0?}",
            key_time(&mut room)
        );
    }
    let alone = key_time(&mut solo(host.join(&own, "--rules modern")));
    let mut room = fill_room(&host.server.home, "keys", vec![host.join(&own, "--room keys")]);
    start_matches(&mut room);
    println!(
        "  the same with --host: solo {alone:.0?}, in a room of eight {:.0?}",
        key_time(&mut room)
    );
}

fn trail() {
    let (host, own) = (Distant::start(ROUND_TRIP), Home::new());
    let mut room = fill_room(&host.server.home, "trail", vec![host.join(&own, "--room trail")]);
    room[1].resize((200, 24));
    start_matches(&mut room);
    // The first seat's board is the leftmost of the others on this player's screen.
    let floor: Vec<char> = room[1].screen().lines().nth(22).unwrap().chars().collect();
    let mut corners = (0..floor.len()).filter(|&x| floor[x] == '└');
    let left = corners.nth(1).unwrap() + 1;
    let times = times_to_screen(&mut room, 1, left..left + 10);
    println!("  an opponent {:?} away trails by: {}", ROUND_TRIP / 2, spread(&times));
}

/// Keeps 60 connections to every socket of the lobby, asks to watch on each, and floods them.
fn chatter(home: &Home, is_over: &AtomicBool) {
    let mut watch = Vec::new();
    frame::write(&frame::encode(&vec![FromCaller::Watch]), &mut watch);
    let call = [hub_greeting::encode(None), watch.clone()].concat();
    let lobby = home.lobby();
    while !is_over.load(SeqCst) {
        let folders: Vec<_> = lobby.folders().collect();
        let calls = folders.iter().cycle().take(60 * folders.len());
        let mut streams: Vec<_> = calls.flat_map(|it| it.connect()).collect();
        streams.iter_mut().for_each(|stream| _ = stream.write(&call));
        std::thread::sleep(Duration::from_millis(300));
        streams.iter_mut().for_each(|stream| _ = stream.write(&watch.repeat(2000)));
    }
}

fn bytes() {
    for has_chatter in [false, true] {
        let (host, own, is_over) =
            (Distant::start(ROUND_TRIP), Home::new(), AtomicBool::new(!has_chatter));
        let mut room = fill_room(&host.server.home, "bytes", vec![host.join(&own, "--room bytes")]);
        start_matches(&mut room);
        let before = [host.relay.down.bytes(), host.relay.up.bytes()];
        std::thread::scope(|scope| {
            scope.spawn(|| chatter(&host.server.home, &is_over));
            play(&mut room, 0, |_| {});
            is_over.store(true, SeqCst);
        });
        let seconds = PLAYING_TIME.as_secs() as usize;
        let [down, up] = [host.relay.down.bytes() - before[0], host.relay.up.bytes() - before[1]]
            .map(|it| it / seconds);
        let (what, pauses) =
            (if has_chatter { "with" } else { "without" }, room[0].count_received("PAUSED"));
        println!(
            "  --host {what} chatter: {down} B/s to the player, {up} B/s from them, {pauses} pauses"
        );
    }
}

fn slow_terminal() {
    let link = Link { bytes_a_second: Some(2000), round_trip: ROUND_TRIP, ..Link::PERFECT };
    for flags in ["", "-C"] {
        let home = Home::new();
        let mut alone = solo(resident(&home, &format!("--rules modern {flags}"), link));
        alone[0].let_real_time_pass(Duration::from_secs(2));
        println!("  2 kB/s {flags:2} solo: {}", spread(&times_to_screen(&mut alone, 0, 30..50)));
        let mut room =
            fill_room(&home, "slow", vec![resident(&home, &format!("--room slow {flags}"), link)]);
        start_matches(&mut room);
        let row = room[0].screen().lines().nth(22).unwrap().to_owned();
        let left = row[..row.find("you").unwrap()].chars().count() - 7;
        let before = room[0].received.len();
        let times = spread(&times_to_screen(&mut room, 0, left..left + 20));
        let rate = (room[0].received.len() - before) / PLAYING_TIME.as_secs() as usize;
        println!("  2 kB/s {flags:2} room: {times}, at {rate} B/s");
    }
}

fn idle() {
    let (host, own) = (Distant::start(ROUND_TRIP), Home::new());
    let home = &host.server.home;
    let mut all = fill_room(home, "idle", vec![host.join(&own, "--room idle")]);
    all.push(home.open(""));
    let processes: Vec<u32> = all.iter().map(Player::id).chain(home.rooms()).collect();
    let wakeups = || processes.iter().map(|&it| wakeups_of(it)).sum::<u64>();
    let began = Instant::now();
    all_see(&mut all, |_, _| began.elapsed() > Duration::from_secs(2));
    let before = (wakeups(), host.relay.bytes());
    play(&mut all, SEATS + 1, |_| {});
    play(&mut all, SEATS + 1, |_| {});
    let (count, bytes) = (wakeups() - before.0, host.relay.bytes() - before.1);
    println!(
        "  a waiting room and a menu, for {:?}: {count} wake-ups, {bytes} bytes",
        PLAYING_TIME * 2
    );
}

fn many_rooms() {
    for count in [1, 12] {
        let home = Home::new();
        let rooms = (0..count).map(|number| fill_room(&home, &format!("room{number}"), Vec::new()));
        let mut players: Vec<Player> = rooms.flatten().collect();
        start_matches(&mut players);
        let processes: Vec<u32> = players.iter().map(Player::id).chain(home.rooms()).collect();
        let each = |of: &dyn Fn(u32) -> u64| {
            processes.iter().map(|&it| of(it)).sum::<u64>() as f64 / (count * SEATS) as f64
        };
        let cpu = || {
            each(&|it| figures_of(it, "schedstat", "")[0]) / PLAYING_TIME.as_nanos() as f64 * 100.0
        };
        let before = cpu();
        play(&mut players, 0, |_| {});
        println!(
            "  {count} room(s), for each player with their share of the referee: {:.0} KiB, {:.1} descriptors, {:.2}% of a core",
            each(&|it| figures_of(it, "smaps_rollup", "Anonymous:")[0]),
            each(&|it| descriptors_of(it) as u64),
            cpu() - before,
        );
    }
}

pub fn run() {
    [keys, trail, bytes, slow_terminal, idle, many_rooms].iter().for_each(|part| part());
}
