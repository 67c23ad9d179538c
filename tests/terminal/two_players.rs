//! Two people at one keyboard.

use crate::harness::{BACK, Home, LEFT, Link, Player, stderr, stdout};
use crate::versus::has_landed_piece;

fn open(home: &Home, link: Link) -> Player {
    let mut player = Player::spawn(home.game("--two-players"), (80, 24), link);
    player.see("> Start");
    player
}

/// The right player's level can stand between two walls, so only the exact box counts as a countdown.
fn await_round(player: &mut Player) -> &mut Player {
    let shows_one = |it: &Player| it.screen().contains("│  1  │");
    player.until("the countdown", shows_one).until("its end", |it| !shows_one(it))
}

/// Returns the first column of each half of the screen in which the falling piece's ghost lies.
fn ghost_columns(player: &Player) -> [Option<usize>; 2] {
    let rows: Vec<Vec<char>> = player.screen().lines().map(|row| row.chars().collect()).collect();
    [0, 40].map(|from| {
        rows[20..22]
            .iter()
            .filter_map(|row| row.iter().skip(from).take(40).position(|&it| it == ':'))
            .min()
    })
}

#[test]
fn each_has_their_own_keys_and_the_result_names_the_winner() {
    let home = Home::new();
    let mut player = home.open("");
    player.select("Two players").press("\r").see("> Start").press("\r");
    await_round(&mut player).press(" ").until("the left piece", |it| has_landed_piece(it, 0));
    assert!(!has_landed_piece(&player, 1));
    player
        .press("p")
        .see("PAUSED")
        .press("p")
        .press(&" ".repeat(24))
        .see("ROUND LOST")
        .see("ROUND WON");
    await_round(&mut player).press("q").see("y: yes").press("n").press(&" ".repeat(24));
    player.see("right wins").see("left 0 - 2 right").quit();
    let history = stdout(&home.run("--history"));
    assert!(
        history.matches("versus right").count() == 2 && !history.contains("against"),
        "{history}"
    );
}

#[test]
fn both_can_hold_a_key_at_once_where_the_terminal_reports_releases() {
    let home = Home::new();
    let mut player = open(&home, Link { speaks_kitty: true, ..Link::PERFECT });
    await_round(player.press("\r"));
    let start = ghost_columns(&player);
    assert!(start[0].is_some() && start[0] == start[1]);
    let at_the_wall =
        |it: &Player| ghost_columns(it).iter().all(|&column| column < start[0].map(|it| it - 5));
    player.press(&format!("\x1b[97u{LEFT}")).until("both pieces to slide", at_the_wall);
}

#[test]
fn their_keys_can_be_changed_but_not_shared_and_they_can_add_a_bot() {
    let home = Home::new();
    let mut player = open(&home, Link::PERFECT);
    player.select("Keys, left").press("\r").see("KEYS, LEFT").select("Hard drop");
    player
        .press("\r/")
        .see("/ is a key of the other player")
        .press("\rf")
        .see("Hard drop f")
        .press(BACK);
    player
        .select("Add a bot")
        .press("\r")
        .see("bot:normal")
        .select("Start")
        .press("\r")
        .see("normal: 0");
    await_round(&mut player).press("f").until("the left piece", |it| has_landed_piece(it, 0));
    player.press("\x03").exit_status();
    let saved = home.read(".config/tetrominotris/keymap-left");
    assert!(saved.contains("F f") && !saved.contains("LEFT  "), "{saved}");
    home.write(".config/tetrominotris/keymap-right", saved);
    assert!(stderr(&home.run("--two-players")).contains("both players have the key"));
}
