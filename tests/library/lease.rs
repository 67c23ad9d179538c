//! Two logins of one account, and one game.

use crate::support::header;
use tetrominotris::engine::Setup;
use tetrominotris::play::log::GameLog;
use tetrominotris::store::games::GamesFolder;
use tetrominotris::store::lease::LeaseChange::{Close, LinkBack, LinkLost, Pause, Play};
use tetrominotris::store::lease::{Lease, UseByOtherLogins};
use tetrominotris::store::log_file::LogFile;

#[test]
fn only_playing_takes_a_game_and_only_a_stranded_one_comes_back_with_its_link() {
    for (changes, expected) in [
        (&[Play, Pause][..], Lease::Paused),
        (&[Play, LinkLost, Pause], Lease::Disconnected),
        (&[Play, Pause, LinkLost, LinkBack], Lease::Paused),
        (&[Play, LinkLost, Play, LinkBack], Lease::Playing),
        (&[Play, Close, Pause, LinkLost, LinkBack], Lease::NotOpen),
    ] {
        let lease = changes.iter().fold(Lease::NotOpen, |lease, &change| lease.after(change));
        assert_eq!(lease, expected, "{changes:?}");
    }
}

#[test]
fn each_login_sees_the_others_lease() {
    let folder = tempfile::tempdir().unwrap();
    let (games, log) =
        (GamesFolder::new(folder.path().into()), GameLog::new(header(Setup::daily(1))));
    let mut first = LogFile::new(games.clone(), &log.header);
    first.append(log.bytes()).unwrap();
    let mut second = LogFile::open(games, first.name().into()).unwrap();
    for (change, seen, can_play) in [
        (Play, UseByOtherLogins::Paused, false),
        (Pause, UseByOtherLogins::Paused, true),
        (LinkLost, UseByOtherLogins::Disconnected, true),
        (LinkBack, UseByOtherLogins::Paused, true),
        (LinkLost, UseByOtherLogins::Disconnected, true),
        (Close, UseByOtherLogins::Closed, true),
    ] {
        first.change_lease(change).unwrap();
        assert_eq!(second.other_logins(), seen, "{change:?}");
        assert_eq!(second.change_lease(Play).is_ok(), can_play, "{change:?}");
        second.change_lease(Close).unwrap();
    }
    second.change_lease(Play).unwrap();
    second.load().unwrap();
    assert!(!first.has_changed());
    second.append(b"more").unwrap();
    assert!(first.change_lease(Play).is_err() && first.has_changed());
}
