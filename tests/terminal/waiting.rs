//! Playing something else while waiting for an opponent.

use crate::harness::{BACK, Home, Link, Player, all_see};
use crate::versus::await_round;
use std::time::Duration;
use tetrominotris::sys::users::own_login;

pub fn opponent() -> String {
    format!("> {} is waiting", own_login())
}

fn in_lobby(home: &Home) -> Player {
    Player::spawn(home.game("--versus"), (80, 24), Link::PERFECT)
}

#[test]
fn the_menu_shows_who_is_waiting_and_sleeps_until_that_changes() {
    let home = Home::new();
    let mut idler = home.open("");
    let mut waiter = in_lobby(&home);
    idler.see("Versus 1 waiting").see(&format!("{} is waiting for a match.", own_login()));
    idler.await_idle_period(Duration::from_millis(500));
    waiter.see("Nobody else").press(BACK);
    idler.until("the waiter to go", |it| !it.shows("waiting"));
}

#[test]
fn a_challenge_rings_without_stopping_a_solo_game_and_accepting_saves_that() {
    let home = Home::new();
    let mut busy = in_lobby(&home);
    busy.see("Nobody else")
        .select("Play alone")
        .press("\r")
        .see("New game")
        .start()
        .see("waiting for a match");
    let mut challenger = in_lobby(&home);
    challenger.see(&opponent()).press("\r");
    busy.see("challenges you (modern). Tab accepts")
        .until("the bell", |it| it.has_received("\x07"));
    let floor =
        busy.press("[d").until("a piece to land", |it| it.well_row(19).contains('#')).well_row(19);
    assert!(!busy.shows("PAUSED"));
    busy.press("\t");
    let mut pair = [busy, challenger];
    await_round(&mut pair);
    let [mut busy, mut challenger] = pair;
    challenger.press("q\r");
    busy.see("You win").press(BACK).see("> Continue").start();
    assert_eq!(busy.well_row(19), floor);
}

#[test]
fn a_match_against_the_bot_waits_until_the_one_against_a_person_is_over() {
    let home = Home::new();
    let mut pair = [in_lobby(&home), in_lobby(&home)];
    pair[0].see(&opponent()).select("bot:easy").press("\r").see("bot:easy: 0").settle();
    pair[1].settle().see(&opponent()).press("\r");
    pair[0].see("challenges you").press("\t");
    all_see(&mut pair, |_, it| it.shows(&format!("{}: 0", own_login())));
    pair[1].press("q\r");
    pair[0].see("You win").press(BACK).see("PAUSED").see("bot:easy: 0");
}

#[test]
fn a_keymap_that_uses_tab_gets_another_key_to_accept_with() {
    let home = Home::new();
    let keys = crate::harness::stdout(&home.run("--print-keymap"));
    home.write(".config/tetrominotris/keymap", keys + "TAB = HOLD\n");
    let mut busy = in_lobby(&home);
    busy.see("Nobody else").select("Play alone").press("\r").see("New game");
    let mut challenger = in_lobby(&home);
    challenger.see(&opponent()).press("\r");
    busy.see("F2 accepts").press("\t").settle().see("New game").press("\x1bOQ").see("you: 0");
}

#[test]
fn someone_who_plays_solo_can_be_invited_with_one_silent_line() {
    let home = Home::new();
    let mut pair =
        [home.play(""), Player::spawn(home.game("--room club"), (80, 24), Link::PERFECT)];
    all_see(&mut pair, |index, it| index == 0 || it.shows("plays classic marathon"));
    pair[1].press("\x1b[F\r");
    all_see(&mut pair, |index, it| {
        it.shows(["invites you to a room (modern). Tab accepts", "has your invitation"][index])
    });
    assert!(!pair[0].has_received("\x07") && !pair[0].shows("PAUSED"));
    pair[0].press("\t");
    all_see(&mut pair, |_, it| it.shows("ROOM club") && it.shows("0 of 2 are ready"));
}

#[test]
fn someone_who_waits_for_one_user_can_play_meanwhile() {
    let home = Home::new();
    let mut player =
        Player::spawn(home.game(&format!("--versus {}", own_login())), (80, 24), Link::PERFECT);
    player.see("> Play while you wait").press("\r").see("New game").see("waiting for a match");
    player.until("its room to close", |_| home.rooms().is_empty());
}
