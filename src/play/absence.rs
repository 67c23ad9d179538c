//! Noticing from the game itself that its player has gone. tmux, screen and mosh go on answering
//! for a terminal whose connection is lost, so silence cannot show it there.

use crate::engine::{GameEngine, Micros, Outcome};

/// This many pieces in a row may lock untouched.
const MAX_UNTOUCHED: u32 = 2;
/// After this long without a key, an untouched piece may not end the game.
const IDLE_TIME: Micros = Micros::seconds(2);

/// The last time that the player steered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastInput {
    at: Micros,
    /// How many pieces will have locked when the first one that they have not touched is in play.
    first_untouched: u32,
}

impl LastInput {
    /// Between pieces, it is the next one that is touched.
    pub fn now(engine: &GameEngine) -> Self {
        Self { at: engine.now(), first_untouched: engine.scoreboard().pieces() + 1 }
    }

    /// The player is here, but has done nothing with the piece in play.
    pub fn before(engine: &GameEngine) -> Self {
        Self { at: engine.now(), first_untouched: engine.scoreboard().pieces() }
    }

    /// When to pause if no key comes first. It is as soon as the piece has landed, so that the
    /// player who comes back still has time to move it.
    pub fn pause_at(self, engine: &GameEngine) -> Option<Micros> {
        let locked_untouched = engine.scoreboard().pieces().checked_sub(self.first_untouched)?;
        engine.sprite().filter(|&sprite| engine.well().lowered(sprite).is_none())?;
        if locked_untouched >= MAX_UNTOUCHED {
            return Some(engine.now());
        }
        let locks_at = engine.next_deadline()?;
        // The pause must come before the millisecond of the lock, which could not be taken back.
        let before_lock = locks_at.ceil_to_milli() - Micros::millis(1);
        let at = (self.at + IDLE_TIME).min(before_lock).max(engine.now());
        (self.at + IDLE_TIME <= locks_at && lock_would_top_out(engine)).then_some(at)
    }
}

fn lock_would_top_out(engine: &GameEngine) -> bool {
    let mut future = engine.clone();
    while let Some(deadline) = future.next_deadline() {
        future.tick(deadline, None);
        if future.sprite().is_some() {
            break;
        }
    }
    future.outcome() == Some(Outcome::ToppedOut)
}
