//! Keys that wait their turn: for the next piece, or for a controller's pace. Each becomes an input
//! once, in the order in which it was typed.

use crate::engine::{ControllerLimits, GameEngine, Input, Micros, Sprite, Well};
use std::collections::VecDeque;

/// Buttons that a controller can press together, so that each kind keeps its own pace.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Sideways,
    Down,
    Other,
}

impl Button {
    fn of(input: Input) -> Self {
        match input {
            Input::Left | Input::Right | Input::LeftWall | Input::RightWall => Self::Sideways,
            Input::SoftDrop | Input::SonicDrop => Self::Down,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Debug)]
pub struct TypeAhead {
    waiting: VecDeque<Input>,
    controller: Option<ControllerLimits>,
    /// When each kind of button can next be pressed.
    free_at: [Micros; 3],
    /// Whether the first key is one that takes several steps, and has begun them.
    is_sliding: bool,
}

impl TypeAhead {
    const MAX_WAITING: usize = 4096;

    pub fn new(controller: Option<ControllerLimits>) -> Self {
        let waiting = VecDeque::with_capacity(16);
        Self { waiting, controller, free_at: [Micros::ZERO; 3], is_sliding: false }
    }

    pub fn push(&mut self, input: Input) {
        if self.waiting.len() < Self::MAX_WAITING {
            self.waiting.push_back(input);
        }
    }

    pub fn contains(&self, input: Input) -> bool {
        self.waiting.contains(&input)
    }

    /// Whether any key waits that moves the piece the same way: sideways, down or round.
    pub fn contains_like(&self, input: Input) -> bool {
        self.waiting.iter().any(|&other| Button::of(other) == Button::of(input))
    }

    /// Forgets the presses of one key that are next in turn.
    pub fn forget_leading(&mut self, input: Input) {
        while self.waiting.front() == Some(&input) {
            self.waiting.pop_front();
        }
    }

    /// A slide ends with its piece.
    pub fn piece_locked(&mut self) {
        if std::mem::take(&mut self.is_sliding) {
            self.waiting.pop_front();
        }
    }

    /// When the next input is due, if one waits and there is a piece for it.
    pub fn next_due(&self, engine: &GameEngine) -> Option<Micros> {
        let input = engine.sprite().and(self.waiting.front())?;
        Some(self.free_at[Button::of(*input) as usize].ceil_to_milli().max(engine.now()))
    }

    /// The next input, if it is due.
    pub fn take(&mut self, engine: &GameEngine) -> Option<Input> {
        let (now, sprite, well) = (engine.now(), engine.sprite()?, engine.well());
        self.next_due(engine).filter(|&due| due <= now)?;
        let key = self.waiting.pop_front()?;
        let Some(ControllerLimits { tap, slide, .. }) = self.controller else { return Some(key) };
        let (input, pause) = match key {
            Input::LeftWall => (Input::Left, slide),
            Input::RightWall => (Input::Right, slide),
            Input::SonicDrop => (Input::SoftDrop, tap),
            other => (other, tap),
        };
        let after = step(well, sprite, input);
        self.is_sliding =
            input != key && after.and_then(|after| step(well, after, input)).is_some();
        if input != key && after.is_none() {
            // There is no room, so the key itself does nothing. A soft drop would lock.
            return Some(key);
        } else if self.is_sliding {
            self.waiting.push_front(key);
        }
        self.free_at[Button::of(key) as usize] = now + if self.is_sliding { pause } else { tap };
        Some(input)
    }
}

fn step(well: &Well, sprite: Sprite, input: Input) -> Option<Sprite> {
    match input {
        Input::Left => well.shifted(sprite, -1),
        Input::Right => well.shifted(sprite, 1),
        _ => well.lowered(sprite),
    }
}
