//! Detects from a lack of input that the player has gone, so that the game can pause. Asking the
//! terminal is not enough, because tmux, screen and mosh still answer after a connection is lost.

use crate::engine::{GameEngine, Micros, Outcome};

/// The game pauses once this many pieces in a row have locked without any input.
const MAX_UNTOUCHED: u32 = 2;
/// After this long without a key, the game pauses rather than let an untouched piece top out.
const IDLE_TIME: Micros = Micros::seconds(2);

/// The point in a game at which the player last pressed a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastInput {
    at: Micros,
    /// The number of locked pieces at the time when the first untouched piece is in play.
    first_untouched: u32,
}

impl LastInput {
    /// Notes an input now. It counts as touching the piece in play or, between pieces, the next.
    pub fn touching_piece(engine: &GameEngine) -> Self {
        Self { at: engine.now(), first_untouched: engine.scoreboard().pieces() + 1 }
    }

    /// Notes that the player is present now, but has not touched the piece in play.
    pub(crate) fn not_touching_piece(engine: &GameEngine) -> Self {
        Self { at: engine.now(), first_untouched: engine.scoreboard().pieces() }
    }

    /// Returns the game time at which to pause if no key is pressed first. The pause comes after
    /// the piece lands but before it locks, so that a player who returns can still move it.
    pub fn pause_at(self, engine: &GameEngine) -> Option<Micros> {
        let locked_untouched = engine.scoreboard().pieces().checked_sub(self.first_untouched)?;
        engine.sprite().filter(|&sprite| engine.well().lowered(sprite).is_none())?;
        if locked_untouched >= MAX_UNTOUCHED {
            return Some(engine.now());
        }
        let locks_at = engine.next_deadline()?;
        // The pause must come before the millisecond in which the piece locks, as a lock is final.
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
