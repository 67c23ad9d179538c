//! The interface through which the bot and the keyboard play a game.

use super::events::{Events, Input};
use super::game_engine::GameEngine;
use super::micros::Micros;

/// A game that can be played: either a bare engine, or an engine whose inputs are logged.
pub trait Game {
    fn engine(&self) -> &GameEngine;

    /// Calls [`GameEngine::tick`], with the time rounded down to a whole millisecond.
    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events;

    /// Works like [`tick`](Self::tick), for an input that repeats because its key is held down.
    fn repeat(&mut self, to: Micros, input: Input) -> Events {
        self.tick(to, Some(input))
    }

    /// Returns when the game next changes without an input, rounded up to a whole millisecond.
    fn next_change(&self) -> Option<Micros> {
        self.engine().next_deadline().map(Micros::ceil_to_milli)
    }
}

impl Game for GameEngine {
    fn engine(&self) -> &GameEngine {
        self
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events {
        GameEngine::tick(self, to.floor_to_milli(), input).events
    }
}
