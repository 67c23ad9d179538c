//! Slow links, long ones, and ones that stall.

use crate::harness::{Home, Link, Player};
use std::time::Duration;

fn play_over(home: &Home, flags: &str, link: Link) -> Player {
    let mut player = Player::spawn(home.game(flags), (80, 24), link);
    player.see("Enter to start").start();
    player
}

fn with_round_trip(millis: u64) -> Link {
    Link { round_trip: Duration::from_millis(millis), ..Link::PERFECT }
}

/// Stalls the link, and waits until the game has noticed that and paused.
fn stall_until_paused(player: &mut Player) -> &mut Player {
    player.link.is_stalled = true;
    player.until("the game to pause", |it| it.has_in_transit("PAUSED"))
}

#[test]
fn a_terminal_that_goes_silent_pauses_the_game_within_two_seconds_and_is_told_why() {
    let home = Home::new();
    let mut player = play_over(&home, "", Link::PERFECT);
    stall_until_paused(&mut player).link.is_stalled = false;
    player.see("PAUSED").see("connection went");
    let summary = player.quit();
    assert!(summary.contains("time 0:01."), "{summary}");
}

#[test]
fn keys_typed_into_a_stalled_link_do_not_work_the_pause_menu() {
    for keys in ["\x1b[B\r", "r", "p"] {
        let home = Home::new();
        let mut player = play_over(&home, "--queue OO", Link::PERFECT);
        player.press("d").see("Points 36");
        stall_until_paused(&mut player).press(keys).link.is_stalled = false;
        player.see("PAUSED").settle().see("> Resume").see("connection went");
        player.press("p").see_piece("....##....");
        assert!(player.quit().contains("pieces 1"), "{keys:?}");
    }
}

#[test]
fn a_terminal_that_merely_stops_answering_can_be_played_on() {
    let home = Home::new();
    let mut player = play_over(&home, "--queue O", Link::PERFECT);
    player.link.never_answers = true;
    player
        .see("connection went")
        .press("p")
        .see_piece("....##....")
        .press("]")
        .see_piece("........##");
}

#[test]
fn neither_a_round_trip_of_600_ms_nor_a_terminal_that_never_answers_pauses_the_game() {
    for link in [with_round_trip(600), Link { never_answers: true, ..Link::PERFECT }] {
        let home = Home::new();
        let mut player = play_over(&home, "--queue I", link);
        player.until("five rows of falling", |it| {
            it.well_row(8) == "....#....." || it.shows("PAUSED")
        });
        assert!(!player.has_received("PAUSED"));
    }
}

#[test]
fn at_600_bytes_a_second_frames_are_skipped_to_stay_within_a_second() {
    let home = Home::new();
    let link = Link { bytes_a_second: Some(600), ..Link::PERFECT };
    let mut player = play_over(&home, "--theme guideline --queue O", link);
    player.see_piece("....##....").until("the link to clear", |it| it.lag().is_zero());
    let mut worst = Duration::ZERO;
    for key in ",,,....,".repeat(20).chars() {
        worst = worst.max(player.press_separately(&key.to_string()).lag());
    }
    assert!(worst < Duration::from_secs(1), "{worst:?}");
    assert!(!player.press("[").see_piece("##........").has_received("PAUSED"));
}

#[test]
fn on_a_fast_link_with_a_round_trip_of_200_ms_no_frame_is_skipped() {
    let home = Home::new();
    let link = with_round_trip(200);
    let mut player = play_over(&home, "--theme guideline --queue O", link);
    let painted = |player: &Player| player.count_received("\x1b[48;5;");
    let before = painted(player.see_piece("....##...."));
    // The rhythm is the input: this is about the rate at which a keyboard repeats.
    for key in (",,,....,".repeat(8) + "[").chars() {
        player.press(&key.to_string()).let_real_time_pass(Duration::from_millis(35));
    }
    // Each frame paints both rows of the square. Gravity's two frames make up for a busy
    // machine that hands the game two keys at once.
    let painted = painted(player.see_piece("##........")) - before;
    assert!(painted >= 2 * 65, "{painted}");
}

#[test]
fn no_answer_to_a_query_is_left_for_the_shell() {
    for (keys, bytes_a_second) in
        [("q", None), ("\r,,dd..ddq", None), ("\r\x03", None), ("q", Some(600))]
    {
        let home = Home::new();
        let link = Link {
            bytes_a_second,
            speaks_kitty: true,
            background: Some("rgb:00/00/00"),
            ..with_round_trip(600)
        };
        let mut player = Player::spawn(home.game("-C"), (80, 24), link);
        player.see("New game").press(keys).exit_status();
        // The terminal echoes again by now, so a late answer would show before this key does.
        player.press("%").until("the echo", |it| it.received.ends_with(b"%"));
        assert!(player.received.ends_with(b")\r\n%"), "{}", player.screen());
    }
}
