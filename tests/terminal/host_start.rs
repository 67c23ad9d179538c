//! How `--host` starts, and what it says when it cannot. Scripts stand in for ssh.

use crate::harness::{GAME, Home, Link, Player, stderr, stdout};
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
            "ask its admin to install",
        ),
        (
            "echo 'tetrominotris: --serve is not a flag; --help lists them' >&2; exit 2",
            "older version; ask",
        ),
        ("printf '\\0tetrominotris\\0c'; cat >/dev/null", "newer version; upgrade"),
        ("printf 'No \\033[2Jshell\\n' >&2; exit 1", "(No ?[2Jshell); try"),
        ("yes", "garbled"),
    ];
    for (script, expected) in failures {
        let home = Home::new();
        let mut player = spawn(through(&home, script, "--host far"));
        assert_eq!(player.exit_status().code(), Some(1));
        let printed = String::from_utf8_lossy(&player.received);
        assert!(
            printed.contains(expected) && printed.lines().count() == 1 && !printed.contains('\x1b'),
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
