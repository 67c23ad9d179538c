//! Plays the bot's chosen moves as inputs, one at a time and at a set pace.

use super::placements::{Move, Step};
use super::planner::Bot;
use super::weights::Strategy;
use crate::engine::{Events, Game, GameEngine, Input, Micros, Sprite};

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The time from a piece's spawn to the bot's first input.
    thinking_time: Micros,
    between_inputs: Micros,
}

impl Pace {
    pub const INSTANT: Self = Self::millis(0, 0);
    pub const WATCHABLE: Self = Self::millis(220, 70);

    pub const fn millis(thinking_time: u64, between_inputs: u64) -> Self {
        Self {
            thinking_time: Micros::millis(thinking_time),
            between_inputs: Micros::millis(between_inputs),
        }
    }

    /// Returns this pace, made faster if the piece would otherwise fall before it is in place.
    fn limited_by_gravity(self, engine: &GameEngine) -> Self {
        let leeway = engine.row_time() * if engine.rules().lock_delay.is_some() { 8 } else { 1 };
        let inputs_to_cross = engine.well().grid.size().width as u64 / 2;
        Self {
            thinking_time: self.thinking_time.min(leeway).floor_to_milli(),
            between_inputs: self.between_inputs.min(leeway / inputs_to_cross).floor_to_milli(),
        }
    }
}

pub struct BotPlayer {
    bot: Bot,
    pace: Pace,
    /// How many pieces had locked when the current piece spawned.
    piece_number: Option<u32>,
    choice: Option<Move>,
    /// The remaining steps to the chosen placement, last step first.
    route: Vec<Step>,
    next_input_at: Micros,
}

impl BotPlayer {
    pub fn new(strategy: &'static Strategy, pace: Pace) -> Self {
        Self {
            bot: Bot::new(strategy),
            pace,
            piece_number: None,
            choice: None,
            route: Vec::new(),
            next_input_at: Micros::ZERO,
        }
    }

    /// Prepares for a new game. Buffers are reused, so that hours of play do not fragment the heap.
    pub fn begin_game(&mut self) {
        (self.piece_number, self.next_input_at) = (None, Micros::ZERO);
    }

    /// Returns when the game next changes, either by itself or through an input from the bot.
    pub(crate) fn next_change(&self, game: &impl Game) -> Option<Micros> {
        let next_input =
            game.engine().sprite().map(|_| self.next_input_at.max(game.engine().now()));
        Micros::earliest([next_input, game.next_change()])
    }

    pub fn play_until(&mut self, game: &mut impl Game, until: Micros) -> Events {
        let mut events = Events::empty();
        while self.next_change(game).is_some_and(|at| at <= until) {
            events |= self.step(game);
        }
        events | game.tick(until, None)
    }

    /// Runs the game up to its next change, and sends an input if one is due.
    pub fn step(&mut self, game: &mut impl Game) -> Events {
        let Some(now) = self.next_change(game) else { return Events::empty() };
        let events = game.tick(now, None);
        let engine = game.engine();
        let Some(sprite) = engine.sprite() else { return events };
        let (pace, number) = (self.pace.limited_by_gravity(engine), engine.scoreboard().pieces());
        if self.piece_number.replace(number) != Some(number) {
            self.choice = None;
            self.route.clear();
            self.next_input_at = now + pace.thinking_time;
        }
        if now < self.next_input_at {
            return events;
        }
        let input = self.next_input(engine, sprite);
        self.next_input_at = match input {
            Input::HardDrop => now,
            Input::SoftDrop => now + (pace.between_inputs / 2).floor_to_milli(),
            _ => now + pace.between_inputs,
        };
        events | game.tick(now, Some(input))
    }

    fn next_input(&mut self, engine: &GameEngine, sprite: Sprite) -> Input {
        let is_on_route =
            |step: &Step| step.from.at == sprite.at && step.from.orientation == sprite.orientation;
        // Gravity may have moved the piece off its route, or out of reach of its target.
        if !self.route.last().is_some_and(is_on_route) && !self.find_route(engine, sprite) {
            self.choice = self.bot.choose(engine);
            if let Some(choice) = self.choice.as_mut().filter(|choice| choice.uses_hold) {
                choice.uses_hold = false;
                return Input::Hold;
            }
            self.find_route(engine, sprite);
        }
        match self.route.pop().map_or(Input::HardDrop, |step| step.input) {
            Input::HardDrop if !engine.rules().has_hard_drop => Input::SoftDrop,
            input => input,
        }
    }

    /// Plans a route from `sprite` to the chosen placement, and returns whether there is one.
    fn find_route(&mut self, engine: &GameEngine, sprite: Sprite) -> bool {
        let route_to = |choice: Move| self.bot.search.route(engine.well(), sprite, choice.target);
        self.route = self.choice.and_then(route_to).unwrap_or_default();
        !self.route.is_empty()
    }
}
