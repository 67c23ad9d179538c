//! Undo, the drills, and the figures that serious players go by.

use crate::harness::{BACK, DOWN, Home, Link, Player, TOP_OUT, stderr, stdout};

fn filled(player: &Player) -> usize {
    (14..20).map(|row| player.well_row(row).matches('#').count()).sum()
}

#[test]
fn an_undo_survives_a_kill_and_is_not_in_the_replay() {
    let home = Home::new();
    let mut player = home.play("--mode zen --queue OOOO");
    player.press("[d]dd").until("three squares", |it| filled(it) == 12).settle();
    player
        .press("uu")
        .until("one square", |it| filled(it) == 4)
        .press(",,d")
        .until("two", |it| filled(it) == 8);
    player.settle().signal(libc::SIGKILL).exit_status();
    assert!(
        stdout(&home.run(&format!("--verify {}", home.logs()[0].display()))).contains("pieces 2")
    );
    home.open("")
        .see("> Continue")
        .start()
        .until("the same floor", |it| it.well_row(19) == "####......");
}

#[test]
fn a_paused_login_notices_an_undo_that_left_the_log_the_same_size() {
    let home = Home::new();
    let mut first = home.play("--mode zen --queue OOOO");
    first.press("[dp").see("PAUSED").settle();
    let mut second = home.open("");
    second.press("k").see("> Continue").start().press("u]dp").see("PAUSED").quit();
    first.press("p").until("the other's move", |it| it.well_row(19) == "........##");
}

#[test]
fn undo_does_nothing_in_a_ranked_game_and_works_in_the_menus_practice_game() {
    let home = Home::new();
    let mut player = home.play("");
    assert_eq!(filled(player.press("du").see("only in zen and in practice")), 4);
    player
        .press("p")
        .see("PAUSED")
        .press(BACK)
        .see("New game")
        .select("Practice")
        .press("\r")
        .see("> Practice game");
    player.press("\r").see("practice: no table").press("d").until("a piece", |it| filled(it) == 4);
    player.press("u").until("no piece", |it| filled(it) == 0);
}

#[test]
fn the_drills_open_from_the_menu_and_from_a_flag_and_leave_no_log() {
    let home = Home::new();
    let mut player = home.open("");
    player
        .select("Practice")
        .press("\r")
        .see("PRACTICE")
        .select("Finesse")
        .press("\r")
        .see("clean 0");
    player
        .press(".[d")
        .see("Shortest: left wall ([), drop (d)")
        .press("[d")
        .see("clean 1, faults 1");
    player.press(BACK).see("New game").quit();
    let mut player = Player::spawn(home.game("--drill pc --rules turbo"), (80, 24), Link::PERFECT);
    player
        .see("Empty the well")
        .press("?")
        .until("a move", |it| it.shows("Hold this") || it.shows("Put the piece"));
    player.press("[d[d[d[d[d[d").see("No clear is left").quit();
    assert!(home.logs().is_empty());
}

#[test]
fn the_figures_show_in_play_in_the_result_and_in_the_history() {
    let home = Home::new();
    let mut player = home.play("--rules turbo --queue T");
    player
        .press("ssd")
        .see("KPP 3.00")
        .see("Faults 1")
        .press(TOP_OUT)
        .see("Play again")
        .see("finesse faults 1")
        .quit();
    home.open("").select("History").press("\r").see("finesse faults 1");
}

#[test]
fn nes_shows_its_figures_and_the_score_to_beat() {
    let home = Home::new();
    home.play("--rules nes -l 29")
        .press(&DOWN.repeat(400))
        .see("initials")
        .save_initials()
        .see("quad rate 0%")
        .quit();
    let mut player = home.play(&format!("--rules nes -l 29 --queue {}", "O".repeat(20)));
    player.see("To beat").see("Quad rate 0%").see("Burn 0");
}

#[test]
fn a_sprint_of_another_length_restarts_after_a_short_countdown() {
    let home = Home::new();
    let mut player = home.play("--rules turbo --lines 20 --sdf instant --queue OO");
    player
        .see("turbo 20-line sprint")
        .see_figure("Lines", "0/20")
        .press(DOWN)
        .until("the floor", |it| it.top_of_well() == it.well_row(19));
    player.press("r").see("│ 1 │").await_countdown().see_figure("Time", "0:00.");
    assert!(stderr(&home.run("--lines 20 --mode dig")).contains("length of a sprint"));
}
