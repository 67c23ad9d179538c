//! Matches between real processes, and against a scripted peer.

use crate::harness::{BACK, DOWN, Home, Link, Player, TOP_OUT, all_see, stdout};
use crate::scripted_peer::ScriptedPeer;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tetrominotris::net::protocol::VERSION;
use tetrominotris::play::versus::Message;
use tetrominotris::play::versus::OPPONENT_TIMEOUT;
use tetrominotris::sys::users::own_name;

fn join(home: &Home, whom: &str) -> Player {
    Player::spawn(home.game(&format!("--versus {whom}")), (80, 24), Link::PERFECT)
}

pub fn await_round(pair: &mut [Player]) {
    all_see(pair, |_, it| it.shows("│ 1 │"));
    all_see(pair, |_, it| !it.shows("│ 1 │"));
}

/// Chooses the first item of the menu that ends a match. At first that menu ignores the game's
/// keys, which include Down and Enter, so this presses Down until the cursor moves.
#[track_caller]
pub fn choose_after_match<'a>(player: &'a mut Player, first_item: &str) -> &'a mut Player {
    const HOME: &str = "\x1b[H";
    player.see(&format!("> {first_item}"));
    player.press_until(DOWN, |it| it.shows("> Menu") || it.shows("> Quit")).press(HOME).press("\r")
}

/// Starts a match against a scripted peer, and waits for the countdown.
fn against_a_script(home: &Home) -> (Player, ScriptedPeer) {
    let mut player = join(home, &own_name());
    player.see("Waiting for").settle();
    let hello =
        Message::Hello { version: Message::VERSION, id: 0, is_open: false, wants_turbo: false };
    let mut peer = ScriptedPeer::call(home, VERSION);
    peer.enter_lobby();
    peer.say(&[hello, Message::Invite(true), Message::Propose].map(Message::encode).concat());
    player.see("NEXT UP");
    peer.say(&Message::Ready.encode());
    player.see("│ 3 │");
    (player, peer)
}

fn in_a_round(home: &Home) -> [Player; 2] {
    let mut pair = [(); 2].map(|()| join(home, &own_name()));
    await_round(&mut pair);
    pair
}

#[test]
fn two_who_name_each_other_play_to_two_rounds_and_can_play_again() {
    let home = Home::new();
    let mut pair = in_a_round(&home);
    assert_eq!(
        pair[0].screen().matches("NEXT UP").count() + pair[0].screen().matches("HOLD").count(),
        4
    );
    pair[1].press(TOP_OUT);
    all_see(&mut pair, |index, it| it.shows(["ROUND WON", "ROUND LOST"][index]));
    await_round(&mut pair);
    pair[1].press(TOP_OUT);
    all_see(&mut pair, |index, it| it.shows(["You win", "You lose"][index]));
    pair[0].see("0.00 Pieces/s").see("0.0 Attack/min 0.0").see("0 Rows sent 0");
    choose_after_match(&mut pair[1], "Rematch").see("Waiting for");
    pair[0].see("wants a rematch").press("\r");
    all_see(&mut pair, |_, it| it.shows("you 0 - 0"));
    let logs = home.logs();
    assert_eq!(logs.len(), 4);
    assert!(
        stdout(&home.run("--history")).contains(&format!("against {}: 1 won, 1 lost", own_name()))
    );
    assert!(logs.iter().all(|log| {
        stdout(&home.run(&format!("--verify {}", log.display()))).contains("modern versus")
    }));
}

#[test]
fn the_opponents_board_shows_their_moves_with_the_same_pieces() {
    let home = Home::new();
    let mut pair = in_a_round(&home);
    let floors = |it: &Player| {
        let row: Vec<char> = it.screen().lines().nth(21).unwrap().chars().collect();
        row.chunks(40)
            .map(|half| half.iter().collect::<String>().trim().to_owned())
            .collect::<Vec<_>>()
    };
    pair[0].press("[d");
    all_see(&mut pair, |index, it| {
        floors(it)[index].contains("[]") && !floors(it)[1 - index].contains("[]")
    });
    pair[1].press("[d");
    all_see(&mut pair, |_, it| {
        floors(it)[0].replace("::", "  ") == floors(it)[1].replace("::", "  ")
    });
}

#[test]
fn the_lobby_is_live_needs_consent_and_keeps_no_ghosts() {
    let home = Home::new();
    let mut first = join(&home, "");
    first.see("Nobody else is waiting");
    join(&home, "")
        .see(&format!("> {} is waiting", own_name()))
        .signal(libc::SIGKILL)
        .exit_status();
    first.settle().see("Nobody else is waiting");
    let mut second = join(&home, "");
    second.see(&format!("> {} is waiting", own_name())).press("\r").see("has your challenge");
    first.see("challenges you").assert_idle_for(Duration::from_millis(500)).press("\r");
    await_round(&mut [first, second]);
}

#[test]
fn a_third_player_finds_nobody_once_a_match_is_on() {
    let home = Home::new();
    let _pair = in_a_round(&home);
    join(&home, "").see("Nobody else is waiting");
}

#[test]
fn a_move_that_comes_with_the_quit_key_still_reaches_the_opponent() {
    let home = Home::new();
    let [mut stayer, mut leaver] = in_a_round(&home);
    leaver.press("d\x03");
    stayer.see("left, and forfeits").quit();
    let theirs =
        |log: &PathBuf| home.run(&format!("--verify {}", log.with_extension("opponent").display()));
    let summaries: Vec<String> = home.logs().iter().map(|log| stdout(&theirs(log))).collect();
    assert!(summaries.iter().any(|it| it.contains("pieces 1,")), "{summaries:?}");
}

#[test]
fn quitting_hanging_up_or_being_killed_forfeits_at_once() {
    let endings: [fn(&mut Player) -> &mut Player; 3] =
        [|it| it.press("q\r"), |it| it.hang_up(), |it| it.signal(libc::SIGKILL)];
    for ending in endings {
        let home = Home::new();
        let [mut stayer, mut leaver] = in_a_round(&home);
        let left_at = Instant::now();
        ending(&mut leaver);
        stayer.see("You win").see("left, and forfeits");
        assert!(left_at.elapsed() < Duration::from_micros(OPPONENT_TIMEOUT.0 / 2));
    }
}

/// The library's tests cover the forfeit that follows after ten seconds.
#[test]
fn one_player_plays_on_while_the_other_is_suspended() {
    let home = Home::new();
    let [mut awake, mut asleep] = in_a_round(&home);
    asleep.settle().signal(libc::SIGSTOP);
    awake
        .press("d")
        .until("our own piece to land", |it| it.screen().lines().nth(21).unwrap().contains("[]"));
    asleep.signal(libc::SIGCONT).until("their piece to land", |it| {
        it.screen().lines().nth(21).unwrap().chars().skip(40).any(|mark| mark == '[')
    });
    assert!(!awake.has_received("MATCH OVER") && !asleep.has_received("MATCH OVER"));
}

#[test]
fn a_peer_that_misbehaves_ends_the_match_with_a_clear_message() {
    let flood = Message::Pong(0).encode().repeat(40_000);
    for (bytes, message) in [(&b"GET / HTTP/1.1\r\n"[..], "invalid message"), (&flood, "flooded")] {
        let home = Home::new();
        let (mut player, mut peer) = against_a_script(&home);
        peer.say(bytes);
        player.see("You win").see(message);
        assert!(player.quit().contains("versus"));
    }
}

#[test]
fn a_player_whom_the_peer_has_timed_out_loses_and_is_told_why() {
    let home = Home::new();
    let (mut player, mut peer) = against_a_script(&home);
    peer.say(&Message::TimedOut.encode());
    player.see("You lose").see("away for ten");
}

#[test]
fn another_version_says_so() {
    let home = Home::new();
    let mut player = join(&home, "");
    player.see("Nobody else").settle();
    let _peer = ScriptedPeer::call(&home, 99);
    player.see("runs a different version");
}

#[test]
fn the_bot_needs_nobody_attacks_and_can_be_paused() {
    let home = Home::new();
    let mut player = join(&home, "bot:hard");
    player.see("bot:hard").see("│ 1 │").await_countdown().press("p").see("PAUSED").press("p");
    player.see("!").press("d").see("######");
}

#[test]
fn going_back_from_the_pause_of_a_match_leads_to_the_menu_as_it_does_in_a_solo_game() {
    let home = Home::new();
    join(&home, "bot").see("│ 3 │").press("p").see("PAUSED").press(BACK).see("New game");
}

#[test]
fn a_lobby_leaves_no_socket_behind_even_after_a_kill() {
    let home = Home::new();
    let lobby = crc32fast::hash(home.path("").to_str().unwrap().trim_end_matches('/').as_bytes());
    let sockets = || {
        let names = std::fs::read_dir("/tmp").unwrap().map(|it| it.unwrap().file_name());
        names
            .filter(|it| it.to_string_lossy().contains(&format!("tetrominotris-{lobby:08x}")))
            .count()
    };
    let mut killed = join(&home, "");
    killed.see("Nobody else").settle();
    assert_eq!(sockets(), 1);
    killed.signal(libc::SIGKILL).exit_status();
    join(&home, "").see("Nobody else").quit();
    assert_eq!(sockets(), 0);
}

#[test]
fn a_round_goes_to_the_history_with_its_opponent_and_replays_on_both_boards() {
    let home = Home::new();
    let mut player = join(&home, "bot:hard");
    for _ in 0..2 {
        player.see("│ 1 │").await_countdown().see("level 1, 0:01").press(TOP_OUT);
    }
    player.see("You lose").quit();
    let history = stdout(&home.run("--history"));
    assert!(
        history.contains("versus bot:hard") && history.contains("against bot:hard: 0 won, 1 lost"),
        "{history}"
    );
    let mut player = home.open("");
    player.select("History").press("\r").see("Matches against bot:hard").see("Lost 1").press("\r");
    player.see("replay").see(" bot:hard ").until("a piece on the bot's floor", |it| {
        it.screen().lines().nth(21).unwrap().chars().skip(40).any(|mark| mark == '[')
    });
}
