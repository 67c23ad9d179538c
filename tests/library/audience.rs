//! A player's watchers, on a clock that the test supplies.

use crate::support::header;
use tetrominotris::engine::{Game, Micros, Mode, Preset, Setup};
use tetrominotris::net::audience::WatchPolicy;
use tetrominotris::net::client::{Client, WatchableGame};
use tetrominotris::net::peer_message::FromWatcher;
use tetrominotris::net::protocol::PeerId;
use tetrominotris::play::session::Session;

#[test]
fn a_watcher_who_stops_reading_is_dropped_after_ten_seconds() {
    let mut game = Session::new(header(Setup::new(Preset::Classic, Mode::Zen, 1)));
    let (mut client, mut now) = (Client::default(), Micros::ZERO);
    client.present(Some(WatchableGame::solo(&game, WatchPolicy::Anyone, None)), now);
    client.audience.receive(PeerId(1), "red", FromWatcher::Watch, WatchPolicy::Anyone, now);
    while client.audience.names().eq(["red"]) {
        assert!(now < Micros::seconds(11));
        client.present(Some(WatchableGame::solo(&game, WatchPolicy::Anyone, None)), now);
        now = Micros::earliest([client.next_deadline(), game.next_change()]).unwrap();
        game.tick(now, None);
        client.advance(now);
    }
    assert_eq!(now.as_seconds(), 10);
}
