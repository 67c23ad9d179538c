//! Players find each other whatever has happened to the sockets in /tmp.

use crate::harness::{Home, Link, Player};
use std::fs;
use std::os::unix::net::UnixListener;
use std::path::PathBuf;

fn socket_of(player: &Player) -> Option<PathBuf> {
    let is_its = |name: &str| {
        name.starts_with("/tmp/.tetrominotris-") && name.ends_with(&format!("-{}", player.id()))
    };
    fs::read_dir("/tmp")
        .unwrap()
        .flatten()
        .map(|it| it.path())
        .find(|it| is_its(&it.to_string_lossy()))
}

fn waiting(home: &Home) -> Player {
    let mut player = Player::spawn(home.game("--versus"), (80, 24), Link::PERFECT);
    player.see("Nobody else").until("its socket", |it| socket_of(it).is_some()).settle();
    player
}

#[test]
fn an_idle_game_whose_socket_is_deleted_is_seen_once_by_earlier_and_later_games() {
    let home = Home::new();
    let first = waiting(&home);
    let mut earlier = home.open("");
    earlier.see("1 waiting");
    for _ in 0..2 {
        // While it is stopped it cannot listen again, so this game starts with nobody to call.
        crate::harness::signal(first.id(), libc::SIGSTOP);
        fs::remove_file(socket_of(&first).unwrap()).unwrap();
        let mut meanwhile = home.open("");
        meanwhile.until("its socket", |it| socket_of(it).is_some()).settle();
        crate::harness::signal(first.id(), libc::SIGCONT);
        meanwhile.see("1 waiting");
    }
    fs::remove_file(socket_of(&first).unwrap()).unwrap();
    home.open("").see("1 waiting");
    assert!(earlier.settle().shows("1 waiting"));
}

#[test]
fn dead_sockets_do_not_hide_a_waiting_player() {
    let home = Home::new();
    let first = waiting(&home);
    let name = socket_of(&first).unwrap().to_string_lossy()
        [.."/tmp/.tetrominotris-12345678-".len()]
        .to_owned();
    // Their process seems to live, so nobody removes them.
    let dead: Vec<_> = (0..3000)
        .map(|id| tempfile::TempPath::try_from_path(format!("{name}{id:016x}-1")).unwrap())
        .collect();
    dead.iter().for_each(|path| drop(UnixListener::bind(path).unwrap()));
    home.open("").see("1 waiting");
}
