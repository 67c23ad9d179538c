//! One key, pressed by mistake, ends and spoils nothing.

use crate::harness::games::{dropped, save};
use crate::harness::{FIVE_SQUARES, Home, Link, Player, TOP_OUT, stdout};
use tetrominotris::engine::{Game, Input, Micros, Mode, Preset, Setup};

/// Leaves a saved ranked game that has lasted 21 seconds and scored.
fn save_game(home: &Home, mode: Mode) {
    let mut session = dropped(Setup::new(Preset::Classic, mode, 1), 1, 0);
    session.tick(Micros::seconds(21), Some(Input::HardDrop));
    save(home, "saved", &session);
}

#[test]
fn the_reset_key_asks_first_in_the_menu_the_game_and_the_pause() {
    let home = Home::new();
    save_game(&home, Mode::Marathon);
    let mut player = home.open("");
    player.press("r").see("GIVE UP THIS GAME?").press("rdd\r").see("> Continue").start();
    player.press("r").see("GIVE UP").press("rd n").until("the game", |it| !it.shows("GIVE UP"));
    player
        .press("pr")
        .see("> No, keep it")
        .press("\x1b")
        .until("the game", |it| !it.shows("GIVE UP"));
    let summary = player.quit();
    assert!(
        summary.contains("pieces 2") && !stdout(&home.run("--history")).contains("gave up"),
        "{summary}"
    );
}

#[test]
fn a_marathon_that_is_given_up_after_the_question_enters_the_table() {
    for continues in [false, true] {
        let home = Home::new();
        save_game(&home, Mode::Marathon);
        let mut player = home.open("");
        if continues {
            player.start();
        }
        player
            .press("r")
            .see("GIVE UP")
            .select("Yes")
            .press("\r")
            .see("Points 0")
            .see("No. 1 in its table");
        player.quit();
        assert!(stdout(&home.run("--scores")).contains("0:21."));
    }
}

#[test]
fn timed_modes_and_practice_restart_at_once() {
    let home = Home::new();
    save_game(&home, Mode::Ultra);
    home.open("").start().press("r").see("│ 3 │").see("Points 0");
    Home::new()
        .play("--queue OOOOO")
        .press(FIVE_SQUARES)
        .see("Points 280")
        .press("r")
        .see("Points 0");
}

#[test]
fn in_a_match_the_quit_key_asks_and_the_match_goes_on() {
    let home = Home::new();
    let mut player = Player::spawn(home.game("--versus bot:easy"), (80, 24), Link::PERFECT);
    player.see("│ 1 │").await_countdown().press("qq").see("Forfeit the match");
    player.press("d").until("the question to go", |it| !it.shows("Forfeit"));
    assert!(player.press("q\r").exit_status().success() && player.last_line().contains("pieces 1"));
}

#[test]
fn the_help_key_closes_what_it_opened_and_never_makes_a_game_practice() {
    let home = Home::new();
    let mut player = home.play("");
    player
        .press("?")
        .see("PAUSED")
        .see("Show a hint makes it practice")
        .see("to the wall [ ]")
        .see("sound m");
    player.press("?").see("NEXT UP").press("?").see("> Close").press("\r").see("NEXT UP");
    assert!(!player.shows("PAUSED"));
    player
        .press("p?")
        .see("> Close")
        .press("?")
        .see("> Resume")
        .press("?")
        .see("> Close")
        .press("p");
    player.until("the game", |it| !it.shows("PAUSED"));
    assert!(!player.shows("()") && !player.press("d").quit().contains("practice"));
}

#[test]
fn in_a_match_the_help_key_takes_its_line_away_again() {
    let home = Home::new();
    let mut player = Player::spawn(home.game("--versus bot:easy"), (80, 24), Link::PERFECT);
    player
        .see("NEXT")
        .press("?")
        .see("d: drop")
        .press("?")
        .until("it to go", |it| !it.shows("d: drop"));
}

#[test]
fn a_drop_key_that_is_still_being_hit_does_not_replace_the_initials() {
    let home = home_with_a_score_by_xyz();
    let mut player = home.play("");
    player.press(TOP_OUT).press_until("d", |it| it.shows("[ XYZ ]"));
    player.press("ddr\r\x03").exit_status();
    assert!(!player.has_received("Play again"));
    assert_eq!(stdout(&home.run("--scores")).matches(" XYZ ").count(), 2);
}

#[test]
fn a_returning_player_can_type_initials_that_are_all_game_keys() {
    let home = home_with_a_score_by_xyz();
    // The pause is the input: the dialog accepts a game key once it has been shown for 250 ms.
    home.play("")
        .press(TOP_OUT)
        .see("[ XYZ ]")
        .let_real_time_pass(std::time::Duration::from_millis(300))
        .press("sad")
        .see("[ SAD ]")
        .press("\r")
        .see("Play again")
        .quit();
    assert!(stdout(&home.run("--scores")).contains(" SAD "));
}

#[test]
fn esc_pauses_and_resumes_unless_the_keymap_binds_it() {
    let home = Home::new();
    home.play("--queue O").press("\x1b").see("PAUSED").press("\x1b").see_piece("....##....");
    home.write("keys", format!("{}ESC = HARD DROP", include_str!("../../keymaps/default")));
    home.play("--queue OI -k keys").press("\x1b").see("Points 36");
}

#[test]
fn a_game_that_was_steered_and_then_left_pauses_and_says_why() {
    let home = Home::new();
    let mut player = home.play("-l 12");
    player.press("[").see("PAUSED").see("No keys");
    assert!(player.quit().contains("pieces 3"));
    Home::new().play("-l 15").see("GAME OVER");
}

pub fn home_with_a_score_by_xyz() -> Home {
    let home = Home::new();
    home.play("")
        .press(TOP_OUT)
        .see("initials")
        .press("xyz")
        .see("[ XYZ ]")
        .press("\x03")
        .exit_status();
    home
}
