//! Everything that can be on the screen.

mod demo;
mod duel;
mod ending;
mod history;
mod keys;
mod lobby;
mod menu;
mod scores;
mod settings;
mod solo;
mod stage;
mod watch;

use super::{Context, Scene, load};
use crate::cli::Opening;
use crate::engine::Micros;
use crate::failure::Failure;
use crate::play::replay::Replay;

/// Keys from the last moments of a game must not work the dialog that follows it.
const SURPLUS_KEYS_FOR: Micros = Micros::millis(500);

/// Reads the log that is to be watched, if there is one, while a failure can still be printed.
pub fn preload(opening: &Opening, context: &Context) -> Result<Option<Replay>, Failure> {
    let Opening::Replay(path) = opening else { return Ok(None) };
    load::played(path, |log| Replay::new(log, context.word_size())).map(Some)
}

pub fn first(opening: Opening, replay: Option<Replay>, context: &mut Context) -> Box<dyn Scene> {
    match (opening, replay) {
        (_, Some(replay)) => Box::new(watch::Watch::new(context, replay)),
        (Opening::Demo, _) => Box::new(demo::Demo::new(context)),
        (Opening::Bot(strength), _) => Box::new(duel::Duel::against_bot(context, strength)),
        (Opening::Lobby(wanted), _) => Box::new(lobby::Waiting::new(context, wanted)),
        (Opening::Daily, _) => Box::new(menu::Menu::for_daily(context)),
        (Opening::Menu | Opening::Replay(_), _) => Box::new(menu::Menu::new(context)),
    }
}
