//! A game outlives its connection.

use crate::harness::{DOWN, GAME, Home, Link, Player, RIGHT, TOP_OUT, stdout};
use std::fs;
use std::os::unix::fs::PermissionsExt;

const FLAGS: &str = "--queue OOOI";

/// One square on the floor at the left, and another moved to the right.
fn begin(home: &Home) -> Player {
    let mut player = home.open(FLAGS);
    player.press("\r[d]").see_piece("........##").settle();
    player
}

#[test]
fn after_any_ending_but_a_kill_even_the_piece_in_play_is_where_it_was() {
    let endings: [fn(&mut Player) -> &mut Player; 5] = [
        |player| player.press("q"),
        |player| player.press("\x03"),
        |player| player.hang_up(),
        |player| player.signal(libc::SIGTERM),
        |player| player.signal(libc::SIGKILL),
    ];
    for (ending, piece) in
        endings.into_iter().zip(["........##"; 4].into_iter().chain(["....##...."]))
    {
        let home = Home::new();
        ending(&mut begin(&home)).exit_status();
        let mut player = home.open("");
        player
            .see("> Continue")
            .see("36 points")
            .press("\r")
            .see("│ 3 │")
            .see_piece(piece)
            .await_countdown();
        assert_eq!(player.well_row(19), "##........");
        assert!(player.press("d").quit().contains("pieces 2"));
        assert_eq!(home.logs().len(), 1);
    }
}

#[test]
fn logs_are_private_and_verify_to_the_summary_that_the_game_printed() {
    let home = Home::new();
    let summary = begin(&home).quit();
    let log = &home.logs()[0];
    assert_eq!(stdout(&home.run(&format!("--verify {}", log.display()))).trim(), summary);
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode(log), mode(log.parent().unwrap())], [0o600, 0o700]);
}

#[test]
fn the_reset_key_gives_the_saved_game_up() {
    let home = Home::new();
    begin(&home).quit();
    assert!(home.open("").see("Continue").press("r").quit().contains("pieces 0"));
    assert!(stdout(&home.run("--history")).contains("gave up"));
}

#[test]
fn flags_for_another_game_leave_the_saved_one_alone() {
    let home = Home::new();
    begin(&home).quit();
    for flags in ["--rules modern", "--seed 5", "-w 12", "--queue OOO"] {
        let mut player = home.open(flags);
        assert!(!player.shows("Continue"), "{flags}");
        player.start().press(TOP_OUT).see("GAME OVER").quit();
    }
    home.open(FLAGS).see("36 points");
    home.open("-C --rules classic").see("36 points");
}

#[test]
fn a_saved_game_that_is_too_large_for_the_window_says_so_and_leads_back_to_the_menu() {
    let home = Home::new();
    home.play("-w 30").press("d").quit();
    let mut player = Player::spawn(home.game(""), (30, 24), Link::PERFECT);
    player.see("34x12").press("\r").see("It needs 34x12").press("\x1b").see("New game");
}

#[test]
fn every_mode_resumes_after_a_hang_up() {
    for mode in ["sprint", "ultra", "dig", "zen"] {
        let home = Home::new();
        let mut player = home.play(&format!("--rules modern --mode {mode} --queue OT"));
        player.press("d").see_figure("Level", "1").settle().hang_up().exit_status();
        let summary = home.open("").see("Continue").start().press("d").quit();
        assert!(summary.contains("pieces 2") && summary.contains(mode), "{summary}");
    }
}

#[test]
fn a_second_login_is_not_offered_a_game_that_is_being_played() {
    let home = Home::new();
    let mut first = begin(&home);
    let mut second = home.open(FLAGS);
    assert!(!second.shows("Continue"));
    assert!(second.start().press("ddd").quit().contains("pieces 3"));
    assert!(first.quit().contains("pieces 1"));
    assert_eq!(home.logs().len(), 2);
}

#[test]
fn a_paused_game_can_be_taken_over_but_is_never_played_twice_at_once() {
    let home = Home::new();
    let mut first = begin(&home);
    first.press("p").see("PAUSED");
    let mut second = home.open("");
    second
        .see("> New game")
        .select("Continue")
        .see("paused in another login")
        .start()
        .press("d")
        .settle();
    first.press("p").see("taken over by another login");
    let summary = second.quit();
    first.quit();
    assert!(summary.contains("pieces 2"));
    assert_eq!(
        stdout(&home.run(&format!("--verify {}", home.logs()[0].display()))).trim(),
        summary
    );
}

#[test]
fn a_game_that_another_login_has_discarded_is_not_played_into_a_deleted_file() {
    let home = Home::new();
    home.play("").press("d").quit();
    let mut slower = home.open("");
    home.open("").see("> Continue").press("r").quit();
    slower.see("> Continue").press("\r").see("taken over by another login");
}

#[test]
fn the_menu_warns_before_a_new_game_gives_up_the_saved_one() {
    let home = Home::new();
    begin(&home).quit();
    home.open(FLAGS)
        .select("Level")
        .press("\r")
        .see("> New game")
        .see("Gives up saved game")
        .see("Continue");
}

#[test]
fn a_login_whose_link_has_died_unnoticed_hands_its_game_to_the_next() {
    let home = Home::new();
    let mut first = begin(&home);
    first.link.is_stalled = true;
    let marker =
        fs::File::open(home.state("unfinished").join(home.logs()[0].file_name().unwrap())).unwrap();
    first.until("the game to be let go", |_| marker.try_lock().is_ok());
    drop(marker);
    assert!(home.open("").see("> Continue").start().press("d").quit().contains("pieces 2"));
    first.link.is_stalled = false;
    first.see("PAUSED").press("p");
    assert!(first.quit().contains("pieces 2"));
}

#[test]
fn a_damaged_log_costs_one_message_and_only_what_was_damaged() {
    for (cut, message, has_continue) in
        [(3, "It goes on from before that", true), (100, "put aside", false)]
    {
        let home = Home::new();
        begin(&home).quit();
        let (log, whole) = (&home.logs()[0], fs::read(&home.logs()[0]).unwrap());
        fs::write(log, &whole[..whole.len() - cut]).unwrap();
        let mut player = home.open("");
        assert_eq!(player.see("damaged at byte").see(message).shows("36 points"), has_continue);
        player.quit();
        assert!(log.with_extension("damaged").exists() && !home.open("").settle().shows("damaged"));
    }
}

#[test]
fn an_unwritable_home_costs_one_message_and_the_game_still_goes_to_the_menu_and_back() {
    let home = Home::new();
    home.write("file", "");
    let mut command = home.game(FLAGS);
    command.env("HOME", home.path("file"));
    let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
    player.see("New game").press("\rd").see("Games cannot be saved").press(",dp").see("PAUSED");
    player.select("Menu").press("\r").see("> Continue").start().press("d");
    assert!(player.quit().contains("pieces 3"));
    assert_eq!(player.screen().matches("cannot be saved").count(), 1);
}

#[test]
fn a_glance_at_another_game_hides_no_saved_one_and_each_can_be_continued() {
    let home = Home::new();
    begin(&home).quit();
    home.open("--daily").press("\r").see("│ 3 │").quit();
    assert_eq!(home.logs().len(), 1);
    home.play("--rules handheld --mode zen").press("dd").quit();
    let summary = home
        .open("")
        .see("Continue <1/2: ")
        .see("handheld zen")
        .press(RIGHT)
        .see("36 points")
        .start()
        .quit();
    assert!(summary.contains("pieces 1"), "{summary}");
    let mut player = home.open("");
    player.select("History").press("\r").see("HISTORY").see("Enter: continue");
    while !player.settle().screen().lines().any(|line| line.contains('>') && line.contains("zen")) {
        player.press(DOWN);
    }
    assert!(player.press("\r").see("│ 3 │").quit().contains("pieces 2"));
}

#[test]
fn a_login_whose_link_stalls_keeps_its_game_from_a_new_one_and_has_it_back() {
    let home = Home::new();
    let mut first = begin(&home);
    first.link.is_stalled = true;
    let marker = home.state("unfinished").join(home.logs()[0].file_name().unwrap());
    first.until("the game to be stranded", |_| marker.metadata().unwrap().len() > 0);
    home.open(FLAGS).see("> Continue").select("New game").start().quit();
    first.link.is_stalled = false;
    first
        .see("PAUSED")
        .until("the game to be back", |_| marker.metadata().unwrap().len() == 0)
        .settle();
    home.open(FLAGS).see("> New game").press("r").quit();
    assert!(first.press("p").see_piece("........##").press("d").quit().contains("pieces 2"));
}

#[test]
fn a_new_game_does_not_end_one_that_another_login_opened_after_the_menu_did() {
    let home = Home::new();
    begin(&home).quit();
    let (mut slower, mut faster) = (home.open(FLAGS), home.open(FLAGS));
    faster.press("\rp").see("PAUSED").settle();
    slower.press("r").quit();
    assert!(faster.press("p").see_piece("........##").press("d").quit().contains("pieces 2"));
}

#[test]
fn a_save_that_failed_is_tried_again_at_a_lock_at_a_pause_and_on_leaving() {
    for (before, after, pieces) in [("", "d", 2), ("", "p", 1), ("p", "q", 1), ("p\x7f", "q", 1)] {
        let home = Home::new();
        let mut command = home.program("sh");
        command.args(["-c", &format!("ulimit -S -f 0; exec $0 {FLAGS}"), GAME]);
        let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
        player.see("New game").press("\rd").see("cannot be saved").press(before).settle();
        stdout(
            &home
                .program("prlimit")
                .args(["--fsize=unlimited", "-p", &player.id().to_string()])
                .output()
                .unwrap(),
        );
        let verified = || home.run(&format!("--verify {}", home.logs()[0].display())).stdout;
        let expected = format!("pieces {pieces}");
        player
            .press(after)
            .until("the save", |_| String::from_utf8_lossy(&verified()).contains(&expected));
    }
}

/// Starts the game where no file can be locked, as on some NFS homes.
fn without_flock(home: &Home) -> Player {
    if !home.path("nolock.so").exists() {
        home.write(
            "nolock.c",
            "#include <errno.h>\nint flock(int file, int how) { errno = ENOLCK; return -1; }",
        );
        stdout(
            &home
                .program("cc")
                .args(["-shared", "-fPIC", "-o", "nolock.so", "nolock.c"])
                .output()
                .unwrap(),
        );
    }
    let mut command = home.game(FLAGS);
    command.env("LD_PRELOAD", home.path("nolock.so"));
    let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
    player.see("New game");
    player
}

#[test]
fn where_flock_fails_two_logins_still_never_write_one_log() {
    let home = Home::new();
    let mut first = without_flock(&home);
    first.press("\rd").see("Points 36").settle();
    assert!(!without_flock(&home).shows("Continue"));
    first.press("p").see("PAUSED").settle();
    let mut second = without_flock(&home);
    second.see("> New game").select("Continue").start().press("d").see("Points 68").settle();
    first.press("p").see("taken over by another login");
    second.signal(libc::SIGKILL).exit_status();
    let summary = without_flock(&home).see("> Continue").start().press("d").quit();
    assert!(summary.contains("pieces 3"), "{summary}");
    assert_eq!(
        stdout(&home.run(&format!("--verify {}", home.logs()[0].display()))).trim(),
        summary
    );
}
