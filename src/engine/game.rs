//! What the bot and the keyboard need of a game in order to play it.

use super::events::{Events, Input};
use super::game_engine::GameEngine;
use super::micros::Micros;

/// Something that a bot or held keys can play: a bare engine, or one that is logged.
pub trait Game {
    fn engine(&self) -> &GameEngine;

    /// As [`GameEngine::tick`], at a whole millisecond.
    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events;

    /// As [`tick`](Self::tick), for an input that comes from a key being held down.
    fn repeat(&mut self, to: Micros, input: Input) -> Events {
        self.tick(to, Some(input))
    }

    /// The first whole millisecond at which the game has changed by itself.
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
