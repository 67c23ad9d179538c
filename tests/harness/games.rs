//! Games that are made without a terminal, to be left in a home or sent to a host.

use super::Home;
use std::time::SystemTime;
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::{Game, Input, Micros, Mode, Preset, Setup, WordSize};
use tetrominotris::play::log::{GameId, Header};
use tetrominotris::play::session::Session;

pub fn marathon(seed: u64) -> Setup {
    Setup::new(Preset::Classic, Mode::Marathon, seed)
}

/// A game with a hard drop every second, which is over if there are enough of them.
pub fn dropped(setup: Setup, id: u64, pieces: u64) -> Session {
    let mut session = Session::new(Header { id: GameId(id), started: 0, setup, opponent: None });
    for second in 1..=pieces {
        session.tick(Micros::seconds(second), Some(Input::HardDrop));
    }
    session
}

/// The bot's finished daily sprint of so many days from today.
pub fn won_daily(days_from_now: i32) -> Session {
    let today = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() / (24 * 60 * 60);
    let mut session =
        dropped(Setup::daily((today as u32).saturating_add_signed(days_from_now)), 1, 0);
    let mut bot_player = BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE);
    while session.engine().outcome().is_none() {
        bot_player.step(&mut session);
    }
    session
}

/// Leaves a game in a home as a run that was killed would, marked as unfinished.
pub fn save(home: &Home, name: &str, session: &Session) {
    home.write(&format!(".local/state/tetrominotris/games/{name}.ttr"), session.log().bytes());
    home.write(&format!(".local/state/tetrominotris/unfinished/{name}.ttr"), "");
}
