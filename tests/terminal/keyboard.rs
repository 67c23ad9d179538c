//! When the kitty keyboard protocol is on, and what it brings.

use crate::harness::{DOWN, Home, LEFT, Link, Player, RIGHT};
use crate::leaving::assert_restored;
use tetrominotris::play::log::GameLog;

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

const SHIFT_DOWN: &str = "\x1b[57441;2u";
const SHIFT_UP: &str = "\x1b[57441;1:3u";

fn home_with_keys(lines: &str) -> Home {
    let home = Home::new();
    home.write(
        ".config/tetrominotris/keymap",
        format!("{}{lines}", include_str!("../../keymaps/default")),
    );
    home
}

#[test]
fn shift_ctrl_and_alt_can_be_bound_and_other_keys_work_while_they_are_down() {
    let home = home_with_keys("SHIFT = HOLD\nCTRL = LEFT WALL\nALT = RIGHT WALL");
    let mut player = open(&home, "--rules modern --queue IO", KITTY);
    player.start().settle().press(SHIFT_DOWN).see_piece("....##....");
    player.press("\x1b[93:125;2;125u").see_piece("........##").press(SHIFT_UP);
    player
        .press("\x1b[57442;5u")
        .see_piece("##........")
        .press("\x1b[1;5C\x1b[1;5:3C")
        .see_piece(".##.......");
    player.press("\x1b[57442;1:3u\x1b[57449;3u").see_piece("........##");
    player.press("\x1b[44;3u\x1b[44;3:3u\x1b[57449;1:3u").see_piece(".......##.");
    assert!(player.press("\x1b[57442;5u\x1b[99;5u").exit_status().success());
    assert!(!player.has_received("does not report"));
}

#[test]
fn the_keys_screen_binds_a_modifier_that_is_tapped_alone_but_not_one_that_types_a_key() {
    let home = Home::new();
    let mut player = open(&home, "", KITTY);
    player.select("Keys").press("\r").select("Hold");
    for (keys, bound) in [
        (format!("{SHIFT_DOWN}\x1b[49:33;2;33u"), "Hold !"),
        (format!("{SHIFT_DOWN}{SHIFT_UP}"), "Hold Shift"),
    ] {
        player
            .press("\r")
            .see("press a key")
            .until("the protocol", |it| it.keyboard_flags() == 30)
            .settle();
        // This release is of the Shift with which a player may have typed `+`.
        player
            .press(SHIFT_UP)
            .press(&keys)
            .see(bound)
            .until("its end", |it| it.keyboard_flags() == 0)
            .settle();
    }
    player.quit();

    let mut player = open(&home, "--rules modern", Link::PERFECT);
    player.start().see("does not report Shift, Ctrl or Alt, so HOLD needs");
}

#[test]
fn the_arrows_can_be_rebound_and_still_work_the_menus() {
    let home = home_with_keys("LEFT = HARD DROP\nRIGHT = LEFT WALL\nDOWN = PAUSE\nj = SOFT DROP");
    let mut player = home.play("--queue OO");
    player
        .press(RIGHT)
        .see_piece("##........")
        .press(LEFT)
        .until("a drop", |it| it.well_row(19) == "##........");
    player
        .press(DOWN)
        .see("> Resume")
        .select("Menu")
        .press("\r")
        .select("Rules")
        .press(RIGHT)
        .see("<nes>");
}

#[test]
fn under_nes_only_flags_change_the_timing_of_a_held_key() {
    let delay = |flags: &str| {
        let home = Home::new();
        home.write(".config/tetrominotris/settings", "das = 50\narr = 0\n");
        let mut player = open(&home, &format!("--rules nes -l 19 --queue O {flags}"), KITTY);
        player.start().settle().press("\x1b[D").until("a lock", |_| !home.logs().is_empty()).quit();
        let log = GameLog::decode(std::fs::read(&home.logs()[0]).unwrap()).unwrap();
        let steps: Vec<u64> = log.records().map(|record| record.at.as_millis()).take(3).collect();
        [steps[1] - steps[0], steps[2] - steps[1]]
    };
    assert_eq!([delay(""), delay("--das 100 --arr 50")], [[267, 100], [100, 50]]);
}
