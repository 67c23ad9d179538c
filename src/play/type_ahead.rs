//! A queue of keys that must wait for the next piece to appear, or for the speed limit of rules
//! that imitate a console's controller. Keys leave the queue in the order in which they were typed.

use crate::engine::{ControllerLimits, GameEngine, Input, Micros, Sprite, Well};
use std::collections::VecDeque;

/// A group of inputs that share a speed limit. A controller can press different groups at once.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SpeedLimitGroup {
    Sideways,
    Down,
    Other,
}

impl SpeedLimitGroup {
    fn of(input: Input) -> Self {
        match input {
            Input::Left | Input::Right | Input::LeftWall | Input::RightWall => Self::Sideways,
            Input::SoftDrop | Input::SonicDrop => Self::Down,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TypeAhead {
    waiting: VecDeque<Input>,
    controller: Option<ControllerLimits>,
    /// The game time at which each [`SpeedLimitGroup`] can next be pressed.
    free_at: [Micros; 3],
    /// True while the first key in the queue is a move to the wall or floor that is partly done.
    is_sliding: bool,
}

impl TypeAhead {
    const MAX_WAITING: usize = 4096;

    pub(crate) fn new(controller: Option<ControllerLimits>) -> Self {
        let waiting = VecDeque::with_capacity(16);
        Self { waiting, controller, free_at: [Micros::ZERO; 3], is_sliding: false }
    }

    pub(crate) fn push(&mut self, input: Input) {
        if self.waiting.len() < Self::MAX_WAITING {
            self.waiting.push_back(input);
        }
    }

    pub(crate) fn contains(&self, input: Input) -> bool {
        self.waiting.contains(&input)
    }

    /// Returns whether the queue has a key of the same group as `input`: sideways, down or other.
    pub(crate) fn contains_same_button(&self, input: Input) -> bool {
        self.waiting.iter().any(|&other| SpeedLimitGroup::of(other) == SpeedLimitGroup::of(input))
    }

    /// Removes all presses of `input` from the front of the queue.
    pub(crate) fn forget_leading(&mut self, input: Input) {
        while self.waiting.front() == Some(&input) {
            self.waiting.pop_front();
        }
    }

    /// Drops a partly done move to the wall or floor, so that it does not act on the next piece.
    pub(crate) fn piece_locked(&mut self) {
        if std::mem::take(&mut self.is_sliding) {
            self.waiting.pop_front();
        }
    }

    /// Returns when the next input is due, or `None` if the queue is empty or no piece is in play.
    pub(crate) fn next_due(&self, engine: &GameEngine) -> Option<Micros> {
        let input = engine.sprite().and(self.waiting.front())?;
        Some(self.free_at[SpeedLimitGroup::of(*input) as usize].ceil_to_milli().max(engine.now()))
    }

    /// Takes the next input if it is due. Controller limits split a long move into single steps.
    pub(crate) fn take(&mut self, engine: &GameEngine) -> Option<Input> {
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
            // The piece is blocked. Return the key, which does nothing, as a soft drop would lock.
            return Some(key);
        } else if self.is_sliding {
            self.waiting.push_front(key);
        }
        self.free_at[SpeedLimitGroup::of(key) as usize] =
            now + if self.is_sliding { pause } else { tap };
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
