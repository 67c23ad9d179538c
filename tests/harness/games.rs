//! Games that are made without a terminal, to be left in a home or sent to a host.

use super::Home;
use super::club::today;
use tetrominotris::bot::{BotPlayer, Pace, Strategy};
use tetrominotris::engine::{Game, Input, Micros, Mode, Outcome, Preset, Setup, WordSize};
use tetrominotris::play::log::{GameId, Header};
use tetrominotris::play::session::Session;

pub fn marathon(seed: u64) -> Setup {
    Setup::new(Preset::Classic, Mode::Marathon, seed)
}

/// Returns a game with one hard drop every second. It is over if that many pieces fill the well.
pub fn dropped(setup: Setup, id: u64, pieces: u64) -> Session {
    let mut session = Session::new(Header { id: GameId(id), started: 0, setup, opponent: None });
    for second in 1..=pieces {
        session.tick(Micros::seconds(second), Some(Input::HardDrop));
    }
    session
}

/// Returns the daily sprint for a day counted from today, played to its end by the bot.
pub fn won_daily(days_from_now: i32) -> Session {
    let mut session = almost_won_daily(days_from_now);
    session.tick(session.engine().now(), Some(Input::HardDrop));
    session.tick(session.engine().now() + Micros::seconds(1), None);
    assert_eq!(session.engine().outcome(), Some(Outcome::Won));
    session
}

/// Works like [`won_daily`], but stops just before the hard drop that wins.
pub fn almost_won_daily(days_from_now: i32) -> Session {
    let mut session = dropped(Setup::daily(today().saturating_add_signed(days_from_now)), 1, 0);
    let mut bot_player = BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE);
    let mut before_drop = session.clone();
    while session.engine().outcome().is_none() {
        let before = session.clone();
        bot_player.step(&mut session);
        if session.engine().scoreboard().pieces() > before.engine().scoreboard().pieces() {
            before_drop = before;
        }
    }
    before_drop.seal();
    before_drop
}

/// Saves a game in a home and marks it as unfinished, as if the program had been killed.
pub fn save(home: &Home, name: &str, session: &Session) {
    home.write(&format!(".local/state/tetrominotris/games/{name}.ttr"), session.log().bytes());
    home.write(&format!(".local/state/tetrominotris/unfinished/{name}.ttr"), "");
}
