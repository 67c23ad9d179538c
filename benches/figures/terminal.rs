//! What a game costs at the terminal: time, bytes and memory.

use crate::harness::{DOWN, Home, LEFT, Link, Player, RIGHT, UP};
use crate::median;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tetrominotris::engine::{Mode, Named, Preset};
use tetrominotris::sys::users::own_login;
use tetrominotris::ui::view::theme::Theme;

pub const STANDARD: (u16, u16) = (80, 24);
const KEY_GAP: Duration = Duration::from_millis(40);
/// Six moves for each piece, which spread the pieces over the well.
pub const LANES: [&str; 3] = ["RLLRLL", "LRRLRR", "LLRRRL"];
pub const PIECES: usize = 7;
/// As most terminals are: dark, and willing to say so.
const LINK: Link = Link { background: Some("rgb:00/00/00"), ..Link::PERFECT };

#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub left: &'a str,
    pub right: &'a str,
    pub turn: &'a str,
    pub drop: &'a str,
}

pub const OUR_KEYS: Keys = Keys { left: LEFT, right: RIGHT, turn: "s", drop: "d" };

/// Other terminal games, as Debian's bsdgames, petris and vitetris packages install them.
pub struct Peer {
    pub command: &'static str,
    /// Pressed one at a time, to get from its menus to a game.
    pub opening: &'static str,
    pub keys: Keys<'static>,
}

impl Peer {
    pub fn path(&self) -> PathBuf {
        Path::new("/usr/games").join(self.command.split(' ').next().unwrap())
    }
}

pub const PEERS: [Peer; 3] = [
    Peer {
        command: "tetris-bsd -p -l 2",
        opening: "",
        keys: Keys { left: "j", right: "l", turn: "k", drop: " " },
    },
    Peer {
        command: "petris",
        opening: "\r ",
        keys: Keys { left: "\x1bOD", right: "\x1bOC", turn: "\x1bOA", drop: " " },
    },
    Peer { command: "vitetris", opening: "\r\r\r", keys: Keys { turn: UP, drop: " ", ..OUR_KEYS } },
];

fn print_heading() {
    println!(
        "  {:<38}{:>7}{:>8}{:>9}{:>9}{:>7}",
        "", "key us", "B/move", "B/piece", "cpu us", "KiB"
    );
}

fn memory(player: &Player) -> u64 {
    player.figures("smaps_rollup", "Anonymous:")[0]
}

/// Gives each piece six moves, a turn and a drop, and prints what that took.
fn measure(name: &str, player: &mut Player, keys: Keys) {
    let cpu = |player: &Player| Duration::from_nanos(player.figures("schedstat", "")[0]);
    let (bytes_before, cpu_before) = (player.received.len(), cpu(player));
    let (mut times, mut sizes) = (Vec::new(), Vec::new());
    // The rules that have no hard drop also pace their soft drop.
    let paced_drop = KEY_GAP * keys.drop.matches(DOWN).count() as u32;
    for lane in LANES.iter().cycle().take(PIECES) {
        for step in lane.chars() {
            let before = player.received.len();
            times.push(player.time_answer(if step == 'L' { keys.left } else { keys.right }));
            sizes.push(player.let_real_time_pass(KEY_GAP).received.len() - before);
        }
        player
            .press(keys.turn)
            .let_real_time_pass(KEY_GAP)
            .press(keys.drop)
            .let_real_time_pass(Duration::from_millis(550) + paced_drop);
    }
    // The largest are those that met a step of gravity.
    sizes.sort_unstable();
    let middle = &sizes[sizes.len() / 10..sizes.len() - sizes.len() / 10];
    println!(
        "  {name:<38}{:>7}{:>8}{:>9}{:>9}{:>7}",
        median(times).as_micros(),
        middle.iter().sum::<usize>() / middle.len(),
        (player.received.len() - bytes_before) / PIECES,
        (cpu(player) - cpu_before).as_micros() / PIECES as u128,
        memory(player),
    );
}

fn started(home: &Home, flags: &str, size: (u16, u16)) -> Player {
    let mut player = Player::spawn(home.game(&format!("--seed 1 {flags}")), size, LINK);
    player.see("New game").start().let_real_time_pass(KEY_GAP);
    player
}

pub fn solo() {
    print_heading();
    let usual = ["", "-C", "-C -U", "-B", "--rules modern -C"].map(String::from);
    let rules = Preset::ALL[1..].iter().map(|preset| format!("--rules {}", preset.name()));
    let modes =
        Mode::SOLO[1..].iter().map(|mode| format!("--rules handheld --mode {}", mode.name()));
    let themes = Theme::built_in_names().skip(3).map(|theme| format!("--theme {theme}"));
    let at_80x24 =
        usual.into_iter().chain(rules).chain(modes).chain(themes).map(|flags| (flags, STANDARD));
    let larger = [("", (127, 52)), ("-C", (127, 52)), ("-w fit -H fit", (300, 100))];
    for (flags, size) in at_80x24.chain(larger.map(|(flags, size)| (flags.into(), size))) {
        let home = Home::new();
        let mut player = started(&home, &format!("--queue TJZOSLI {flags}"), size);
        let soft_drops = DOWN.repeat(20);
        let drop = if flags == "--rules nes" { &soft_drops } else { OUR_KEYS.drop };
        measure(&format!("{}x{} {flags}", size.0, size.1), &mut player, Keys { drop, ..OUR_KEYS });
    }
    versus();
}

/// Their pieces are random and times drift, so each plays five games, in turn with ours.
pub fn peers() {
    print_heading();
    for _ in 0..5 {
        let home = Home::new();
        measure("tetrominotris", &mut started(&home, "--queue TJZOSLI", STANDARD), OUR_KEYS);
        for peer in PEERS.iter().filter(|peer| peer.path().exists()) {
            let mut program = home.program(peer.path());
            program.args(peer.command.split(' ').skip(1));
            let mut player = Player::spawn(program, STANDARD, LINK);
            peer.opening
                .chars()
                .for_each(|key| _ = player.let_real_time_pass(KEY_GAP * 7).press(&key.to_string()));
            measure(peer.command, player.let_real_time_pass(Duration::from_secs(1)), peer.keys);
        }
    }
}

fn versus() {
    let home = Home::new();
    let join =
        |whom: &str, link| Player::spawn(home.game(&format!("--versus {whom}")), STANDARD, link);
    measure("80x24 --versus bot", join("bot", LINK).see("│ 1 │").await_countdown(), OUR_KEYS);
    let mut watcher = join(&own_login(), Link { never_answers: true, ..LINK });
    let mut player = join(&own_login(), LINK);
    player.see("│ 1 │").await_countdown();
    let trail = |key| {
        watcher.let_real_time_pass(KEY_GAP);
        player.pump();
        let pressed_at = Instant::now();
        player.press(key);
        watcher.time_answer("");
        pressed_at.elapsed()
    };
    let trail = median([",", "."].into_iter().cycle().take(10).map(trail));
    measure("80x24 --versus USER", &mut player, OUR_KEYS);
    println!("  the opponent sees a move after {trail:.0?}");
}

/// Every player presses about five keys a second, and each key is timed.
pub fn crowd() {
    for count in [1, 100] {
        let home = Home::new();
        let link = Link { never_answers: true, ..LINK };
        let join =
            |seed| Player::spawn(home.game(&format!("--mode zen --seed {seed}")), STANDARD, link);
        let mut players: Vec<Player> = (0..count).map(join).collect();
        players.iter_mut().for_each(|player| _ = player.see("New game").start());
        let mut times = Vec::new();
        for (turn, key) in [",", "."]
            .into_iter()
            .cycle()
            .take(50)
            .flat_map(|key| (0..100).map(move |it| (it, key)))
        {
            if let Some(player) = players.get_mut(turn) {
                player.pump_within(Duration::ZERO);
                times.push(player.time_answer(key));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        println!("  {count} at once: key to screen {:.0?}", median(times));
    }
}

pub fn hour() {
    let home = Home::new();
    let mut player = Player::spawn(home.game("--demo --rules modern -C"), STANDARD, LINK);
    for minute in 1..=60 {
        (0..6).for_each(|_| player.let_real_time_pass(Duration::from_secs(10)).received.clear());
        println!("  minute {minute}: {} KiB", memory(&player));
    }
}
