//! Players find each other whatever has happened to the sockets in /tmp.

use crate::harness::{Home, Link, Player};
use std::fs;
use std::os::unix::net::UnixListener;
use std::path::PathBuf;
use tetrominotris::sys::hub_files::HubFile;

fn socket_of(home: &Home, player: &Player) -> Option<PathBuf> {
    let folder = home.lobby().folders().find(|it| it.address.process == player.id())?;
    folder.file(HubFile::Socket).ok().filter(|it| it.exists())
}

fn waiting(home: &Home) -> Player {
    let mut player = Player::spawn(home.game("--versus"), (80, 24), Link::PERFECT);
    player.see("Nobody else").until("its socket", |it| socket_of(home, it).is_some()).settle();
    player
}

#[test]
fn an_idle_game_whose_socket_is_deleted_is_seen_once_by_earlier_and_later_games() {
    let home = Home::new();
    let mut first = waiting(&home);
    let mut earlier = home.open("");
    earlier.see("1 waiting");
    for _ in 0..2 {
        // While it is stopped it cannot listen again, so this game starts with nobody to call.
        crate::harness::signal(first.id(), libc::SIGSTOP);
        fs::remove_file(socket_of(&home, &first).unwrap()).unwrap();
        let mut meanwhile = home.open("");
        meanwhile.until("its socket", |it| socket_of(&home, it).is_some()).settle();
        crate::harness::signal(first.id(), libc::SIGCONT);
        meanwhile.see("1 waiting");
        first.until("its new socket", |it| socket_of(&home, it).is_some()).settle();
    }
    // A cleaner may also take the whole folder.
    crate::harness::signal(first.id(), libc::SIGSTOP);
    fs::remove_dir_all(socket_of(&home, &first).unwrap().parent().unwrap()).unwrap();
    crate::harness::signal(first.id(), libc::SIGCONT);
    home.open("").see("1 waiting");
    assert!(earlier.settle().shows("1 waiting"));
}

#[test]
fn dead_sockets_do_not_hide_a_waiting_player() {
    let home = Home::new();
    let _first = waiting(&home);
    // Their process is this one, which lives, so nobody removes them.
    for _ in 0..3000 {
        let folder = home.lobby().new_folder();
        drop(UnixListener::bind(folder.own_file(HubFile::Socket).unwrap()).unwrap());
        drop(folder.publish(HubFile::Listing, &[0; 100]).unwrap());
    }
    home.open("").see("1 waiting");
}
