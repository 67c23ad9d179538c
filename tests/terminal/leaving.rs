//! However the program ends or stops, the terminal is as it was.

use crate::harness::{GAME, Home, Link, Player};
use std::time::{Duration, Instant};

pub fn assert_restored(player: &Player) {
    assert!(
        player.terminal.cursor().visible
            && player.terminal.active_screen_kind() == avt::ScreenKind::Primary
    );
    for (on, off) in [("[?1004h", "[?1004l"), ("[>30u", "[<u")] {
        assert_eq!(player.count_received(on), player.count_received(off), "{on}");
    }
    let text = String::from_utf8_lossy(&player.received);
    assert!(text.rfind("\x1b]104") > text.rfind("\x1b]4;"), "the palette was not reset");
    for definition in text.split("\x1b]4;").skip(1) {
        let slot = definition.split(';').next().unwrap();
        let reset_at = text.rfind(&format!("\x1b]104;{slot}\x07"));
        assert!(reset_at > text.rfind("\x1b]4;"), "slot {slot} was not reset by its number");
    }
}

#[test]
fn quitting_and_every_fatal_signal_restore_the_terminal_and_print_the_summary() {
    let signals =
        [libc::SIGTERM, libc::SIGHUP, libc::SIGINT, libc::SIGQUIT].map(|it| ("", it, 128 + it));
    for (keys, signal, code) in
        [("q", 0, 0), ("Q", 0, 0), ("\x03", 0, 0)].into_iter().chain(signals)
    {
        let home = Home::new();
        let mut player = home.play("-C");
        assert!(!player.has_its_modes_back() && !player.terminal.cursor().visible);
        assert_eq!(player.press(keys).signal(signal).exit_status().code(), Some(code));
        assert_restored(&player);
        assert!(player.has_its_modes_back() && !player.terminal.bracketed_paste_mode());
        assert!(player.last_line().starts_with("Score 0, lines 0, level 0, pieces 0"));
    }
}

#[test]
fn ctrl_z_gives_the_shell_a_sound_terminal_and_fg_comes_back_paused_and_repainted() {
    let home = Home::new();
    let mut shell = home.program("sh");
    shell.arg("-i").env("PS1", "shell> ");
    let mut player = Player::spawn(shell, (80, 24), Link::PERFECT);
    player.see("shell>").press(&format!("{GAME} -C\r")).see("New game").start();
    player.press("\x1a").see("Stopped").until("the modes", Player::has_its_modes_back);
    assert_restored(&player);
    player.resize((60, 30)).press("fg\r").see("PAUSED").see("suspended").see("STATS").see("HELP");
    player.press("\x1a").until("a second stop", |it| it.count_received("Stopped") == 2);
    player.press("bg; wait; kill %1; kill -CONT %1\r").see("Score 0");
    assert_restored(&player);
}

#[test]
fn a_palette_that_could_not_be_put_back_is_left_alone() {
    let home = Home::new();
    let mut command = home.game("-C");
    command.env("TERM", "rxvt-unicode-256color");
    let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
    let blue = Some(avt::Color::Indexed(75));
    player.until("colour", |it| it.cells().iter().any(|cell| cell.pen().background() == blue));
    assert!(!player.has_received("\x1b]4;"));
}

#[test]
fn a_game_that_was_stopped_from_outside_loses_no_time() {
    let home = Home::new();
    let mut player = home.play("");
    // A whole second would show in the summary if it were counted as time played.
    player.settle().signal(libc::SIGSTOP).let_real_time_pass(Duration::from_secs(1));
    player.signal(libc::SIGCONT).see("PAUSED");
    assert!(player.quit().contains("time 0:00."));
}

#[test]
fn a_closed_terminal_ends_the_process_even_when_no_sighup_comes() {
    for keys in ["", "\r", "\rp"] {
        let home = Home::new();
        // The shell leads the session and ignores the signal, so it never reaches the game.
        let mut command = home.program("sh");
        command.args(["-c", "trap '' HUP; $0; true", GAME]);
        let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
        player.see("New game").press(keys).see(["Enter to", "[]", "PAUSED"][keys.len()]);
        let closed_at = Instant::now();
        player.hang_up().exit_status();
        assert!(closed_at.elapsed() < Duration::from_secs(1));
    }
}
