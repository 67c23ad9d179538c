//! This module turns a player's keystrokes into game inputs. Each intended key press is applied
//! once and in order. A press that arrives between two pieces waits for the next piece.

use super::key::{Key, KeyAction, Keystroke};
use super::repeat_detector::{MAX_REPEAT_INTERVAL, PressOrRepeat, RepeatDetector};
use crate::engine::{Events, Game, GameEngine, Handling, Input, Micros};
use crate::play::absence::LastInput;
use crate::play::auto_repeat::{AutoRepeat, to_wall};
use crate::play::type_ahead::TypeAhead;

/// A key that is pressed within this time of a countdown's end is applied to the first piece.
const COUNTDOWN_TYPE_AHEAD: Micros = Micros::millis(400);
/// A rotate or hold key that has been down for this long is also applied to each new piece.
const CARRY_OVER_DELAY: Micros = Micros::millis(200);
/// A hard drop is ignored for this long (plus the network's round trip) after a piece locks with no
/// fresh press of a drop key, because the player meant it for the piece that locked.
const LATE_DROP_GRACE: Micros = Micros::millis(100);
const MAX_LATE_DROP_GRACE: Micros = Micros::millis(500);

#[derive(Clone, Copy)]
struct HeldKey {
    physical: Key,
    input: Input,
    carries_over_from: Micros,
    /// True once the key has changed the game. Its first effect is logged as a press, not a repeat.
    has_acted: bool,
}

/// Hard drops that may only be the terminal repeating a held key. They are applied unless a repeat
/// follows soon.
#[derive(Clone, Copy)]
struct UnconfirmedDrops {
    count: usize,
    until: Micros,
}

pub struct Controls {
    /// The round-trip time to the player's terminal, which delays the player's reactions.
    pub round_trip: Micros,
    /// When the player last pressed a game key, or None if they have not pressed one yet.
    pub(crate) last_input: Option<LastInput>,
    handling: Handling,
    repeat: AutoRepeat,
    type_ahead: TypeAhead,
    held_keys: Vec<HeldKey>,
    /// The held keys that are still to be applied to the new piece. The last one is applied first.
    carried_over: Vec<Input>,
    detector: RepeatDetector,
    unconfirmed_drops: Option<UnconfirmedDrops>,
    auto_locked_at: Option<Micros>,
    /// True from a lock until the held keys have been carried over to the next piece.
    is_piece_new: bool,
}

impl Controls {
    pub fn new(handling: Handling) -> Self {
        Self {
            round_trip: Micros::ZERO,
            last_input: None,
            handling,
            repeat: AutoRepeat::new(handling),
            type_ahead: TypeAhead::new(handling.controller),
            held_keys: Vec::with_capacity(8),
            carried_over: Vec::with_capacity(8),
            detector: RepeatDetector::default(),
            unconfirmed_drops: None,
            auto_locked_at: None,
            is_piece_new: true,
        }
    }

    /// Applies a keystroke that arrived at `now`. The caller must first advance the game to then.
    pub fn stroke(
        &mut self,
        game: &mut impl Game,
        stroke: Keystroke,
        input: Input,
        now: Micros,
    ) -> Events {
        let input = self.repeat.effective_input(input);
        self.last_input = Some(LastInput::touching_piece(game.engine()));
        if stroke.action == KeyAction::Press {
            self.record_key_down(game.engine(), stroke, input, Micros::ZERO);
            self.enqueue(game.engine(), stroke, input, now);
        }
        self.advance(game, game.engine().now())
    }

    /// Handles a keystroke during the countdown, which has `starts_in` left to run.
    pub fn stroke_during_countdown(
        &mut self,
        game: &impl Game,
        stroke: Keystroke,
        input: Input,
        now: Micros,
        starts_in: Micros,
    ) {
        let input = self.repeat.effective_input(input);
        // A key that was pressed before the countdown began is reported only through its repeats.
        let is_known = self.held_keys.iter().any(|down| Some(down.physical) == stroke.physical);
        if stroke.action == KeyAction::Press || !is_known {
            self.record_key_down(game.engine(), stroke, input, starts_in);
        }
        if stroke.action == KeyAction::Press && starts_in <= COUNTDOWN_TYPE_AHEAD {
            self.enqueue(game.engine(), stroke, input, now);
        } else if stroke.physical.is_none() {
            self.detector.classify(input, now);
        }
    }

    fn enqueue(&mut self, engine: &GameEngine, stroke: Keystroke, input: Input, now: Micros) {
        let guess = if stroke.physical.is_some() {
            PressOrRepeat::Press
        } else {
            self.detector.classify(input, now)
        };
        self.repeat.forget_assumed();
        let grace = (LATE_DROP_GRACE + self.round_trip).min(MAX_LATE_DROP_GRACE);
        let is_late = self.auto_locked_at.is_some_and(|at| engine.now() < at + grace);
        match guess {
            _ if input == Input::HardDrop && is_late => {}
            PressOrRepeat::Press => {
                self.confirm_drops();
                self.type_ahead.push(input);
            }
            PressOrRepeat::Unsure => {
                let until = engine.now() + MAX_REPEAT_INTERVAL;
                let empty = UnconfirmedDrops { count: 0, until };
                self.unconfirmed_drops.get_or_insert(empty).count += 1;
            }
            PressOrRepeat::Repeat => self.unconfirmed_drops = None,
        }
    }

    fn confirm_drops(&mut self) {
        if let Some(drops) = self.unconfirmed_drops.take() {
            (0..drops.count).for_each(|_| self.type_ahead.push(Input::HardDrop));
        }
    }

    fn record_key_down(
        &mut self,
        engine: &GameEngine,
        stroke: Keystroke,
        input: Input,
        head_start: Micros,
    ) {
        let Some(physical) = stroke.physical else { return };
        let carries_over_from = engine.now() + (CARRY_OVER_DELAY - head_start);
        self.held_keys.retain(|held| held.physical != physical);
        self.held_keys.push(HeldKey { physical, input, carries_over_from, has_acted: false });
        self.repeat.press(input, engine, head_start);
    }

    pub fn release(&mut self, game: &impl Game, stroke: Keystroke) {
        let index = self.held_keys.iter().position(|it| Some(it.physical) == stroke.physical);
        let Some(index) = index else { return };
        let HeldKey { input, .. } = self.held_keys.swap_remove(index);
        if self.held_keys.iter().all(|other| other.input != input) {
            self.repeat.release(input, game.engine());
        }
    }

    /// Releases every held key, for when a release could be missed. Queued presses are kept.
    pub fn release_all(&mut self) {
        self.held_keys.clear();
        self.repeat.release_all();
        self.auto_locked_at = None;
    }

    pub(crate) fn reset(&mut self) {
        *self = Self::new(self.handling);
    }

    /// Returns the game time at which a held or queued key is next applied.
    pub fn next_input(&self, engine: &GameEngine) -> Option<Micros> {
        let drop_at = self.unconfirmed_drops.map(|drops| drops.until);
        let due = [self.repeat.next_repeat(), self.type_ahead.next_due(engine), drop_at];
        Micros::earliest(due).filter(|_| engine.outcome().is_none())
    }

    /// Returns the game time of the next change, whether a timer or a key causes it.
    pub(crate) fn next_change(&self, game: &impl Game) -> Option<Micros> {
        Micros::earliest([game.next_change(), self.next_input(game.engine())])
    }

    /// Advances the game to the time `to`, and applies each held or queued key as it becomes due.
    pub fn advance(&mut self, game: &mut impl Game, to: Micros) -> Events {
        let mut events = Events::empty();
        loop {
            while let Some(due) = self.take_due(game.engine()) {
                events |= self.apply(game, due);
            }
            match self.next_change(game).filter(|&at| at <= to) {
                Some(at) => events |= self.handle_lock(game.tick(at, None), at, false),
                None => return events | game.tick(to, None),
            }
        }
    }

    fn apply(&mut self, game: &mut impl Game, due: DueInput) -> Events {
        let DueInput { input, key, is_repeat } = due;
        let now = game.engine().now();
        let down = self.held_keys.iter_mut().find(|down| down.input == key);
        let events = if is_repeat && down.as_ref().is_none_or(|down| down.has_acted) {
            game.repeat(now, input)
        } else {
            game.tick(now, Some(input))
        };
        if !events.is_empty() {
            down.into_iter().for_each(|down| down.has_acted = true);
            self.repeat.forget_assumed();
        } else if matches!(key, Input::Left | Input::Right) {
            let assumed_down_for = self.detector.repeat_interval(key).filter(|_| !is_repeat);
            self.repeat.blocked(key, game.engine(), assumed_down_for);
        }
        let is_drop_key = !is_repeat && matches!(key, Input::HardDrop | Input::SoftDrop);
        self.handle_lock(events, now, is_drop_key)
    }

    fn take_due(&mut self, engine: &GameEngine) -> Option<DueInput> {
        if engine.outcome().is_some() {
            return None;
        }
        if self.unconfirmed_drops.is_some_and(|drops| drops.until <= engine.now()) {
            self.confirm_drops();
        }
        if engine.sprite().is_some() && std::mem::take(&mut self.is_piece_new) {
            self.repeat.piece_spawned(engine.now());
            self.carry_held_keys_over(engine);
        }
        if let Some(key) = self.carried_over.pop() {
            self.last_input = Some(LastInput::touching_piece(engine));
            let input = if matches!(key, Input::Left | Input::Right) { to_wall(key) } else { key };
            return Some(DueInput { input, key, is_repeat: true });
        }
        // A held key's repeat is skipped while a press of the same kind is still queued.
        while let Some(repeat) = self.repeat.take_due(engine) {
            if !self.type_ahead.contains_same_button(repeat) {
                let key = match repeat {
                    Input::LeftWall => Input::Left,
                    Input::RightWall => Input::Right,
                    other => other,
                };
                return Some(DueInput { input: repeat, key, is_repeat: true });
            }
        }
        let key = self.type_ahead.take(engine)?;
        self.last_input = Some(LastInput::touching_piece(engine));
        let goes_to_wall =
            self.repeat.charged_to_wall(engine) == Some(key) && !self.type_ahead.contains(key);
        let input = if goes_to_wall { to_wall(key) } else { key };
        Some(DueInput { input, key, is_repeat: false })
    }

    /// Queues the held keys for a new piece. They act in the order hold, rotate, move sideways.
    fn carry_held_keys_over(&mut self, engine: &GameEngine) {
        let ready = self.held_keys.iter().filter(|held| held.carries_over_from <= engine.now());
        let is_down = |input| ready.clone().any(|held| held.input == input);
        let keys =
            [Input::Rotate180, Input::RotateAnticlockwise, Input::RotateClockwise, Input::Hold];
        let direction = self.repeat.charged_to_wall(engine);
        let held = direction.into_iter().chain(keys.into_iter().filter(|&key| is_down(key)));
        self.carried_over.extend(held.filter(|&key| !self.type_ahead.contains(key)));
    }

    /// Prepares for the next piece if `events` include a lock. Returns `events` unchanged.
    fn handle_lock(&mut self, events: Events, at: Micros, is_by_drop_key: bool) -> Events {
        if events.intersects(Events::LOCKED) {
            self.auto_locked_at = (!is_by_drop_key).then_some(at);
            self.is_piece_new = true;
            self.repeat.piece_locked(at);
            self.type_ahead.piece_locked();
            if !self.handling.soft_drop_carries_over && self.detector.stop_soft_drop() {
                self.type_ahead.forget_leading(Input::SoftDrop);
            }
        }
        events
    }
}

struct DueInput {
    input: Input,
    /// The input that the key is bound to. It differs from `input` when a move goes to the wall.
    key: Input,
    is_repeat: bool,
}
