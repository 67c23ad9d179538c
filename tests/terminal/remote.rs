//! Through a real sshd on the loopback address.

use crate::guests::example;
use crate::harness::{GAME, Server, TOP_OUT, stdout};

#[test]
#[should_panic(expected = "Bad configuration option: NoSuchOption")]
fn an_sshd_that_cannot_start_has_its_log_shown() {
    Server::start("NoSuchOption yes");
}

#[test]
fn a_game_survives_the_death_of_its_ssh_client_and_is_finished_at_the_next_login() {
    let server = Server::start("");
    let mut player = server.log_in(GAME);
    player.see("New game").start().see("┘ └").press("[d]d").until("two pieces", |it| {
        let floor = it.well_row(19);
        floor[..5].contains('#') && floor[5..].contains('#')
    });
    let floor = player.well_row(19);
    player.until("the log", |_| !server.home.logs().is_empty());
    drop(player);
    let marker = server.home.state("unfinished").join(server.home.logs()[0].file_name().unwrap());
    std::fs::File::open(marker).unwrap().lock().unwrap();

    let mut player = server.log_in(GAME);
    player.see("> Continue").start().until("the same floor", |it| it.well_row(19) == floor);
    player.press(TOP_OUT).see("initials").press("xyz").see("[ XYZ ]").press("\x03").exit_status();
    assert!(stdout(&server.home.run("--scores")).contains("1  XYZ"));
    assert_eq!(server.home.logs().len(), 1);
}

#[test]
fn the_manuals_arcade_recipe_without_names_gives_a_guest_the_game_and_nothing_else() {
    assert_gives_only_the_game(&Server::start(
        &(example("Match User arcade") + &example("ForceCommand")),
    ));
}

pub fn assert_gives_only_the_game(server: &Server) {
    let escape = format!("touch {}", server.home.path("escaped").display());
    let mut guest = server.log_in(&escape);
    guest.see("New game").start().press("\x1a").see("PAUSED").see("suspended");
    assert!(guest.press("\x1c!\x03").exit_status().success());
    assert_eq!(server.client("-T", &escape).output().unwrap().status.code(), Some(1));
    let tunnel = server.client(&format!("-W 127.0.0.1:{}", server.port), "").output().unwrap();
    assert!(!tunnel.status.success() && tunnel.stdout.is_empty());
    assert!(!server.home.path("escaped").exists());
}
