//! Watching games in progress.

use crate::harness::{BACK, Home, Link, Player, TOP_OUT, all_see};
use crate::versus::{await_round, has_landed_piece};
use tetrominotris::sys::users::own_login;

fn watch(home: &Home, flags: &str) -> Player {
    Player::spawn(home.game(&format!("--watch {} {flags}", own_login())), (80, 24), Link::PERFECT)
}

#[test]
fn by_default_the_player_is_asked_and_nothing_is_shown_until_they_allow_it() {
    let home = Home::new();
    let mut player = home.play("--queue OOOO");
    player.press("[d").until("a square", |it| it.well_row(19) == "##........");
    let mut watcher = watch(&home, "");
    watcher.see("is being asked");
    player
        .see("asks to watch. Press w to allow it")
        .press("\t]d")
        .until("another", |it| it.well_row(19) == "##......##");
    assert!(!watcher.settle().shows("NEXT UP"));
    player.press("w").see(&format!("{} is watching you", own_login()));
    watcher.until("the present board", |it| it.well_row(19) == "##......##");
    player.press("d");
    watcher
        .until("a new move", |it| it.well_row(19) == "##..##..##")
        .press(BACK)
        .see("Games in progress");
    player.until("the watcher's name to go", |it| !it.shows("watching"));
}

#[test]
fn a_watcher_has_their_own_theme_and_size_and_cannot_steer() {
    let home = Home::new();
    let mut player = home.play("--watchers anyone --queue OO");
    let mut watcher = watch(&home, "-C");
    watcher.see("watching").press("[dpr\r").settle();
    assert!(watcher.cells().iter().any(|cell| cell.pen().background().is_some()));
    player.press("]d").until("its own move alone", |it| it.well_row(19) == "........##");
    watcher
        .resize((40, 24))
        .until("a narrow layout", |it| it.shows("NEXT UP") && !it.shows("HELP"))
        .signal(libc::SIGKILL);
    player
        .until("the watcher to go", |it| !it.shows("watching"))
        .press("[d")
        .until("play to go on", |it| it.well_row(19) == "##......##");
}

#[test]
fn a_pause_hides_the_board_and_the_end_and_the_next_game_are_shown() {
    let home = Home::new();
    let mut player = home.play("--watchers anyone --queue O");
    let mut watcher = watch(&home, "");
    player.press("[d");
    watcher.until("a square", |it| it.well_row(19) == "##........");
    player.press("p");
    assert_eq!(watcher.see("PAUSED").well_row(19), "..........");
    player.press("p").press(TOP_OUT).see("Play again");
    watcher.see("GAME OVER");
    assert!(!home.open("").settle().settle().shows("playing"));
    player.press("\r");
    watcher.until("a new game", |it| !it.shows("GAME OVER") && it.well_row(19) == "..........");
    player.quit();
    watcher.see("has stopped playing");
}

#[test]
fn a_player_who_wants_no_watchers_is_not_listed_and_cannot_be_watched() {
    let home = Home::new();
    home.write(".config/tetrominotris/settings", "watchers = nobody\n");
    let _hidden = home.play("");
    let mut browser = home.open("");
    browser.select("Watch").press("\r").settle().see("Nobody is playing");
    let _listed = home.play("--watchers ask --rules nes");
    browser.see(&format!("> {} nes marathon 10x20", own_login()));
    assert!(!browser.shows("classic"));
}

#[test]
fn a_match_is_open_to_all_is_listed_once_and_both_players_see_the_watcher() {
    let home = Home::new();
    let join = || {
        Player::spawn(
            home.game(&format!("--versus {} --watchers nobody", own_login())),
            (80, 24),
            Link::PERFECT,
        )
    };
    let mut all = vec![join(), join()];
    await_round(&mut all);
    all.push(Player::spawn(home.game("--watch"), (80, 24), Link::PERFECT));
    assert_eq!(all[2].see("against").settle().screen().matches("against").count(), 1);
    all[2].press("\r");
    all_see(&mut all, |index, it| {
        it.shows(if index < 2 { "is watching us" } else { "first to 2" })
    });
    all[..2].iter_mut().for_each(|player| _ = player.press("[d"));
    all_see(&mut all, |_, it| has_landed_piece(it, 0) && has_landed_piece(it, 1));
}

/// The library's tests cover the timeout after which such a watcher is dropped.
#[test]
fn the_game_goes_on_with_a_watcher_who_stops_reading_and_then_leaves() {
    let home = Home::new();
    let mut player = home.play("--watchers anyone --mode zen");
    let mut deaf = watch(&home, "");
    deaf.see("you are watching").signal(libc::SIGSTOP);
    player.see("watching").press("d").until("a piece to land", |it| it.well_row(19).contains('#'));
    drop(deaf);
    player.until("the watcher to go", |it| !it.shows("watching"));
}

#[test]
fn a_watcher_follows_a_game_that_another_login_has_cut_back_meanwhile() {
    let home = Home::new();
    let mut first = home.play("--mode zen --watchers anyone --queue OOOOOOOO");
    let mut watcher =
        Player::spawn(home.game(&format!("--watch {}", own_login())), (80, 24), Link::PERFECT);
    first.press("[d[d[d[d[d]d");
    watcher.until("six pieces", |it| it.well_row(19) == "##......##");
    first.press("p").see("PAUSED");

    let mut second = home.open("--watchers nobody");
    second.select("Continue").start().press("uuuu").quit();
    first.press("p").until("the game", |it| !it.shows("PAUSED")).press("..d");
    watcher.until("the shorter game", |it| {
        it.well_row(19) == "##....##.." && it.well_row(15) == ".........."
    });
    assert!(first.quit().contains("pieces 3"));
}

#[test]
fn a_match_against_bots_is_watched_under_its_players_name_and_by_their_leave() {
    let home = Home::new();
    let mut all = [
        Player::spawn(home.game("--versus bot:easy,bot:hard"), (80, 24), Link::PERFECT),
        watch(&home, ""),
    ];
    all_see(&mut all, |index, it| it.shows(["asks to watch", "is being asked"][index]));
    all[0].press("w");
    all_see(&mut all, |index, it| {
        index == 0 || (it.shows(&format!(" {}: 0 ", own_login())) && it.shows("hard: 0"))
    });
}
