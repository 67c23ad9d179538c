//! Auto-repeat for held keys, on terminals that report key releases. Repeats become ordinary inputs
//! at the rule set's rates, so that replaying a log does not depend on the player's settings.

use crate::engine::{GameEngine, Handling, Input, Micros, SoftDropRate};

#[derive(Clone, Copy, Debug)]
struct RepeatingKey {
    input: Input,
    repeats_at: Micros,
    /// When to assume that the key is released. It is set only if the release will not be reported.
    until: Option<Micros>,
}

#[derive(Clone, Debug)]
pub(crate) struct AutoRepeat {
    handling: Handling,
    shift: Option<RepeatingKey>,
    /// The opposite direction, if its key was pressed before the current one and is still down.
    overridden: Option<Input>,
    soft_drop: Option<RepeatingKey>,
    /// When the timer of the held direction was stopped to wait for the next piece.
    waiting_since: Option<Micros>,
}

impl AutoRepeat {
    /// How often a held key repeats when each repeat moves the piece right to a wall or the floor.
    const INSTANT_INTERVAL: Micros = Micros::millis(8);

    pub(crate) fn new(mut handling: Handling) -> Self {
        let fastest = handling.controller.map_or(Micros::ZERO, |controller| controller.tap);
        handling.shift_delay = handling.shift_delay.max(fastest);
        handling.shift_interval = handling.shift_interval.max(fastest);
        Self { handling, shift: None, overridden: None, soft_drop: None, waiting_since: None }
    }

    /// Returns the input that a key really gives: a soft drop is a sonic drop if set to be instant.
    pub(crate) fn effective_input(&self, input: Input) -> Input {
        if input == Input::SoftDrop && self.handling.soft_drop == SoftDropRate::Instant {
            Input::SonicDrop
        } else {
            input
        }
    }

    /// Starts repeating a key. `head_start` is how long the key will already have been down when
    /// the game clock next runs. The caller must apply the press itself.
    pub(crate) fn press(&mut self, input: Input, engine: &GameEngine, head_start: Micros) {
        let repeating_after = |delay| {
            let repeats_at = engine.now() + (delay - head_start);
            Some(RepeatingKey { input, repeats_at, until: None })
        };
        match input {
            Input::Left | Input::Right => {
                self.overridden = self.shift.map(|held| held.input).filter(|&old| old != input);
                self.shift = repeating_after(self.handling.shift_delay);
                self.waiting_since = None;
            }
            _ if input == self.effective_input(Input::SoftDrop) => {
                self.soft_drop = repeating_after(self.soft_drop_interval(engine))
            }
            _ => {}
        }
    }

    /// Notes that a sideways step was blocked. Under rules with wall charge, a key that is still
    /// down then retries without the usual delay. If the terminal does not report releases,
    /// `assumed_down_for` is how long to treat the key as down.
    pub(crate) fn blocked(
        &mut self,
        input: Input,
        engine: &GameEngine,
        assumed_down_for: Option<Micros>,
    ) {
        let Some(controller) = self.handling.controller.filter(|_| engine.sprite().is_some())
        else {
            return;
        };
        // Retry no later than the next fall, so that a fast piece cannot drop past a gap untried.
        let retry_at = engine.now() + controller.retry;
        let repeats_at = engine.next_deadline().map_or(retry_at, |at| at.min(retry_at));
        if let Some(time) = assumed_down_for {
            self.shift = Some(RepeatingKey { input, repeats_at, until: Some(engine.now() + time) });
        } else if let Some(held) = self.shift.as_mut().filter(|held| held.input == input) {
            held.repeats_at = repeats_at;
        }
    }

    /// Forgets a direction that was only assumed to be down.
    pub(crate) fn forget_assumed(&mut self) {
        self.shift.take_if(|held| held.until.is_some());
    }

    pub(crate) fn release(&mut self, input: Input, engine: &GameEngine) {
        self.overridden.take_if(|overridden| *overridden == input);
        self.soft_drop.take_if(|held| held.input == input);
        if self.shift.take_if(|held| held.input == input).is_some()
            && let Some(other) = self.overridden.take()
        {
            self.press(other, engine, Micros::ZERO);
        }
    }

    pub(crate) fn release_all(&mut self) {
        *self = Self::new(self.handling);
    }

    pub(crate) fn next_repeat(&self) -> Option<Micros> {
        let shift = self.shift.filter(|_| self.waiting_since.is_none());
        let times = [shift, self.soft_drop].map(|held| held.map(|held| held.repeats_at));
        Micros::earliest(times).map(Micros::ceil_to_milli)
    }

    pub(crate) fn piece_locked(&mut self, now: Micros) {
        self.soft_drop.take_if(|_| !self.handling.soft_drop_carries_over);
        self.forget_assumed();
        self.waiting_since = self.handling.controller.and(self.shift).map(|_| now);
    }

    /// Restarts the held direction's timer, which stops between pieces under controller limits.
    pub(crate) fn piece_spawned(&mut self, now: Micros) {
        if let (Some(since), Some(held)) = (self.waiting_since.take(), &mut self.shift) {
            held.repeats_at += now - since;
        }
    }

    /// Returns the held direction if its initial delay is over and it repeats straight to the wall.
    pub(crate) fn charged_to_wall(&self, engine: &GameEngine) -> Option<Input> {
        let held = self.shift.filter(|_| self.handling.shift_interval == Micros::ZERO)?;
        (held.repeats_at <= engine.now() + Self::INSTANT_INTERVAL).then_some(held.input)
    }

    /// Returns the next repeat that is due at the engine's time, and schedules the one after it.
    pub(crate) fn take_due(&mut self, engine: &GameEngine) -> Option<Input> {
        let now = engine.now();
        let drop_interval = self.soft_drop_interval(engine);
        self.shift.take_if(|held| held.until.is_some_and(|until| now > until));
        let is_counting = self.waiting_since.is_none();
        if let Some(held) = self.shift.as_mut().filter(|held| is_counting && held.repeats_at <= now)
        {
            let interval = self.handling.shift_interval;
            if interval > Micros::ZERO {
                held.repeats_at += interval;
                return Some(held.input);
            }
            held.repeats_at += Self::INSTANT_INTERVAL;
            return Some(to_wall(held.input));
        }
        let held = self.soft_drop.as_mut().filter(|held| held.repeats_at <= now)?;
        held.repeats_at += drop_interval;
        Some(held.input)
    }

    fn soft_drop_interval(&self, engine: &GameEngine) -> Micros {
        match self.handling.soft_drop {
            SoftDropRate::Every(interval) => interval,
            SoftDropRate::Instant => Self::INSTANT_INTERVAL,
            SoftDropRate::TimesGravity(times) => (engine.row_time() / times).max(Micros::millis(1)),
        }
    }
}

pub(crate) fn to_wall(direction: Input) -> Input {
    if direction == Input::Left { Input::LeftWall } else { Input::RightWall }
}
