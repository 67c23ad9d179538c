//! A game, from the first key to the last.

use crate::harness::{DOWN, FIVE_SQUARES, Home, LEFT, Link, Player, RIGHT, TOP_OUT, UP};
use std::time::Duration;

#[test]
fn five_squares_clear_two_lines_and_the_summary_says_so() {
    let home = Home::new();
    let mut player = home.open("--queue OOOOOI");
    player
        .press(&format!("\r{FIVE_SQUARES}"))
        .see("Points 280")
        .see("====================")
        .see("Double 1");
    player.until("the rows to go", |it| {
        it.well_row(19) == ".........." && it.top_of_well() == "....#....."
    });
    assert!(player.quit().starts_with("Score 280, lines 2, level 0, pieces 5, "));
}

#[test]
fn both_forms_of_the_arrows_steer_and_gravity_pulls() {
    let home = Home::new();
    let mut player = home.play("--queue I");
    player.press(LEFT).see_piece("...#......").press("\x1bOD").see_piece("..#.......");
    player
        .press(RIGHT)
        .press("\x1bOC")
        .press(UP)
        .see_piece("...####...")
        .press(DOWN)
        .press("\x1bOB");
    player.until("a fall", |it| it.well_row(5) == "...####...");
}

#[test]
fn a_split_arrow_is_one_key_and_reports_and_pastes_are_none() {
    let home = Home::new();
    // No real terminal puts an answer in the middle of a key, as the simulated one could here.
    let silent = Link { never_answers: true, ..Link::PERFECT };
    let mut player = Player::spawn(home.game("--queue O"), (80, 24), silent);
    player.see("New game").start();
    for (start, end) in [("\x1b[1", "D"), ("\x1b[", "D"), ("\x1bO", "D")] {
        player.press_separately(start).press(end);
    }
    player
        .press("\x1b[6~\x1b[<0;3;4M\x1b[M dd\x1b[200~ddq\x1b[201~\x1b[77;3D")
        .see_piece(".##.......");
    assert!(player.quit().contains("pieces 0"));
}

#[test]
fn a_held_drop_key_does_not_pour_pieces() {
    let home = Home::new();
    let mut player = home.play("--seed 1");
    (0..30).for_each(|_| _ = player.press_separately("d"));
    assert!(player.quit().contains("pieces 1,"));
}

#[test]
fn a_pause_hides_the_board_stops_the_clock_and_costs_nothing() {
    let home = Home::new();
    let mut player = home.open("--queue OO");
    for keys in ["", "\rdp"] {
        player.press(keys).see(if keys.is_empty() { "Enter to start" } else { "PAUSED" });
        // This outlasts a step of gravity, and would show in the summary if the clock ran.
        player.assert_idle_for(Duration::from_millis(1100));
    }
    assert_eq!(player.well_row(19), "..........");
    assert!(player.press("\r").quit().contains("pieces 1, time 0:00."));
}

#[test]
fn losing_focus_pauses() {
    Home::new().play("").press("\x1b[O").see("PAUSED").see("window lost");
}

#[test]
fn the_reset_key_starts_anew() {
    let home = Home::new();
    let mut player = home.open("--queue OI");
    player.press("\rd").see("Points 36").press("r").see("Points 0").see_piece("....##....");
}

#[test]
fn a_board_file_is_the_starting_stack() {
    let home = Home::new();
    home.write("board", "#.........\r\n####..####\r\n");
    let mut player = home.play("--board board --queue O");
    player.until("the stack", |it| {
        [it.well_row(18), it.well_row(19)] == ["#.........", "####..####"]
    });
    player.press("d").see("Single 1").see("practice");
}

#[test]
fn help_is_made_from_the_keymap_in_force() {
    let home = Home::new();
    let mut player = home.play("-k vi --queue O");
    player.see("Left h left").see("Space hard drop").press("hd").see_piece("...##.....");
    assert!(player.press(" ").quit().contains("pieces 1"));
}

#[test]
fn modern_rules_hold_show_a_ghost_and_name_clears() {
    let home = Home::new();
    home.write("board", "#####.####\n".repeat(8));
    let mut player = home.play("--rules modern --board board --queue OII");
    player.see("HOLD").see("::::").press("csd").see("QUAD");
    player.until("the next piece", |it| it.top_of_well() == "...####...");
    player.press("sd").see("BACK-TO-BACK").see("COMBO 1").see("PERFECT CLEAR");
}

#[test]
fn a_piece_that_spawns_above_the_well_is_drawn_whole_at_80x24() {
    let home = Home::new();
    let mut player = home.open("--rules handheld --queue T");
    let is_whole = |screen: String| {
        screen
            .lines()
            .take(2)
            .map(|row| row.chars().skip(30).take(20).collect::<String>().matches("[]").count())
            .eq([1, 3])
    };
    player.press("\r").until("both rows of the T", |it| is_whole(it.screen()));
}

#[test]
fn winning_looks_different_from_topping_out() {
    let home = Home::new();
    let flags = format!("--rules modern --mode sprint -w 4 --queue {}", "I".repeat(40));
    let mut player = home.play(&flags);
    player
        .see_figure("Lines", "0/40")
        .see_figure("Time", "0:00.")
        .press(&"d".repeat(40))
        .see_figure("Lines", "39/40")
        .see("YOU WIN!");
    player.see("Pieces/s").see("Singles 40");
    assert!(!player.shows("####"));
    Home::new().play("--seed 1").press(TOP_OUT).see("GAME OVER").see("####################");
}

#[test]
fn each_mode_shows_its_goal_even_on_the_smallest_screen() {
    for (mode, in_panel, on_floor) in [
        ("marathon", "Lines 0/10", "Score 0 0/10"),
        ("sprint", "Lines 0/40", "0 0/40 0:0"),
        ("ultra", "Time left 2:00", "Score 0 1:5"),
        ("dig", "Garbage 0/10", "0 0/10 0:0"),
        ("zen", "Lines 0", "Score 0 "),
    ] {
        let home = Home::new();
        home.open(&format!("--mode {mode}")).start().see(in_panel).resize((24, 22)).see(on_floor);
    }
}

#[test]
fn the_bell_rings_only_when_asked_for_and_mute_stops_it() {
    for (flags, keys, bells) in [("", "", 0), ("--sound", "", 1), ("--sound", "m", 0), ("", "m", 1)]
    {
        let home = Home::new();
        let mut player = home.open(&format!("--queue OOOOO {flags}"));
        player.press(&format!("\r{keys}{FIVE_SQUARES}")).see("Points 280").quit();
        assert_eq!(player.count_received("\x07"), bells, "{flags} {keys}");
    }
}

#[test]
fn a_hint_outlines_a_place_and_makes_the_game_practice() {
    let home = Home::new();
    let mut player = home.play("");
    assert!(!player.shows("practice"));
    player
        .press("?")
        .see("PAUSED")
        .select("Show a hint")
        .press("\r")
        .until("four cells", |it| it.screen().matches("()").count() == 4)
        .see("practice");
    assert!(player.quit().contains("practice"));
}

#[test]
fn with_key_releases_a_held_key_repeats_and_none_sticks_after_a_pause() {
    let home = Home::new();
    let link = Link { speaks_kitty: true, ..Link::PERFECT };
    let mut player = Player::spawn(home.game("--queue O --das 60 --arr 10"), (80, 24), link);
    player.see("New game").select("Settings").press("\r").see("Input: presses and releases");
    player.press("\x1b[27u").see("New game").select("New game").start();
    player.press("\x1b[D").see_piece("##........");
    player.press("\x1b[1;1:3D\x1b[C\x1b[1;1:3C").see_piece(".##.......");
    player
        .press("\x1b[C\x1b[O")
        .see("PAUSED")
        .press("\x1b[112u\x1b[112;1:3u")
        .see_piece("..##......");
    assert_eq!(player.await_fall().top_of_well(), "..##......");
    assert!(player.press("\x1b[99;5u").exit_status().success());
}

#[test]
fn the_demo_plays_until_a_key_brings_the_menu() {
    let home = Home::new();
    let mut player = Player::spawn(home.game("--demo -l 9"), (80, 24), Link::PERFECT);
    player
        .see("Demo")
        .see("Lines 0/10")
        .until("a line", |it| !it.shows("Lines 0/10"))
        .press("x")
        .see("New game");
    assert!(home.logs().is_empty());
}
