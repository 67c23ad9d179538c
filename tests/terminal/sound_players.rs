//! When the system's sound player is started, and what happens when it is missing or misbehaves.
//! The players here are scripts.

use crate::harness::{FIVE_SQUARES, GAME, Home, Link, Player, Server, children_of, threads_of};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::Instant;

const BELL: &str = "\x07";
const LISTENS: &str = "exec cat >heard";
/// It takes half a second of sound, and then does whatever follows.
const BEGINS: &str = "head -c 48000 >heard;";

/// Each player notes that it was started, and then runs its script.
fn install(home: &Home, name: &str, script: &str) {
    let folder = home.path("").display().to_string();
    let text =
        format!("#!/bin/sh\nPATH=/usr/bin:/bin; cd {folder}; echo {name} >>started\n{script}\n");
    home.write("script", text);
    fs::set_permissions(home.path("script"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir_all(home.path("bin")).unwrap();
    // A file that this process had open for writing could be held busy by another test's fork.
    assert!(
        home.program("cp").args(["script", &format!("bin/{name}")]).status().unwrap().success()
    );
}

fn home_with(pacat: &str) -> Home {
    let home = Home::new();
    install(&home, "pacat", pacat);
    home
}

fn game(home: &Home, flags: &str) -> Command {
    let mut command = home.game(&format!("--queue OOOOOO {flags}"));
    command.env("PATH", home.path("bin"));
    command
}

fn started(command: Command) -> Player {
    let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
    player.see("New game").start();
    player
}

fn bytes_heard(home: &Home) -> u64 {
    home.path("heard").metadata().map_or(0, |file| file.len())
}

fn has_sound_thread(game: u32) -> bool {
    let mut names = threads_of(game).into_iter().flat_map(|it| fs::read(it.join("comm")));
    names.any(|name| name == b"sound\n")
}

fn clear_and_ring(player: &mut Player) -> &mut Player {
    player.press(FIVE_SQUARES).see("Points 280").until("the bell", |it| it.has_received(BELL))
}

#[test]
fn with_sound_off_nothing_is_started() {
    let home = home_with(LISTENS);
    let mut player = started(game(&home, ""));
    player.press(FIVE_SQUARES).see("Points 280");
    assert!(!has_sound_thread(player.id()) && !home.path("started").exists());
    player.press("m").until("sound", |_| bytes_heard(&home) > 0);
    assert!(has_sound_thread(player.id()));
}

#[test]
fn between_effects_the_player_is_kept_open_and_is_not_fed() {
    /// The silence that follows every sound.
    const TRAILING_BYTES: u64 = 38_400;
    let home = home_with(LISTENS);
    let mut player = started(game(&home, "--sound"));
    player.until("the first silence", |_| bytes_heard(&home) >= TRAILING_BYTES);
    player.press("[").see_piece("##........").await_fall();
    assert_eq!((bytes_heard(&home), children_of(player.id()).len()), (TRAILING_BYTES, 1));
    player.press("d").until("the lock", |_| bytes_heard(&home) > 2 * TRAILING_BYTES);
    assert_eq!(home.read("started"), "pacat\n");
}

#[test]
fn through_ssh_nothing_is_started_and_only_the_flag_for_music_gets_a_word() {
    for (variable, flags, complaints) in
        [("SSH_CONNECTION", "", 0), ("SSH_CLIENT", "--music=off", 0), ("SSH_TTY", "--music", 1)]
    {
        let home = home_with(LISTENS);
        home.write(".config/tetrominotris/settings", "sound = on\nmusic = on\n");
        let mut command = game(&home, flags);
        command.env(variable, "set");
        let mut player = started(command);
        clear_and_ring(&mut player).quit();
        assert_eq!(player.count_received("tetrominotris: "), complaints, "{flags}");
        assert!(!home.path("started").exists());
    }
}

#[test]
fn the_arcade_account_starts_nothing_even_for_the_mute_key() {
    let home = home_with(LISTENS);
    let bin = home.path("bin").display().to_string();
    let server = Server::start(&format!("ForceCommand PATH={bin} {GAME} --queue OOOOO\n"));
    let mut guest = server.log_in("");
    clear_and_ring(guest.see("New game").start().press("m").see("Sound is on")).quit();
    assert!(!home.path("started").exists());
}

#[test]
fn an_old_tmux_pane_is_silent_once_its_session_is_attached_through_ssh() {
    let home = home_with(&format!("echo $PPID >game; {LISTENS}"));
    home.lend("tmux");
    let tmux = |words: &[&str]| {
        let mut command = home.program("tmux");
        command.arg("-S").arg(home.path("tmux.socket")).args(["-f", "/dev/null"]).args(words);
        command
    };
    let bin = home.path("bin");
    let line = format!("PATH={} {GAME} --sound --music --queue OOOOO", bin.display());
    let mut local = started(tmux(&["new", &line]));
    local.until("sound", |_| bytes_heard(&home) > 0).press("p").see("PAUSED");
    let game = home.read("game").trim().parse().unwrap();
    local.until("the player to end", |_| children_of(game).is_empty());
    drop(local);

    let mut attach = tmux(&["attach"]);
    attach.env("SSH_CONNECTION", "set");
    let mut remote = Player::spawn(attach, (80, 24), Link::PERFECT);
    remote.see("PAUSED").press("p").until("the thread to end", |_| !has_sound_thread(game));
    clear_and_ring(&mut remote).press("\x03").exit_status();
    assert_eq!(home.read("started"), "pacat\n");
}

#[test]
fn with_no_player_there_is_one_message_and_the_bell() {
    let home = Home::new();
    let mut player = started(game(&home, "--sound --music"));
    clear_and_ring(player.see("No sound")).press("mm").see("Sound is on").quit();
    assert_eq!(player.count_received("tetrominotris: No sound"), 1);
}

#[test]
fn players_are_tried_in_turn_and_what_they_print_is_not_shown() {
    let home = home_with("echo oops; echo oops >&2; echo oops >/dev/tty; exit 1");
    install(&home, "pw-cat", "case $* in *--raw*) exit 1;; esac; exec sleep 60");
    install(&home, "aplay", LISTENS);
    let mut player = started(game(&home, "--music"));
    player.until("sound", |_| bytes_heard(&home) > 0).quit();
    assert_eq!(home.read("started"), "pacat\npw-cat\npw-cat\naplay\n");
    assert!(!player.has_received("oops") && !player.has_received("No sound"));
}

#[test]
fn a_player_that_dies_or_stalls_costs_one_message_and_leaves_the_bell() {
    for script in ["exit", "exec sleep 60"] {
        let home = home_with(&format!("{BEGINS} {script}"));
        let mut player = started(game(&home, "--sound --music"));
        player.until("sound", |_| bytes_heard(&home) > 0).press("]").see_piece("........##");
        player.see("The sound has stopped");
        assert!(children_of(player.id()).is_empty());
        player.press(FIVE_SQUARES).until("the bell", |it| it.has_received(BELL)).quit();
        assert_eq!(player.count_received("tetrominotris: The sound has stopped"), 1);
        assert_eq!(home.read("started"), "pacat\n");
    }
}

#[test]
fn a_stalled_player_has_no_terminal_and_ends_however_the_game_does() {
    for signal in [libc::SIGTERM, libc::SIGKILL] {
        let home = home_with("exec sleep 60");
        let mut player = started(game(&home, "--music"));
        let status = |id| fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
        let id = player.id();
        player.until("the player", |_| {
            children_of(id).iter().any(|&it| status(it).contains("sleep"))
        });
        let child = children_of(id)[0];
        let files = fs::read_dir(format!("/proc/{child}/fd")).unwrap().flatten();
        for file in files.flat_map(|file| fs::read_link(file.path())) {
            assert!(!file.starts_with("/dev/pts") && !file.starts_with("/dev/tty"), "{file:?}");
        }
        assert!(status(child).contains("SigBlk:\t0000000000000000"));
        player.signal(signal).exit_status();
        player.until("the player to end", |_| !status(child).contains("State:\tS"));
    }
}

#[test]
fn a_player_that_takes_all_it_is_given_gets_little_more_than_real_time() {
    const BYTES_A_SECOND: f64 = 96_000.0;
    let (home, began) = (home_with(LISTENS), Instant::now());
    started(game(&home, "--music")).until("sound", |_| bytes_heard(&home) > 150_000);
    let seconds_heard = bytes_heard(&home) as f64 / BYTES_A_SECOND;
    assert!(seconds_heard < 0.5 + 1.2 * began.elapsed().as_secs_f64());
}
