//! From a player's key strokes to a game's inputs: holds, bursts, and a drop key that repeats.

use super::key::{Key, Motion, Stroke};
use crate::engine::{Events, Handling, Input, Micros};
use crate::play::auto_repeat::AutoRepeat;
use crate::play::session::Game;
use std::collections::VecDeque;

#[derive(Clone, Copy)]
struct HeldKey {
    physical: Key,
    input: Input,
}

/// Tells a hard-drop key that the terminal repeats from one that is pressed again.
#[derive(Clone, Copy, Default)]
struct DropGuard {
    /// When the last key came, if it was a hard drop.
    last_drop_at: Option<Micros>,
    /// Drops in a row that came too soon after the one before.
    repeats: u32,
}

impl DropGuard {
    /// Keyboards repeat ten or more times a second; a quick hand manages eight.
    const REPEAT_GAP: Micros = Micros::millis(100);
    /// After this many the key is surely held, and a longer gap is only the network.
    const SURELY_HELD: u32 = 4;
    const HICCUP: Micros = Micros::millis(400);

    /// Drops that arrive together share one fate.
    fn allows(&mut self, input: Input, now: Micros) -> bool {
        let last =
            std::mem::replace(&mut self.last_drop_at, (input == Input::HardDrop).then_some(now));
        if last != Some(now) {
            let gap =
                if self.repeats >= Self::SURELY_HELD { Self::HICCUP } else { Self::REPEAT_GAP };
            self.repeats =
                if last.is_some_and(|last| now - last < gap) { self.repeats + 1 } else { 0 };
        }
        input != Input::HardDrop || self.repeats == 0
    }
}

pub struct Controls {
    repeat: AutoRepeat,
    held: Vec<HeldKey>,
    guard: DropGuard,
    /// When a key last locked a piece. Keys from the same burst are meant for the next one.
    locked_at: Option<Micros>,
    awaiting_piece: VecDeque<Input>,
}

impl Controls {
    const MOST_AWAITING: usize = 4096;

    pub fn new(handling: Handling) -> Self {
        Self {
            repeat: AutoRepeat::new(handling),
            held: Vec::with_capacity(8),
            guard: DropGuard::default(),
            locked_at: None,
            awaiting_piece: VecDeque::new(),
        }
    }

    /// Applies a stroke to a game that has been advanced to this moment. `now` is when it came.
    pub fn stroke(
        &mut self,
        game: &mut impl Game,
        stroke: Stroke,
        input: Input,
        now: Micros,
    ) -> Events {
        if stroke.motion != Motion::Press {
            return Events::NONE;
        }
        self.hold(game, stroke, input);
        if stroke.physical.is_none() && !self.guard.allows(input, now) {
            return Events::NONE;
        }
        let is_early = game.engine().sprite().is_none() && self.locked_at == Some(now);
        if is_early || !self.awaiting_piece.is_empty() {
            if self.awaiting_piece.len() < Self::MOST_AWAITING {
                self.awaiting_piece.push_back(input);
            }
            return Events::NONE;
        }
        let events = self.repeat.tick(game, game.engine().now(), Some(input));
        if events.any_of(Events::LOCKED) {
            self.locked_at = Some(now);
        }
        events
    }

    /// Notes that a key is down, without moving anything yet.
    pub fn hold(&mut self, game: &impl Game, stroke: Stroke, input: Input) {
        if let (Some(physical), Motion::Press) = (stroke.physical, stroke.motion) {
            self.held.retain(|held| held.physical != physical);
            self.held.push(HeldKey { physical, input });
            self.repeat.press(input, game.engine());
        }
    }

    pub fn release(&mut self, game: &impl Game, stroke: Stroke) {
        let Some(index) = self.held.iter().position(|it| Some(it.physical) == stroke.physical)
        else {
            return;
        };
        let HeldKey { input, .. } = self.held.swap_remove(index);
        if self.held.iter().all(|other| other.input != input) {
            self.repeat.release(input, game.engine());
        }
    }

    /// For whenever a release could be missed.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.repeat.release_all();
        self.awaiting_piece.clear();
    }

    pub fn next_repeat(&self) -> Option<Micros> {
        self.repeat.next_repeat()
    }

    pub fn advance(&mut self, game: &mut impl Game, to: Micros) -> Events {
        let mut events = self.repeat.tick(game, to, None);
        while game.engine().sprite().is_some()
            && let Some(input) = self.awaiting_piece.pop_front()
        {
            events |= self.repeat.tick(game, to, Some(input));
        }
        events
    }
}
