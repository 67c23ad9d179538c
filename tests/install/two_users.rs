//! The installed game between two Unix users.

use crate::build::Build;
use crate::harness::{self, Distant, Home, Link, Player, Relay, Server, TOP_OUT};
use crate::support::{NOBODY, SharedFiles, run};
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use tetrominotris::sys::users::name_of;

const USERS: [u32; 2] = [1, NOBODY];

#[test]
#[ignore = "needs root"]
fn two_users_share_the_score_file_through_a_group_that_the_game_then_drops() {
    let build = Build::new();
    build.install(Path::new(""));
    let game = build.prefix.join("bin/tetrominotris");
    SharedFiles::at(build.prefix.join("var/games/scores")).assert_shared_through(&game);
    let secret = build.prefix.join("secret");
    fs::copy(build.prefix.join("share/tetrominotris/keymaps/vi"), &secret).unwrap();
    std::os::unix::fs::chown(&secret, None, Some(game.metadata().unwrap().gid())).unwrap();
    fs::set_permissions(&secret, fs::Permissions::from_mode(0o640)).unwrap();

    for user in USERS {
        let home = Home::new();
        let mut player = Player::spawn(build.as_user(user, &home, ""), (80, 24), Link::PERFECT);
        assert_eq!(player.see("New game").figures("status", "Gid:"), [u64::from(user); 4]);
        player
            .select("High scores")
            .press("\r")
            .see(" 5 -")
            .press(harness::BACK)
            .see("Quit")
            .select("New game");
        player.start().press(TOP_OUT).see("initials").press("\x03").exit_status();
        assert!(!home.state("hi-scores").exists());
        let flags = format!("--print-keymap -k {}", secret.display());
        assert!(
            harness::stderr(&build.as_user(user, &home, &flags).output().unwrap())
                .contains("permission denied")
        );
    }
    let printed = run(&mut build.as_user(USERS[0], &Home::new(), "--scores"));
    assert!(USERS.iter().all(|&user| printed.contains(&name_of(user))), "{printed}");

    let purge = format!("--purge {}", name_of(USERS[1]));
    let refusal = build.as_user(USERS[0], &Home::new(), &purge).output().unwrap();
    assert!(harness::stderr(&refusal).contains("permission denied; run this as root"));
    run(&mut build.as_user(0, &Home::new(), &purge));
    let printed = run(&mut build.as_user(USERS[0], &Home::new(), "--scores"));
    assert_eq!(USERS.map(|user| printed.contains(&name_of(user))), [true, false], "{printed}");
    SharedFiles::at(build.prefix.join("var/games/scores")).assert_shared_through(&game);
}

#[test]
#[ignore = "needs root"]
fn two_users_play_a_rated_match_under_the_names_that_the_system_gives_them() {
    let build = Build::new();
    build.install(Path::new(""));
    let homes = [Home::new(), Home::new()];
    let [mut winner, mut loser] = [0, 1].map(|index| {
        let mut command = build.as_user(
            USERS[index],
            &homes[index],
            &format!("--versus {}", name_of(USERS[1 - index])),
        );
        command.env("USER", "impostor").env("LOGNAME", "impostor");
        Player::spawn(command, (80, 24), Link { never_answers: true, ..Link::PERFECT })
    });
    winner.see(&format!("{}: 0", name_of(USERS[1])));
    winner.see("│ 1 │").await_countdown().press("d");
    loser.see("Time 0:01").press(TOP_OUT).see("│ 1 │").await_countdown().press(TOP_OUT);
    loser.see("You lose").see(&format!("you 0 - 2 {}", name_of(USERS[0])));
    winner.see("You win").see("Rating 1553 (+53)").see("1st of 2 on the ladder");
    let scores = build.prefix.join("var/games/scores");
    let seats =
        USERS.iter().zip(1..).map(|(&user, place)| format!("\tseat={place} {}\t", name_of(user)));
    let text = fs::read_to_string(&scores).unwrap();
    assert!(seats.into_iter().all(|seat| text.matches(&seat).count() == 1), "{text}");
    let mut append = homes[0].program("sh");
    append.args(["-c", ": >>$0"]).arg(&scores).uid(USERS[0]).gid(USERS[0]);
    assert!(!append.output().unwrap().status.success(), "a player cannot write a match");
}

/// A real sshd, whose logins become the user that the client names in `AS`.
fn host_of(build: &Build) -> Distant {
    let (server, game) = (Server::start("AcceptEnv AS"), build.prefix.join("bin/tetrominotris"));
    let script = format!(
        "#!/bin/sh\nexec setpriv --reuid $AS --regid $AS --clear-groups {} \"$@\"\n",
        game.display()
    );
    fs::remove_file(server.home.path("bin/tetrominotris")).unwrap();
    server.home.write("bin/tetrominotris", script);
    fs::set_permissions(server.home.path("bin/tetrominotris"), fs::Permissions::from_mode(0o755))
        .unwrap();
    Distant::of(server, std::time::Duration::from_millis(50))
}

#[test]
#[ignore = "needs root"]
fn two_distant_users_enter_scores_with_replays_under_their_logins_on_the_host() {
    let build = Build::new();
    build.install(Path::new(""));
    let (host, homes) = (host_of(&build), [Home::new(), Home::new()]);
    let game = |index: usize, flags: &str| {
        let mut command = host.game(&homes[index], flags);
        command.env("TETROMINOTRIS_SSH", format!("{} -oSetEnv=AS={}", host.ssh(), USERS[index]));
        command
    };
    let join = |index, flags: &str| Player::spawn(game(index, flags), (80, 24), Link::PERFECT);
    for index in [0, 1] {
        join(index, "")
            .see("New game")
            .start()
            .press(TOP_OUT)
            .see("initials")
            .save_initials()
            .see("Others can watch")
            .quit();
    }
    let printed = run(&mut build.as_user(USERS[0], &Home::new(), "--scores"));
    for user in USERS {
        let id = printed
            .lines()
            .find(|row| row.contains(&name_of(user)))
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap();
        assert!(
            run(&mut build.as_user(USERS[0], &Home::new(), &format!("--verify {id}")))
                .contains("classic marathon")
        );
    }
}

/// This waits out a seat's whole allowance of 30 seconds, since that time is its input.
#[test]
#[ignore = "needs root"]
fn three_users_through_sshd_agree_on_the_result_when_one_link_stays_frozen() {
    let build = Build::new();
    build.install(Path::new(""));
    let (host, homes) = (host_of(&build), [(); 3].map(|()| Home::new()));
    let users = [USERS[0], USERS[1], 2];
    let healthy = Relay::to(host.server.port, std::time::Duration::from_millis(50));
    let join = |index: usize| {
        let ssh = if index == 0 { host.ssh() } else { host.ssh_through(&healthy) };
        let mut command = host.game(&homes[index], "--room club");
        command.env("TETROMINOTRIS_SSH", format!("{ssh} -oSetEnv=AS={}", users[index]));
        let mut player = Player::spawn(command, (80, 24), Link::PERFECT);
        player.see("ROOM club");
        player
    };
    let mut all = [0, 1, 2].map(join);
    all.iter_mut().for_each(|player| _ = player.see("of 3 are ready").press("\r"));
    harness::all_see(&mut all, |_, it| it.shows("Time 0:01"));
    all[1].press("d");
    [&host.relay.up, &host.relay.down].iter().for_each(|direction| direction.freeze(true));
    for seconds in [20, 5] {
        harness::all_see(&mut all, |index, it| {
            index == 0 || it.shows(&format!("Waiting for {}: {seconds} s", name_of(users[0])))
        });
    }
    harness::all_see(&mut all, |index, it| index == 0 || it.shows("LEFT"));
    all[2].press("q\r").exit_status();
    all[1].see("You win").quit();
    host.relay.mend();
    all[0].see("You are 3rd of 3").quit();
    let mut returning = host.game(&homes[2], "");
    returning.env("TETROMINOTRIS_SSH", format!("{} -oSetEnv=AS={}", host.ssh(), users[2]));
    Player::spawn(returning, (80, 24), Link::PERFECT)
        .see("New game")
        .until("its result", |_| homes[2].state("matches").exists());
    for (index, other, tally) in [
        (0, 1, "0 won, 1"),
        (0, 2, "0 won, 1"),
        (1, 0, "1 won, 0"),
        (1, 2, "1 won, 0"),
        (2, 0, "1 won, 0"),
        (2, 1, "0 won, 1"),
    ] {
        let history = run(&mut homes[index].game("--history"));
        assert!(
            history.contains(&format!("against {}: {tally} lost", name_of(users[other]))),
            "{index}: {history}"
        );
    }
}

#[test]
#[ignore = "needs root"]
fn ssh_inherits_neither_the_shared_files_nor_the_group() {
    let (build, home) = (Build::new(), Home::new());
    build.install(Path::new(""));
    let mut command = build.as_user(NOBODY, &home, "--host far --scores");
    command
        .env("TETROMINOTRIS_SSH", "ls -l /proc/$$/fd/ >seen; grep Gid /proc/$$/status >>seen; :")
        .output()
        .unwrap();
    let seen = home.read("seen");
    assert!(seen.contains("socket") && !seen.contains("scores"), "{seen}");
    assert!(seen.ends_with(&format!("Gid:{}\n", format!("\t{NOBODY}").repeat(4))), "{seen}");
}
