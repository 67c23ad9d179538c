//! The title screen, and play in small windows.

use crate::harness::{BACK, Home, LEFT, Link, Player, RIGHT, TOP_OUT, stdout};
use crate::stray_keys::home_with_a_score_by_xyz;

fn is_colored(player: &Player) -> bool {
    player.cells().iter().any(|cell| cell.pen().background().is_some())
}

#[test]
fn one_named_key_turns_colour_on_for_good_and_each_rule_set_gets_its_theme() {
    for settings in ["", "theme = mono\n"] {
        let home = Home::new();
        home.write(".config/tetrominotris/settings", settings);
        let mut player = home.open("");
        assert!(!is_colored(player.see("c adds colour")));
        player.press("c").until("colour", |it| is_colored(it) && !it.shows("adds colour")).quit();
        home.open("").see("Theme nes").select("Rules").press(LEFT).see("Theme guideline");
    }
}

#[test]
fn modern_rules_offer_the_guideline_keys_only_in_place_of_the_built_in_ones() {
    let home = Home::new();
    assert!(!home.open("--rules modern -k vi").press("g").settle().shows("guideline keys"));
    let mut player = home.open("");
    assert!(!player.press("g").settle().shows("guideline keys"));
    player.select("Rules").press(LEFT).see("Space turns here").see("g guideline keys").press("g");
    player
        .until("the offer to go", |it| !it.shows("guideline keys"))
        .start()
        .see("Space drop")
        .quit();
    assert!(stdout(&home.run("--print-keymap")).contains("SPACE          = HARD DROP"));
}

#[test]
fn the_title_shows_the_best_scores_of_the_chosen_game_and_keeps_the_sound_on() {
    let home = home_with_a_score_by_xyz();
    let mut player = home.open("");
    player.see("BEST HERE").see("1 XYZ").select("Mode").press(RIGHT).see("No scores yet");
    player.select("High scores").press(RIGHT).see("> History").press("m").see("m mutes").quit();
    home.open("").see("m mutes");
}

#[test]
fn the_default_board_plays_in_40x14_with_utf8_and_names_the_size_it_needs_without() {
    let home = Home::new();
    let mut player = Player::spawn(home.game("--queue OOOOO"), (40, 14), Link::PERFECT);
    player.see("New game").start().press(crate::harness::FIVE_SQUARES).see_figure("Points", "280");
    player
        .press("p")
        .select("Keys")
        .press("\r")
        .see("d: drop")
        .see("q: quit")
        .press(BACK)
        .see("> Keys")
        .press("p")
        .see("Points");
    let home = Home::new();
    let mut command = home.game("");
    command.env("LANG", "en_US.ISO-8859-1");
    Player::spawn(command, (40, 14), Link::PERFECT).see("New game").press("\r").see("needs 24x22");
}

#[test]
fn a_match_at_40x25_shows_the_opponent_the_keys_and_at_its_end_both_boards() {
    let home = Home::new();
    let mut player = Player::spawn(home.game("--versus bot:easy"), (40, 25), Link::PERFECT);
    player.see("you: 0").see("easy: 0").see("NEXT").press("?").see("d: drop");
    for _ in 0..2 {
        player.see("│ 1 │").await_countdown().press(TOP_OUT);
    }
    player.see("You lose").see("you: 0").see("easy: 2");
}
