//! Recognising a game that has been entered before. Anyone can read the logs of the host's records,
//! and give one a new id and a better time.

use super::log::GameLog;
use super::playhead::Playhead;
use crate::engine::{Mask, Position};

/// The cells that a piece locked in, however it was turned or brought there.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Placement {
    shape: u16,
    row: i32,
    column: i32,
}

/// Whether two games were dealt the same pieces, and put each in the same place.
pub fn is_copy(one: &GameLog, other: &GameLog) -> bool {
    one.header.setup.seed == other.header.setup.seed && placements(one) == placements(other)
}

/// They are sorted, because the hold can change their order and leave the game the same.
fn placements(log: &GameLog) -> Vec<Placement> {
    let (mut playhead, mut placements) = (Playhead::new(log), Vec::new());
    let mut pieces = 0;
    while let Ok(Some(_)) = playhead.step(log) {
        let has_locked = std::mem::replace(&mut pieces, playhead.pieces()) < pieces;
        if let Some(lock) = playhead.engine.scoreboard().last_lock.filter(|_| has_locked) {
            let (Mask(shape), Position { x, y }) =
                (lock.sprite.mask.trimmed(), lock.sprite.at + lock.sprite.mask.corner());
            placements.push(Placement { shape, row: y, column: x });
        }
    }
    placements.sort();
    placements
}
