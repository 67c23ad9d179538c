//! Most terminals send the same bytes for a held key's repeats as for separate presses. This module
//! guesses which is which, because a held drop key would otherwise drop piece after piece.
//!
//! A held key arrives once, then again after a pause, and then ten or more times a second. So quick
//! presses right after a different key are real, while those after a pause may be repeats.

use crate::engine::{Input, Micros};

/// Two arrivals of one key that are closer together than this may be the terminal's key repeat.
pub(crate) const MAX_REPEAT_INTERVAL: Micros = Micros::millis(100);
/// A player can follow a key press with at most this many quick presses of the same key.
const MAX_QUICK_PRESSES: u32 = 2;
/// After this many repeats a hard drop is surely held, so a longer gap is blamed on the network.
const REPEATS_WHEN_HELD: u32 = 4;
const MAX_NETWORK_GAP: Micros = Micros::millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PressOrRepeat {
    Press,
    /// The key counts as a press unless it arrives again within [`MAX_REPEAT_INTERVAL`].
    Unsure,
    Repeat,
}

/// A run of arrivals of the same key with no pause between them.
#[derive(Clone, Copy, Debug)]
struct KeyBurst {
    input: Input,
    last_at: Micros,
    /// The latest non-zero time between two arrivals of this key from the terminal.
    gap: Option<Micros>,
    /// The number of arrivals after the first. Arrivals at the same instant count as one.
    repeats: u32,
    follows_other_key: bool,
    has_locked_a_piece: bool,
}

impl KeyBurst {
    fn timeout(&self) -> Micros {
        let is_held = self.input == Input::HardDrop && self.repeats >= REPEATS_WHEN_HELD;
        if is_held { MAX_NETWORK_GAP } else { MAX_REPEAT_INTERVAL }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RepeatDetector(Option<KeyBurst>);

impl RepeatDetector {
    pub(crate) fn classify(&mut self, input: Input, now: Micros) -> PressOrRepeat {
        let follows_other_key = self.0.is_some_and(|last| last.input != input);
        self.0.take_if(|last| last.input != input || now - last.last_at >= last.timeout());
        let burst = self.0.get_or_insert(KeyBurst {
            input,
            last_at: now,
            gap: None,
            repeats: 0,
            follows_other_key,
            has_locked_a_piece: false,
        });
        if now > burst.last_at {
            burst.gap = Some(now - burst.last_at);
            burst.repeats += 1;
        }
        burst.last_at = now;
        match (input, burst.repeats) {
            (Input::SoftDrop, _) if burst.has_locked_a_piece => PressOrRepeat::Repeat,
            (Input::HardDrop, 1..=MAX_QUICK_PRESSES) if burst.follows_other_key => {
                PressOrRepeat::Press
            }
            (Input::HardDrop, 1) => PressOrRepeat::Unsure,
            (Input::HardDrop, repeats) if repeats > 0 => PressOrRepeat::Repeat,
            _ => PressOrRepeat::Press,
        }
    }

    /// Returns the time between this key's repeats, if the terminal seems to be repeating it.
    pub(crate) fn repeat_interval(&self, input: Input) -> Option<Micros> {
        self.0.filter(|burst| burst.input == input && burst.repeats >= MAX_QUICK_PRESSES)?.gap
    }

    /// Returns true if soft drop seems to be held, and then ignores the rest of its repeats.
    pub(crate) fn stop_soft_drop(&mut self) -> bool {
        let Some(burst) = &mut self.0 else { return false };
        let is_held = burst.input == Input::SoftDrop && burst.repeats >= MAX_QUICK_PRESSES;
        burst.has_locked_a_piece |= is_held;
        is_held
    }
}
