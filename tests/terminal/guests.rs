//! Several people on one login, by a flag and through the manual's arcade account.

use crate::harness::{Distant, GAME, Home, Link, Player, Server, TOP_OUT, all_see, stderr, stdout};
use crate::ladder::play_until_first_wins;
use std::time::Duration;
use tetrominotris::sys::users::own_login;

#[test]
fn each_guest_has_their_own_settings_saved_games_and_history_and_they_share_the_tables() {
    let (home, login) = (Home::new(), own_login());
    let mut ann = home.open("--guest Ann");
    ann.see("guest: ann").press("c").start().press(TOP_OUT).see("[ ANN ]").save_initials();
    ann.press("\r")
        .see("NEXT UP")
        .await_countdown()
        .press("d")
        .until("a piece", |it| it.well_row(19).contains('#'))
        .quit();
    assert!(home.open("--guest ann").see("> Continue").shows("Theme nes"));
    for flags in ["--guest bob", ""] {
        assert!(!home.open(flags).see("1 ANN").see("c adds colour").shows("Continue"));
        assert_eq!(stdout(&home.run(&format!("--history {flags}"))), "No games yet.\n");
    }
    assert!(stdout(&home.run("--history --guest ann")).contains("classic marathon"));
    assert!(stdout(&home.run("--standings")).contains(&format!("1  {login}/ann")));
}

#[test]
fn a_name_that_could_be_a_path_is_refused_before_any_file_is_made() {
    let home = Home::new();
    for name in ["../x", "/etc", "..", "a/b", "a\x1b[2J", ""] {
        let output = home.game("--history").arg(format!("--guest={name}")).output().unwrap();
        let message = stderr(&output);
        assert!(
            output.status.code() == Some(2)
                && message.contains("--guest cannot be")
                && !message.contains('\x1b')
        );
    }
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 0);
}

/// Returns the lines of the example in the manual that begins with this text.
pub fn example(start: &str) -> String {
    let manual = include_str!("../../man/tetrominotris.6");
    let lines =
        manual[manual.find(&format!("indent\n{start}")).unwrap()..].split(".Ed").next().unwrap();
    lines["indent\n".len()..]
        .replace("arcade", &own_login())
        .replace("/usr/local/bin/tetrominotris", GAME)
}

/// Follows the manual's recipe. The key in the file `guest` is ann's, and that in `second` is bob's.
fn arcade() -> Distant {
    let server = Server::start(&example("Match User arcade"));
    let home = &server.home;
    stdout(
        &home
            .program("ssh-keygen")
            .args(["-q", "-t", "ed25519", "-N", "", "-f", "second"])
            .output()
            .unwrap(),
    );
    let line = |name, key| {
        example("restrict,").replace("--guest ann", name).replace("KEY\n", &home.read(key))
    };
    home.write(
        "authorized_keys",
        line("--guest ann", "guest.pub") + &line("--guest bob", "second.pub"),
    );
    Distant::of(server, Duration::ZERO)
}

#[test]
fn two_keys_of_the_arcade_account_are_two_people_with_ssh_and_with_host() {
    let (host, laptop, login) = (arcade(), Home::new(), own_login());
    let mut ann = host.server.log_in("tetrominotris --guest bob");
    ann.see("guest: ann").select("Versus").press("\r").see("Nobody else");
    let as_bob = |flags: &str| {
        let mut command = host.game(&laptop, flags);
        command.env("TETROMINOTRIS_SSH", host.ssh().replace("/guest ", "/second "));
        command
    };
    let mut bob = Player::spawn(as_bob("--guest ann"), (80, 24), Link::PERFECT);
    bob.see("guest: bob").see(&format!("{login}/ann is waiting"));
    bob.start().press(TOP_OUT).see("[ BOB ]").save_initials().quit();

    let bob = Player::spawn(as_bob(&format!("--versus {login}/ann")), (80, 24), Link::PERFECT);
    let mut pair = [ann, bob];
    all_see(&mut pair, |index, it| {
        index == 1 || it.shows(&format!("> {login}/bob challenges you"))
    });
    pair[0].press("\r");
    play_until_first_wins(&mut pair);
    pair[0].see(&format!("you 2 - 0 {login}/bob")).see("Rating 1553 (+53)");
    pair[1].see(&format!("you 0 - 2 {login}/ann")).see("Rating 1447 (-53)");
    let printed = stdout(&as_bob("--standings").output().unwrap());
    let rows =
        ["1  LOGIN/bob", "1  LOGIN/ann", "2  LOGIN/bob"].map(|it| it.replace("LOGIN", &login));
    assert!(rows.iter().all(|row| printed.contains(row)), "{printed}");
    assert!(
        host.server.home.state("guests/ann/games").exists() && host.server.home.logs().is_empty()
    );
}

#[test]
fn a_named_guest_gets_the_game_and_nothing_else() {
    crate::remote::assert_gives_only_the_game(&arcade().server);
}
