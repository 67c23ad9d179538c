//! Held keys, where the terminal reports releases. They become ordinary inputs at the rule set's
//! rates, so a log does not depend on anyone's settings.

use super::session::Game;
use crate::engine::{Events, GameEngine, Handling, Input, Micros, SoftDropRate};

#[derive(Clone, Copy, Debug)]
struct Held {
    input: Input,
    repeats_at: Micros,
}

#[derive(Clone, Debug)]
pub struct AutoRepeat {
    handling: Handling,
    shift: Option<Held>,
    /// The opposite direction, if it is still down under the newer one.
    overridden: Option<Input>,
    soft_drop: Option<Held>,
}

impl AutoRepeat {
    /// How often a direction with no interval looks for room, once it has reached the wall.
    const WALL_INTERVAL: Micros = Micros::millis(8);

    pub fn new(handling: Handling) -> Self {
        Self { handling, shift: None, overridden: None, soft_drop: None }
    }

    /// Starts the repeats of a key. The press itself is the caller's to apply.
    pub fn press(&mut self, input: Input, engine: &GameEngine) {
        let held_for = |delay| Some(Held { input, repeats_at: engine.now() + delay });
        match input {
            Input::Left | Input::Right => {
                self.overridden = self.shift.map(|held| held.input).filter(|&old| old != input);
                self.shift = held_for(self.handling.shift_delay);
            }
            Input::SoftDrop => self.soft_drop = held_for(self.soft_drop_interval(engine)),
            _ => {}
        }
    }

    pub fn release(&mut self, input: Input, engine: &GameEngine) {
        self.overridden.take_if(|overridden| *overridden == input);
        self.soft_drop.take_if(|held| held.input == input);
        if self.shift.take_if(|held| held.input == input).is_some()
            && let Some(other) = self.overridden.take()
        {
            self.press(other, engine);
        }
    }

    pub fn release_all(&mut self) {
        *self = Self::new(self.handling);
    }

    pub fn next_repeat(&self) -> Option<Micros> {
        let times = [self.shift, self.soft_drop].map(|held| held.map(|held| held.repeats_at));
        Micros::earliest(times).map(Micros::ceil_to_milli)
    }

    /// Ticks the game, with every repeat that falls due on the way.
    pub fn tick(&mut self, game: &mut impl Game, to: Micros, input: Option<Input>) -> Events {
        let mut events = Events::NONE;
        while let Some(at) = self.next_repeat().filter(|&at| at <= to) {
            events |= self.watch(game.tick(at, None));
            let repeat = self.take_due(at, game.engine());
            events |= self.watch(game.tick(at, repeat));
        }
        events | self.watch(game.tick(to, input))
    }

    fn watch(&mut self, events: Events) -> Events {
        if events.any_of(Events::ENDED) {
            self.release_all();
        } else if events.any_of(Events::LOCKED) && !self.handling.soft_drop_carries_over {
            self.soft_drop = None;
        }
        events
    }

    fn take_due(&mut self, now: Micros, engine: &GameEngine) -> Option<Input> {
        let drop_interval = self.soft_drop_interval(engine);
        if let Some(held) = self.shift.as_mut().filter(|held| held.repeats_at <= now) {
            let interval = self.handling.shift_interval;
            if interval > Micros::ZERO {
                held.repeats_at += interval;
                return Some(held.input);
            }
            held.repeats_at += Self::WALL_INTERVAL;
            return Some(if held.input == Input::Left {
                Input::LeftWall
            } else {
                Input::RightWall
            });
        }
        let held = self.soft_drop.as_mut().filter(|held| held.repeats_at <= now)?;
        held.repeats_at += drop_interval;
        Some(held.input)
    }

    fn soft_drop_interval(&self, engine: &GameEngine) -> Micros {
        match self.handling.soft_drop {
            SoftDropRate::Every(interval) => interval,
            SoftDropRate::TimesGravity(times) => (engine.row_time() / times).max(Micros::millis(1)),
        }
    }
}
