//! From a player's key strokes to a game's inputs. Every key that was meant counts, once and in
//! order, whether or not a piece is in play when it comes.

use super::key::{Key, KeyAction, Keystroke};
use super::repeat_guard::{KeyGuess, REPEAT_GAP, RepeatGuard};
use crate::engine::{Events, Game, GameEngine, Handling, Input, Micros};
use crate::play::absence::LastInput;
use crate::play::auto_repeat::{AutoRepeat, to_wall};
use crate::play::type_ahead::TypeAhead;

/// Keys in this last part of a countdown are meant for the first piece.
const LAST_MOMENT: Micros = Micros::millis(400);
/// A turn or a hold that has been down this long is held on purpose, not just slow to come up.
const DELIBERATE: Micros = Micros::millis(200);
/// For this long after they see a lock, a player's hard drop was still meant for that piece.
const REACTION: Micros = Micros::millis(100);
const LONGEST_GRACE: Micros = Micros::millis(500);

#[derive(Clone, Copy)]
struct KeyDown {
    physical: Key,
    input: Input,
    deliberate_from: Micros,
    /// Whether it has had an effect. That is logged as its press, and any later ones as repeats.
    has_acted: bool,
}

/// Hard drops that count only if they prove not to be the start of a repeat.
#[derive(Clone, Copy)]
struct UnconfirmedDrops {
    drops: usize,
    until: Micros,
}

pub struct Controls {
    /// Of the link to the player, who sees everything that much later.
    pub round_trip: Micros,
    /// None until the player has steered.
    pub last_input: Option<LastInput>,
    handling: Handling,
    repeat: AutoRepeat,
    type_ahead: TypeAhead,
    keys_down: Vec<KeyDown>,
    /// What the held keys have yet to do to the new piece, last first.
    carried_over: Vec<Input>,
    guard: RepeatGuard,
    unconfirmed: Option<UnconfirmedDrops>,
    locked_by_itself_at: Option<Micros>,
    /// Whether the keys that are held have yet to be applied to the piece in play, or the next.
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
            keys_down: Vec::with_capacity(8),
            carried_over: Vec::with_capacity(8),
            guard: RepeatGuard::default(),
            unconfirmed: None,
            locked_by_itself_at: None,
            is_piece_new: true,
        }
    }

    /// Applies a stroke to a game that has been advanced to this moment. `now` is when it came.
    pub fn stroke(
        &mut self,
        game: &mut impl Game,
        stroke: Keystroke,
        input: Input,
        now: Micros,
    ) -> Events {
        let input = self.repeat.meant_by(input);
        self.last_input = Some(LastInput::now(game.engine()));
        if stroke.action == KeyAction::Press {
            self.note_key_down(game.engine(), stroke, input, Micros::ZERO);
            self.enqueue(game.engine(), stroke, input, now);
        }
        self.advance(game, game.engine().now())
    }

    /// Takes a stroke that comes while the game is still `starts_in` from starting.
    pub fn early_stroke(
        &mut self,
        game: &impl Game,
        stroke: Keystroke,
        input: Input,
        now: Micros,
        starts_in: Micros,
    ) {
        let input = self.repeat.meant_by(input);
        // A repeat is the only sign of a key that went down before the countdown began.
        let is_known = self.keys_down.iter().any(|down| Some(down.physical) == stroke.physical);
        if stroke.action == KeyAction::Press || !is_known {
            self.note_key_down(game.engine(), stroke, input, starts_in);
        }
        if stroke.action == KeyAction::Press && starts_in <= LAST_MOMENT {
            self.enqueue(game.engine(), stroke, input, now);
        } else if stroke.physical.is_none() {
            self.guard.classify(input, now);
        }
    }

    fn enqueue(&mut self, engine: &GameEngine, stroke: Keystroke, input: Input, now: Micros) {
        let guess = if stroke.physical.is_some() {
            KeyGuess::Press
        } else {
            self.guard.classify(input, now)
        };
        self.repeat.forget_assumed();
        let grace = (REACTION + self.round_trip).min(LONGEST_GRACE);
        let is_late = self.locked_by_itself_at.is_some_and(|at| engine.now() < at + grace);
        match guess {
            _ if input == Input::HardDrop && is_late => {}
            KeyGuess::Press => {
                self.confirm_drops();
                self.type_ahead.push(input);
            }
            KeyGuess::Unsure => {
                self.unconfirmed
                    .get_or_insert(UnconfirmedDrops { drops: 0, until: engine.now() + REPEAT_GAP })
                    .drops += 1;
            }
            KeyGuess::Repeat => self.unconfirmed = None,
        }
    }

    fn confirm_drops(&mut self) {
        if let Some(UnconfirmedDrops { drops, .. }) = self.unconfirmed.take() {
            (0..drops).for_each(|_| self.type_ahead.push(Input::HardDrop));
        }
    }

    fn note_key_down(
        &mut self,
        engine: &GameEngine,
        stroke: Keystroke,
        input: Input,
        head_start: Micros,
    ) {
        if let Some(physical) = stroke.physical {
            self.keys_down.retain(|down| down.physical != physical);
            self.keys_down.push(KeyDown {
                physical,
                input,
                deliberate_from: engine.now() + (DELIBERATE - head_start),
                has_acted: false,
            });
            self.repeat.press(input, engine, head_start);
        }
    }

    pub fn release(&mut self, game: &impl Game, stroke: Keystroke) {
        let Some(index) = self.keys_down.iter().position(|it| Some(it.physical) == stroke.physical)
        else {
            return;
        };
        let KeyDown { input, .. } = self.keys_down.swap_remove(index);
        if self.keys_down.iter().all(|other| other.input != input) {
            self.repeat.release(input, game.engine());
        }
    }

    /// For whenever a release could be missed. Keys that were typed ahead still wait.
    pub fn release_all(&mut self) {
        self.keys_down.clear();
        self.repeat.release_all();
        self.locked_by_itself_at = None;
    }

    /// Forgets everything, for another game.
    pub fn reset(&mut self) {
        *self = Self::new(self.handling);
    }

    /// When a key next acts, by the game's clock.
    pub fn next_input(&self, engine: &GameEngine) -> Option<Micros> {
        let due = [
            self.repeat.next_repeat(),
            self.type_ahead.next_due(engine),
            self.unconfirmed.map(|it| it.until),
        ];
        Micros::earliest(due).filter(|_| engine.outcome().is_none())
    }

    /// When the game next changes, by itself or by a key.
    pub fn next_change(&self, game: &impl Game) -> Option<Micros> {
        Micros::earliest([game.next_change(), self.next_input(game.engine())])
    }

    /// Runs the game up to a time, with every key that falls due on the way.
    pub fn advance(&mut self, game: &mut impl Game, to: Micros) -> Events {
        let mut events = Events::empty();
        loop {
            while let Some(due) = self.take_due(game.engine()) {
                events |= self.apply(game, due);
            }
            match self.next_change(game).filter(|&at| at <= to) {
                Some(at) => events |= self.note_events(game.tick(at, None), at, LockCause::Other),
                None => return events | game.tick(to, None),
            }
        }
    }

    fn apply(
        &mut self,
        game: &mut impl Game,
        DueInput { input, key, lock_cause, is_repeat }: DueInput,
    ) -> Events {
        let now = game.engine().now();
        let down = self.keys_down.iter_mut().find(|down| down.input == key);
        let events = if is_repeat && down.as_ref().is_none_or(|down| down.has_acted) {
            game.repeat(now, input)
        } else {
            game.tick(now, Some(input))
        };
        if !events.is_empty() {
            down.into_iter().for_each(|down| down.has_acted = true);
            self.repeat.forget_assumed();
        } else if matches!(key, Input::Left | Input::Right) {
            let assumed_down_for = self.guard.repeat_gap(key).filter(|_| !is_repeat);
            self.repeat.blocked(key, game.engine(), assumed_down_for);
        }
        self.note_events(events, now, lock_cause)
    }

    fn take_due(&mut self, engine: &GameEngine) -> Option<DueInput> {
        if engine.outcome().is_some() {
            return None;
        }
        if self.unconfirmed.is_some_and(|unconfirmed| unconfirmed.until <= engine.now()) {
            self.confirm_drops();
        }
        if engine.sprite().is_some() && std::mem::take(&mut self.is_piece_new) {
            self.repeat.piece_spawned(engine.now());
            self.carry_held_keys_over(engine);
        }
        if let Some(key) = self.carried_over.pop() {
            self.last_input = Some(LastInput::now(engine));
            let input = if matches!(key, Input::Left | Input::Right) { to_wall(key) } else { key };
            return Some(DueInput { input, key, lock_cause: LockCause::Other, is_repeat: true });
        }
        // A key's repeats must not overtake its own press.
        while let Some(repeat) = self.repeat.take_due(engine) {
            if !self.type_ahead.contains_like(repeat) {
                let key = match repeat {
                    Input::LeftWall => Input::Left,
                    Input::RightWall => Input::Right,
                    other => other,
                };
                return Some(DueInput {
                    input: repeat,
                    key,
                    lock_cause: LockCause::Other,
                    is_repeat: true,
                });
            }
        }
        let input = self.type_ahead.take(engine)?;
        self.last_input = Some(LastInput::now(engine));
        let is_charged =
            self.repeat.charged_to_wall(engine) == Some(input) && !self.type_ahead.contains(input);
        let is_drop = matches!(input, Input::HardDrop | Input::SoftDrop);
        let lock_cause = if is_drop { LockCause::DropKey } else { LockCause::Other };
        Some(DueInput {
            input: if is_charged { to_wall(input) } else { input },
            key: input,
            lock_cause,
            is_repeat: false,
        })
    }

    /// A hold comes first, then a turn, then a direction, and then the keys that were typed ahead.
    fn carry_held_keys_over(&mut self, engine: &GameEngine) {
        let is_down = |input| {
            self.keys_down.iter().any(|it| it.input == input && it.deliberate_from <= engine.now())
        };
        let turns =
            [Input::Rotate180, Input::RotateAnticlockwise, Input::RotateClockwise, Input::Hold]
                .into_iter();
        for input in
            self.repeat.charged_to_wall(engine).into_iter().chain(turns.filter(|&it| is_down(it)))
        {
            if !self.type_ahead.contains(input) {
                self.carried_over.push(input);
            }
        }
    }

    /// Takes note of what the game did at a time, and hands that back.
    fn note_events(&mut self, events: Events, at: Micros, lock_cause: LockCause) -> Events {
        if events.intersects(Events::LOCKED) {
            self.locked_by_itself_at = (lock_cause == LockCause::Other).then_some(at);
            self.is_piece_new = true;
            self.repeat.piece_locked(at);
            self.type_ahead.piece_locked();
            if !self.handling.soft_drop_carries_over && self.guard.stop_soft_drop() {
                self.type_ahead.forget_leading(Input::SoftDrop);
            }
        }
        events
    }
}

struct DueInput {
    input: Input,
    /// What its key is bound to. A held direction can become a shift to the wall.
    key: Input,
    lock_cause: LockCause,
    is_repeat: bool,
}

/// Whose doing it is if an input locks the piece.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LockCause {
    DropKey,
    Other,
}
