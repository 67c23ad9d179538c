//! A solo player's watchers and invitations, on a simulated host.

use crate::simulated_players::{World, against};
use crate::support::{bot_game, header};
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::{Game, Micros, Mode, Named, Preset, Setup};
use tetrominotris::net::audience::WatchPolicy;
use tetrominotris::net::client::WatchableGame;
use tetrominotris::net::peer_message::{EndReason, FromCaller};
use tetrominotris::net::protocol::PeerId;
use tetrominotris::net::view::View;
use tetrominotris::play::session::Session;
use tetrominotris::play::versus::SeatIndex;

const STEP: Micros = Micros::millis(10);
const PLAYER: usize = 0;
const WATCHER: usize = 1;

struct Solo {
    world: World,
    game: Session,
    policy: WatchPolicy,
    call: Option<PeerId>,
    view: View,
    answers_pings: bool,
}

impl Solo {
    fn new(game: Session, policy: WatchPolicy) -> Self {
        Self::with_watcher("watcher", game, policy)
    }

    fn with_watcher(name: &str, game: Session, policy: WatchPolicy) -> Self {
        let mut world = World::default();
        ["player", name].into_iter().for_each(|user| _ = world.add(user, Micros::ZERO));
        let mut solo =
            Self { world, game, policy, call: None, view: View::default(), answers_pings: true };
        solo.run(5);
        solo
    }

    fn watch(&mut self) {
        let address = self.world.host.games[PLAYER].hub.unwrap();
        let calls = &mut self.world.network(WATCHER).calls;
        self.call.inspect(|&call| calls.hang_up(call));
        (self.call, self.view) = (Some(calls.call(address, FromCaller::Watch)), View::default());
        self.run(5);
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            let now = self.world.host.now;
            self.world
                .network(PLAYER)
                .present(Some(WatchableGame::solo(&self.game, self.policy, None)), now);
            let calls = &mut self.world.network(WATCHER).calls;
            for message in self.call.map(|call| calls.collect(call)).unwrap_or_default() {
                let ping = self.view.receive(message, now).filter(|_| self.answers_pings);
                ping.inspect(|&ping| calls.send(self.call.unwrap(), &[FromCaller::Pong(ping)]));
            }
            [PLAYER, WATCHER].into_iter().for_each(|person| self.world.wake(person));
            self.world.run_for(STEP);
        }
    }
}

fn new_game() -> Session {
    Session::new(header(Setup::new(Preset::Classic, Mode::Zen, 1)))
}

#[test]
fn a_watcher_joins_a_long_game_at_its_present_and_then_sees_every_change() {
    for &preset in Preset::ALL {
        let mut solo =
            Solo::new(bot_game(Setup::new(preset, Mode::Zen, 1), 5000), WatchPolicy::Anyone);
        solo.watch();
        solo.run(150);
        let mut bot_player = BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE);
        for _ in 0..300 {
            assert_eq!(
                solo.view.board(SeatIndex(0)).map(Game::engine),
                Some(solo.game.engine()),
                "{preset:?}"
            );
            bot_player.step(&mut solo.game);
            solo.run(6);
        }
    }
}

#[test]
fn someone_who_gets_no_answer_is_refused_and_cannot_ask_again_during_that_game() {
    let mut solo = Solo::new(new_game(), WatchPolicy::Ask);
    solo.watch();
    assert_eq!(
        (solo.view.is_asking, solo.world.network(PLAYER).audience.asker()),
        (true, Some("watcher"))
    );
    solo.run(2100);
    assert_eq!(
        (solo.view.end, solo.view.board(SeatIndex(0)).is_none()),
        (Some(EndReason::Refused), true)
    );
    solo.watch();
    assert_eq!(
        (solo.view.end, solo.world.network(PLAYER).audience.asker()),
        (Some(EndReason::Refused), None)
    );
}

#[test]
fn a_guest_who_gets_no_answer_cannot_ask_again_either() {
    let mut solo = Solo::with_watcher("arcade/ann", new_game(), WatchPolicy::Ask);
    solo.watch();
    assert_eq!(solo.world.network(PLAYER).audience.asker(), Some("arcade/ann"));
    solo.run(2100);
    solo.watch();
    assert_eq!(
        (solo.view.end, solo.world.network(PLAYER).audience.asker()),
        (Some(EndReason::Refused), None)
    );
}

#[test]
fn asking_again_and_again_shows_the_question_only_once() {
    let mut solo = Solo::new(new_game(), WatchPolicy::Ask);
    solo.watch();
    solo.watch();
    assert_eq!(
        (solo.view.end, solo.world.network(PLAYER).audience.asker()),
        (Some(EndReason::Refused), None)
    );
}

#[test]
fn a_watcher_who_stops_answering_is_dropped_after_ten_seconds() {
    let mut solo = Solo::new(new_game(), WatchPolicy::Anyone);
    solo.answers_pings = false;
    solo.watch();
    while solo.view.end.is_none() {
        assert!(solo.world.host.now < Micros::seconds(11));
        solo.game.tick(solo.world.host.now, None);
        solo.run(1);
    }
    assert_eq!((solo.view.end, solo.world.host.now.as_seconds()), (Some(EndReason::TooSlow), 10));
}

#[test]
fn a_solo_player_sees_one_users_invitation_for_twenty_seconds_and_then_not_for_ten_minutes() {
    let mut solo = Solo::new(new_game(), WatchPolicy::Ask);
    let mut seconds_shown = Vec::new();
    for _ in 0..6 {
        solo.world.gather(&["pest"], &against(&["player"], Preset::Modern));
        let is_shown = |_: &u32| {
            solo.world.run_for(Micros::seconds(1));
            solo.world.network(PLAYER).invitations.shown().is_some()
        };
        seconds_shown.push((0..125).filter(is_shown).count());
        assert_eq!(
            solo.world.network(PLAYER).invitations.all().len(),
            1,
            "the lobby still lists it"
        );
        solo.world.leave(solo.world.people.len() - 1);
    }
    assert_eq!(seconds_shown, [19, 0, 0, 0, 0, 19]);
}
