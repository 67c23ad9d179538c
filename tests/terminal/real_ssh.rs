//! `--host` with the things that people have in their ssh configuration, through a real sshd.

use crate::harness::{Distant, Home, Link, Player, Server, TOP_OUT, stdout};
use std::fs;
use std::time::Duration;

/// Starts the game with an ssh that reads this configuration. `far` is the host, and `jump` leads to it too.
fn join(host: &Distant, home: &Home, configuration: &str) -> Player {
    let (folder, port) = (home.path("").display().to_string(), host.relay.port);
    fs::copy(host.server.home.path("guest"), home.path("key")).unwrap();
    home.write(
        "config",
        format!(
            "{configuration}\nHost *\nHostName 127.0.0.1\nPort {port}\nIdentityFile {folder}key\nIdentitiesOnly yes\n\
             StrictHostKeyChecking no\nUserKnownHostsFile {folder}known\n"
        ),
    );
    let mut command = home.game("--host far");
    command.env("TETROMINOTRIS_SSH", "ssh -4 -F config");
    Player::spawn(command, (80, 24), Link::PERFECT)
}

/// Takes the key away, and drops the link.
fn revoke_key(host: &Distant) {
    host.server.home.write("authorized_keys", "");
    host.relay.cut();
    host.relay.mend();
}

#[test]
fn prompts_of_a_jump_host_and_for_a_new_host_key_get_all_the_time_that_they_need() {
    let (host, homes) = (Distant::start(Duration::ZERO), [Home::new(), Home::new()]);
    let locked = homes[0].path("locked");
    fs::copy(host.server.home.path("guest"), &locked).unwrap();
    stdout(
        &homes[0]
            .program("ssh-keygen")
            .args(["-p", "-P", "", "-N", "my secret", "-f", "locked"])
            .output()
            .unwrap(),
    );
    let behind_a_jump = format!(
        "Host far\nProxyJump jump\nConnectTimeout 1\nHost jump\nIdentityFile {}",
        locked.display()
    );
    let mut jumping = join(&host, &homes[0], &behind_a_jump);
    let mut asked = join(&host, &homes[1], "StrictHostKeyChecking ask");
    asked.see("Are you sure");
    jumping.see("Enter passphrase").press("my se");
    // The hint comes before or after the prompt, but never on its line. The library's tests show
    // that the game then waits without a limit.
    for player in [&mut jumping, &mut asked] {
        player.until("the hint", |it| {
            it.screen().lines().any(|line| line.starts_with("Waiting for far"))
        });
    }
    // A plain ssh that starts later with the same configuration gives up, so its timeout has now passed.
    let mut plain = homes[0].program("ssh");
    plain.args(["-4", "-F", "config", "far", "true"]);
    Player::spawn(plain, (80, 24), Link::PERFECT).see("timed out");

    assert!(!jumping.has_received("\x1b") && !asked.settle().has_received("\x1b"));
    for (mut player, answer) in [(jumping, "cret\r"), (asked, "yes\r")] {
        player.press(answer).see("far: connected").see("m adds sound").quit();
        assert!(player.has_its_modes_back());
    }
}

/// Starts a master connection to `shared_host`, plays through it, and then freezes it.
fn outlast_the_master(configuration: &str, shared_host: &str) {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let sharing = format!(
        "{configuration}\nHost {shared_host}\nControlPath {}",
        home.path("master").display()
    );
    join(&host, &home, &sharing).see("far: connected").quit();
    let mut master =
        home.program("ssh").args(["-F", "config", "-M", "-N", shared_host]).spawn().unwrap();
    home.open("--host none").until("the master", |_| home.path("master").exists());
    let mut player = join(&host, &home, &sharing);
    player.see("far: connected");
    crate::harness::signal(master.id(), libc::SIGSTOP);
    player
        .start()
        .press(TOP_OUT)
        .see("far: reconnecting")
        .see("far: connected")
        .see("Others can watch");
    drop(master.kill().and(master.wait()));
}

#[test]
fn a_dead_master_connection_is_not_used_again() {
    outlast_the_master("", "far");
}

#[test]
fn nor_is_a_dead_master_connection_to_a_jump_host() {
    outlast_the_master("Host far\nProxyJump jump", "jump");
}

#[test]
fn a_jump_host_that_refuses_in_silence_is_tried_twice() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let mut player = join(&host, &home, "LogLevel QUIET\nHost far\nProxyJump jump");
    player.see("far: connected");
    revoke_key(&host);
    player
        .see("far: offline")
        .until("sshd's log", |_| host.server.log().matches("authenticating user").count() == 2);
}

#[test]
fn a_refused_login_is_tried_once_even_if_the_configuration_silences_ssh() {
    let (host, home) = (Distant::start(Duration::ZERO), Home::new());
    let mut player = join(&host, &home, "LogLevel QUIET");
    player.see("far: connected");
    revoke_key(&host);
    player.see("far: offline").see("asks for a login");
    player.until("sshd's log", |_| host.server.log().contains("authenticating user"));
    assert_eq!(host.server.log().matches("authenticating user").count(), 1);
}

#[test]
fn no_password_is_sent_to_a_jump_host_on_redialling() {
    let server = Server::start("PasswordAuthentication yes\nPermitRootLogin yes\nLogLevel VERBOSE");
    let (host, home) = (Distant::of(server, Duration::ZERO), Home::new());
    let mut player = join(&host, &home, "LogLevel QUIET\nHost far\nProxyJump jump");
    player.see("far: connected");
    revoke_key(&host);
    player.see("far: offline").see("asks for a login");
    player.until("sshd's log", |_| host.server.log().contains("authenticating user"));
    assert!(!host.server.log().contains("Failed password"), "{}", host.server.log());
}
