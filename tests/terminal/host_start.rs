//! How `--host` starts, and what it says when it cannot. Scripts stand in for ssh.

use crate::harness::{GAME, Home, Link, Player, is_running, stderr, stdout};
use std::process::Command;

/// The script gets the host's name and the command as its arguments.
fn through(home: &Home, script: &str, flags: &str) -> Command {
    home.write("fake-ssh", script.replace("SERVE", &format!("HOME=$HOME/far {GAME} --serve")));
    let mut command = home.game(flags);
    command.env("TETROMINOTRIS_SSH", "sh fake-ssh");
    command
}

fn spawn(command: Command) -> Player {
    Player::spawn(command, (80, 24), Link::PERFECT)
}

#[test]
fn each_failure_is_one_line_with_its_remedy_before_the_screen_is_taken() {
    let failures = [
        (
            "echo 'ssh: Could not resolve hostname far: Name or service not known' >&2; exit 255",
            "no host is called far; check",
        ),
        ("echo 'me@far: Permission denied (publickey).' >&2; exit 255", "refused the login; use"),
        (
            "printf '@@@@\\nWARNING\\nHost key verification failed.\\n' >&2; exit 255",
            "run ssh far to see why",
        ),
        (
            "echo 'bash: line 1: tetrominotris: command not found' >&2; exit 127",
            "give its path there with --host-program",
        ),
        (
            "echo 'tetrominotris: --serve is not a flag; --help lists them' >&2; exit 2",
            "older version; ask",
        ),
        ("printf '\\0tetrominotris\\0c'; cat >/dev/null", "newer version; upgrade"),
        ("printf 'No \\033[2Jshell\\n' >&2; exit 1", "(No ?[2Jshell); try"),
        ("yes", "garbled"),
    ];
    // On a busy machine even these can take long enough for the hint to be printed.
    let is_not_the_hint = |line: &&str| !line.starts_with("Waiting for far");
    for (script, expected) in failures {
        let home = Home::new();
        let mut player = spawn(through(&home, script, "--host far"));
        assert_eq!(player.exit_status().code(), Some(1));
        let printed = String::from_utf8_lossy(&player.received);
        assert!(
            printed.contains(expected)
                && printed.lines().filter(is_not_the_hint).count() == 1
                && !printed.contains('\x1b'),
            "{printed:?}"
        );
    }
}

#[test]
fn a_shell_that_prints_a_greeting_just_works_and_ssh_gets_the_host_as_one_argument() {
    let home = Home::new();
    let script = "printf '%s\\n' \"$@\" >arguments; printf 'Welcome\\033]0;x\\007\\n'; SERVE";
    let mut player = spawn(through(&home, script, "--host me@far"));
    assert!(!player.see("me@far: connected").has_received("Welcome"));
    assert_eq!(home.read("arguments"), "me@far\ntetrominotris\n--serve\n");
}

#[test]
fn a_name_that_could_be_a_flag_or_a_command_starts_nothing() {
    let home = Home::new();
    for name in ["-oProxyCommand=x", "me@-x", "a;b", "$(x)", "`x`", "a b", "a\nb", "", "@far"] {
        let output = through(&home, "touch started", "--scores")
            .arg(format!("--host={name}"))
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(2) && stderr(&output).contains("--host cannot be"),
            "{output:?}"
        );
    }
    assert!(!home.path("started").exists());
}

#[test]
fn a_password_is_asked_for_before_the_screen_and_never_again() {
    let home = Home::new();
    let script = "printf 'password: ' >/dev/tty && read word </dev/tty || { echo 'Permission denied' >&2; exit 255; }
                  echo $$ >pid; exec env SERVE";
    let mut player = spawn(through(&home, script, "--host far"));
    assert!(!player.see("password:").has_received("\x1b"));
    player.press("secret\r").see("far: connected").start();
    crate::harness::signal(home.read("pid").trim().parse().unwrap(), libc::SIGKILL);
    player
        .see("far: offline")
        .see("asks for a login")
        .press("d")
        .until("a piece to land", |it| it.well_row(19).contains('#'));
    assert_eq!(player.count_received("password"), 1);
}

#[test]
fn a_command_that_never_answers_does_not_keep_the_game_from_starting() {
    let home = Home::new();
    spawn(through(&home, "exec sleep 60", "--host far")).see("New game").see("cannot be reached");
}

#[test]
fn the_setting_names_a_host_and_none_or_a_score_file_overrides_it() {
    let home = Home::new();
    home.write(".config/tetrominotris/settings", "host = far\n");
    for (flags, heading) in [
        ("", "High scores on far"),
        ("--host none", "High scores in /"),
        ("--hiscores x", "High scores in x"),
    ] {
        assert!(
            stdout(&through(&home, "SERVE", &format!("--scores {flags}")).output().unwrap())
                .starts_with(heading)
        );
    }
    assert!(stderr(&home.run("--host far --hiscores x")).contains("cannot go with"));
}

#[test]
fn a_user_at_a_host_is_told_how_to_say_that() {
    assert!(stderr(&Home::new().run("--versus bob@far")).contains("use --host far --versus bob"));
}

#[test]
fn a_host_whose_game_is_missing_for_a_while_is_dialled_again() {
    let home = Home::new();
    let script = "test -e upgrading && { echo 'tetrominotris: not found' >&2; exit 127; }; echo $$ >pid; exec env SERVE";
    let mut player = spawn(through(&home, script, "--host far"));
    player.see("far: connected");
    home.write("upgrading", "");
    crate::harness::signal(home.read("pid").trim().parse().unwrap(), libc::SIGKILL);
    player.see("has no tetrominotris");
    std::fs::remove_file(home.path("upgrading")).unwrap();
    player.see("far: connected");
}

/// A helper that asks for a passphrase with the echo off, under a command that waits for it.
const ASKS_FOR_A_PASSPHRASE: &str = "sh -c 'echo $$ >pid; trap \"\" INT TERM; stty -echo </dev/tty
    printf \"passphrase: \" >/dev/tty; read word </dev/tty; stty echo </dev/tty' </dev/null >/dev/null";

#[test]
fn ctrl_c_at_a_prompt_plays_offline_and_no_typed_letter_or_process_is_left() {
    let home = Home::new();
    let mut player =
        spawn(through(&home, &format!("{ASKS_FOR_A_PASSPHRASE}; SERVE"), "--host far"));
    player.see("passphrase:").see("Ctrl-C stops waiting, and plays offline").press("my secret\x03");
    player.see("New game").see("you stopped waiting for far").see("far: offline");
    player.until("the helper to end", |_| !is_running(&home.read("pid")));
    player.see("m adds sound").quit();
    assert!(player.has_its_modes_back() && !home.path(".config").exists());
}

#[test]
fn the_screen_stays_the_shells_while_a_prompt_outlasts_the_ssh_that_started_it() {
    let home = Home::new();
    let script = format!(
        "{ASKS_FOR_A_PASSPHRASE} & until test -e gone; do sleep 0.1; done; echo $$ >ended; exit 255"
    );
    let mut player = spawn(through(&home, &script, "--host far"));
    player.see("passphrase:").see("Ctrl-C stops waiting").settle().press("my se");
    home.write("gone", "");
    player.until("ssh to end", |_| home.path("ended").exists()).settle();
    assert!(!player.has_received("\x1b"));
    player.press("cm\r").see("New game").see("cannot be reached").quit();
    assert!(!home.path(".config").exists(), "no letter of it changed a setting");
}

#[test]
fn nothing_that_was_started_outlives_the_game_however_that_ends() {
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGKILL] {
        let home = Home::new();
        let mut player =
            spawn(through(&home, &format!("{ASKS_FOR_A_PASSPHRASE}; SERVE"), "--host far"));
        player.see("passphrase:").signal(signal).exit_status();
        player.until("the helper to end", |_| !is_running(&home.read("pid")));
        assert!(signal == libc::SIGKILL || player.has_its_modes_back());

        let script = "trap '' HUP; sleep 600 & echo $! >pid; SERVE";
        let mut player = spawn(through(&home, script, "--host far"));
        player.see("far: connected").signal(signal).exit_status();
        player.until("the helper to end", |_| !is_running(&home.read("pid")));
    }
}

#[test]
fn with_a_host_in_the_settings_the_game_always_starts_and_says_why_it_is_offline() {
    for (complaint, reason, state) in [
        (
            "ssh: Could not resolve hostname far: Name or service not known",
            "no host is called far",
            "reconnecting",
        ),
        ("me@far: Permission denied (publickey).", "far refused the login", "offline"),
        ("Host key verification failed.", "does not trust the key", "offline"),
    ] {
        let home = Home::new();
        home.write(".config/tetrominotris/settings", "host = far\n");
        let mut player = spawn(through(&home, &format!("echo '{complaint}' >&2; exit 255"), ""));
        player.see("New game").see(reason).see(&format!("far: {state}"));
        player.select("High scores").press("\r").see("There is no link to far").see(reason);
    }
}

#[test]
fn the_program_on_the_host_can_be_named_and_reaches_its_shell_as_one_word() {
    let home = Home::new();
    std::fs::create_dir(home.path("my $(bin);")).unwrap();
    std::os::unix::fs::symlink(GAME, home.path("my $(bin);/game")).unwrap();
    home.write(".config/tetrominotris/settings", "host = far\nhost-program = ~/my $(bin);/game\n");
    let scores = |flags| {
        through(&home, "shift; PATH=/usr/bin:/bin exec bash -c \"$*\"", flags).output().unwrap()
    };
    assert!(stdout(&scores("--scores")).starts_with("High scores on far"));
    assert!(
        stderr(&scores("--scores --hos other")).contains("other has no tetrominotris on its PATH")
    );
    assert!(
        stderr(&scores("--scores --host-program /no/game")).contains("far has no /no/game; give")
    );
    for bad in ["--scores --host-program a'b", "--scores --host-program=-x"] {
        assert!(stderr(&scores(bad)).contains("--host-program cannot be"));
    }
}

/// An interactive shell, in which ssh asks for a word and then serves.
fn shell_whose_ssh_prompts(home: &Home) -> Player {
    let script = "stty -echo </dev/tty; printf 'word: ' >/dev/tty; read word </dev/tty; stty echo </dev/tty; SERVE";
    drop(through(home, script, ""));
    let mut shell = home.program("bash");
    shell.args(["--norc", "--noediting", "-i"]).envs([
        ("TETROMINOTRIS_SSH", "sh fake-ssh"),
        ("GAME", GAME),
        ("PS1", "ready "),
    ]);
    let mut player = spawn(shell);
    player.see("ready");
    player
}

#[test]
fn ssh_can_prompt_in_a_pipeline_and_after_a_start_in_the_background() {
    let home = Home::new();
    let mut player = shell_whose_ssh_prompts(&home);
    player
        .press("$GAME --scores --host far | tr a-z A-Z\r")
        .see("word:")
        .press("x\r")
        .see("HIGH SCORES ON FAR");

    let mut player = shell_whose_ssh_prompts(&home);
    player.press("set -b; $GAME --host far &\r").see("Stopped").press("fg\r").see("word:");
    player.press("\x1a").settle().press("x\r").see("far: connected");
}

#[test]
fn ctrl_c_at_a_prompt_ends_a_script_that_only_prints_scores() {
    let home = Home::new();
    let mut player = shell_whose_ssh_prompts(&home);
    player
        .press("bash -c '$GAME --scores --host far; touch went-on'; echo status $?\r")
        .see("word:")
        .press("\x03");
    player.until("the shell", |it| it.count_received("ready") > 1);
    assert!(!home.path("went-on").exists());
}
