//! Chooses the sound effects for a game's events, and the tempo for the height of its stack.

use super::built_in::SoundEffect;
use super::player::Tempo;
use crate::engine::{Events, GameEngine, Well};

/// The stack heights, in percent of the well, at which the music speeds up and slows down. They
/// differ so that the tempo does not change with every piece.
const HURRY_FROM: i32 = 65;
const CALM_UP_TO: i32 = 50;

/// Returns the effects for these events. The end of a game is left to the caller, because in a
/// match one board does not show who has won.
pub fn effects_of(events: Events, engine: &GameEngine) -> impl Iterator<Item = SoundEffect> {
    let landing = match engine.last_clear().map_or(0, |clear| clear.lines) {
        _ if !events.intersects(Events::CLEARED) => SoundEffect::Lock,
        0 | 1 => SoundEffect::Single,
        2 => SoundEffect::Double,
        3 => SoundEffect::Triple,
        _ => SoundEffect::Quad,
    };
    let cues = [
        (Events::TURNED, SoundEffect::Turn),
        (Events::LOCKED, landing),
        (Events::SPUN, SoundEffect::Spin),
        (Events::ATTACKED, SoundEffect::Garbage),
        (Events::LEVEL_UP, SoundEffect::LevelUp),
    ];
    cues.into_iter().filter_map(move |(event, effect)| events.intersects(event).then_some(effect))
}

pub fn tempo_for(well: &Well, current: Tempo) -> Tempo {
    match 100 * well.stack_height() / well.size_in_view().height {
        HURRY_FROM.. => Tempo::Hurried,
        ..=CALM_UP_TO => Tempo::AsWritten,
        _ => current,
    }
}
