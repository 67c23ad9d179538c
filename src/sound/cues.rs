//! What a game sounds like: the effects for its events, and the tempo for its stack.

use super::built_in::SoundEffect;
use super::player::Tempo;
use crate::engine::{Events, GameEngine, Well};

/// Percentages of the well's height. The gap keeps the tempo from changing with every piece.
const HURRY_FROM: i32 = 65;
const CALM_UP_TO: i32 = 50;

/// The end of a game is left out, because in a match its board does not say who has won.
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

pub fn tempo_for(well: &Well, so_far: Tempo) -> Tempo {
    match 100 * well.stack_height() / well.size_in_view().height {
        HURRY_FROM.. => Tempo::Hurried,
        ..=CALM_UP_TO => Tempo::AsWritten,
        _ => so_far,
    }
}
