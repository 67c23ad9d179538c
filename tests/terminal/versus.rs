//! Duels between real processes, and matches against the bot.

use crate::harness::{BACK, DOWN, Home, Link, Player, TOP_OUT, all_see, stdout};
use std::path::PathBuf;
use std::time::Duration;
use tetrominotris::net::protocol::VERSION;
use tetrominotris::sys::hub_files::HubFile;
use tetrominotris::sys::users::own_login;

/// Returns the bottom row of a board at 80x24. Board 0 is on the left, and board 1 on the right.
fn floor(player: &Player, board: usize) -> String {
    let row = player.screen().lines().nth(21).unwrap().to_owned();
    let walls = |mark| matches!(mark, '│' | '!');
    row.split(walls).nth(1 + 2 * board).unwrap_or_default().into()
}

pub fn has_landed_piece(player: &Player, board: usize) -> bool {
    floor(player, board).contains("[]")
}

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

fn in_a_round(home: &Home) -> [Player; 2] {
    let mut pair = [(); 2].map(|()| join(home, &own_login()));
    await_round(&mut pair);
    pair
}

#[test]
fn two_who_name_each_other_play_to_two_rounds_and_can_play_again() {
    let home = Home::new();
    let mut pair = in_a_round(&home);
    pair[0].see("HOLD").see("NEXT UP").see("PPS 0.00").see("APM 0.0").see("modern, first to 2");
    pair[1].press(TOP_OUT);
    all_see(&mut pair, |index, it| it.shows(["ROUND WON", "ROUND LOST"][index]));
    await_round(&mut pair);
    pair[1].press(TOP_OUT);
    all_see(&mut pair, |index, it| it.shows(["You win", "You lose"][index]));
    pair[0].see("0.00 Pieces/s").see("0.0 Attack/min 0.0").see("0 Rows sent 0");
    choose_after_match(&mut pair[1], "Rematch").see("Waiting for");
    pair[0].see("wants a rematch").press("\r");
    await_round(&mut pair);
    let logs = home.logs();
    assert_eq!(logs.len(), 4);
    assert!(
        stdout(&home.run("--history")).contains(&format!("against {}: 1 won, 1 lost", own_login()))
    );
    assert!(logs.iter().all(|log| {
        stdout(&home.run(&format!("--verify {}", log.display()))).contains("modern versus")
    }));
}

#[test]
fn the_opponents_board_shows_their_moves_with_the_same_pieces() {
    let home = Home::new();
    let mut pair = in_a_round(&home);
    pair[0].press("[d");
    all_see(&mut pair, |index, it| has_landed_piece(it, index) && !has_landed_piece(it, 1 - index));
    pair[1].press("[d");
    all_see(&mut pair, |_, it| floor(it, 0).replace("::", "  ") == floor(it, 1));
}

#[test]
fn the_lobby_is_live_needs_consent_and_keeps_no_ghosts() {
    let home = Home::new();
    let mut first = join(&home, "");
    first.see("Nobody else is waiting");
    join(&home, "")
        .see(&format!("> {} is waiting", own_login()))
        .signal(libc::SIGKILL)
        .exit_status();
    first.settle().see("Nobody else is waiting");
    let mut second = join(&home, "");
    second
        .see(&format!("> {} is waiting", own_login()))
        .press("\r")
        .see(&format!("Waiting for {}", own_login()));
    first.see("challenges you").await_idle_period(Duration::from_millis(500)).press("\r");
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
fn quitting_forfeits_at_once_and_both_histories_say_so() {
    for keys in ["q\r", "\x03"] {
        let home = Home::new();
        let [mut stayer, mut leaver] = in_a_round(&home);
        assert!(leaver.press("d").press(keys).last_line().contains("gave up"));
        assert!(!stayer.see("You win").see("left, and forfeits").has_received("PAUSED"));
        stayer.quit();
        assert!(stdout(&home.run("--history")).contains("1 won, 1 lost"));
    }
}

#[test]
fn a_suspended_player_pauses_the_match_and_it_goes_on_after_a_countdown() {
    let home = Home::new();
    let mut pair = in_a_round(&home);
    pair[1].signal(libc::SIGSTOP);
    pair[0].press("d").until("our own piece to land", |it| has_landed_piece(it, 0));
    pair[0].see(&format!("Waiting for {}: 29 s", own_login()));
    pair[1].signal(libc::SIGCONT);
    await_round(&mut pair);
    all_see(&mut pair, |index, it| has_landed_piece(it, index));
}

#[test]
fn the_first_to_ask_chooses_the_rules_and_the_other_is_told_if_they_differ() {
    let (home, name) = (Home::new(), own_login());
    let mut first = join(&home, &format!("{name} --rules nes -l 5"));
    first.see("Waiting for").see("nes race from level 5");
    let mut pair = [first, join(&home, &format!("{name} --rules turbo"))];
    all_see(&mut pair, |index, it| {
        it.shows(["nes race from level 5", "so the rules are nes and not turbo"][index])
    });
}

#[test]
fn a_race_shows_the_lead_and_ends_when_the_last_one_alive_is_ahead() {
    let home = Home::new();
    let mut player = join(&home, "bot:hard --rules classic");
    player.see("classic race, first to 2").see("│ 1 │").await_countdown().see("Behind");
    player.press(TOP_OUT).see("ROUND LOST");
}

#[test]
fn a_saved_choice_of_older_rules_does_not_make_a_race() {
    for (saved, rules) in [("nes", "modern, first"), ("turbo", "turbo, first")] {
        let home = Home::new();
        home.write(".config/tetrominotris/settings", format!("rules = {saved}\nlevel = 9\n"));
        join(&home, "bot").see(rules);
    }
}

#[test]
fn a_list_of_people_and_bots_starts_when_the_people_are_there() {
    let (home, name) = (Home::new(), own_login());
    let mut all = [format!("{name},bot:easy,{name}"), name.clone(), format!("{name},{name}")]
        .map(|it| join(&home, &it));
    all_see(&mut all, |_, it| it.shows("easy: 0") && it.shows(&format!("{name} 2: 0")));
}

#[test]
fn another_version_says_so() {
    let home = Home::new();
    let folder = home.lobby().new_folder();
    let _listing = folder.publish(HubFile::Listing, &[VERSION + 1]).unwrap();
    join(&home, "").see("runs a different version");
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
    let mut killed = join(&home, "");
    killed.see("Nobody else").until("its files", |_| home.hub_files().len() == 3);
    killed.settle().signal(libc::SIGKILL).exit_status();
    join(&home, "").see("Nobody else").settle().quit();
    assert_eq!(home.lobby().folders().count(), 0);
}

#[test]
fn a_round_goes_to_the_history_with_its_opponent_and_replays_on_both_boards() {
    let home = Home::new();
    let mut player = join(&home, "bot:hard");
    for _ in 0..2 {
        player.see("│ 1 │").await_countdown().see("Time 0:01").press(TOP_OUT);
    }
    player.see("You lose").quit();
    let history = stdout(&home.run("--history"));
    assert!(
        history.contains("versus bot:hard") && history.contains("against bot:hard: 0 won, 1 lost"),
        "{history}"
    );
    let mut player = home.open("");
    player.select("History").press("\r").see("Matches against bot:hard").see("Lost 1").press("\r");
    player
        .see("replay")
        .see(" bot:hard ")
        .until("a piece on the bot's floor", |it| has_landed_piece(it, 1));
}
