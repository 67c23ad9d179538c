//! When the kitty keyboard protocol is on, and what it brings.

use crate::harness::{Home, Link, Player};
use crate::leaving::assert_restored;

const KITTY: Link = Link { speaks_kitty: true, ..Link::PERFECT };

fn open(home: &Home, flags: &str, link: Link) -> Player {
    let mut player = Player::spawn(home.game(flags), (80, 24), link);
    player.see("New game").settle();
    player
}

#[test]
fn releases_are_asked_for_only_while_a_game_runs() {
    let home = Home::new();
    let mut player = open(&home, "-C --mode sprint", KITTY);
    assert_eq!(player.keyboard_flags(), 0);
    assert_eq!(player.press("\r").see("│ 3 │").keyboard_flags(), 30);
    assert_eq!(player.await_countdown().press("\x1b[112u").see("PAUSED").keyboard_flags(), 0);
    assert_eq!(player.press("p").until("the game", |it| !it.shows("PAUSED")).keyboard_flags(), 30);
    player.press("\x1b[99;5u").exit_status();
    assert_restored(&player);
}

#[test]
fn a_terminal_without_the_protocol_is_asked_once_and_the_settings_say_so() {
    let home = Home::new();
    let mut player = open(&home, "", Link::PERFECT);
    player.select("Settings").press("\r").see("Input: one key, one step");
    player.press("\x1b").see("New game").select("New game").start().settle();
    assert_eq!(player.count_received("\x1b[>30u"), 1);
}

#[test]
fn a_move_under_the_protocol_sends_nothing_about_it() {
    let home = Home::new();
    let mut player = open(&home, "--queue O", KITTY);
    let questions = player.start().settle().count_received("\x1b[?u");
    player.press("\x1b[D\x1b[1;1:3D").see_piece("...##.....").settle();
    assert_eq!(player.count_received("\x1b[?u"), questions);
}

#[test]
fn a_russian_layout_plays_pauses_resumes_and_quits() {
    let home = Home::new();
    let mut player = open(&home, "--queue O", KITTY);
    player.start().press("\x1b[1073:1041:44;2;1041u\x1b[1073::44;1:3u").see_piece("...##.....");
    player.press("\x1b[1079::112;;1079u").see("PAUSED").press("з").see_piece("...##.....");
    player.press("\x1b[1079::112;;1079u").see("PAUSED");
    assert!(player.press("й").exit_status().success());
}
