//! Telling a key that the terminal repeats from one that is pressed again, where the terminal does
//! not say. It matters for the drops, which would otherwise pour piece after piece.
//!
//! A held key comes once, then after a pause, and then ten or more times a second. So quick presses
//! straight after another key are real ones, and those that follow a pause may not be.

use crate::engine::{Input, Micros};

/// Keys that come closer together than this may be repeats.
pub const REPEAT_GAP: Micros = Micros::millis(100);
/// No hand makes more quick presses in a row than this.
const MOST_QUICK_PRESSES: u32 = 2;
/// After this many the key is surely held, and a longer gap is only the network.
const SURELY_HELD: u32 = 4;
const LONGEST_NETWORK_GAP: Micros = Micros::millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyGuess {
    Press,
    /// It is a press unless the same key comes again within the [`REPEAT_GAP`].
    Unsure,
    Repeat,
}

/// One key, coming again and again without a pause.
#[derive(Clone, Copy, Debug)]
struct KeyBurst {
    input: Input,
    last_at: Micros,
    /// The time between the key's last two arrivals, unless they came together.
    gap: Option<Micros>,
    /// How many times it has come after the first. Keys that arrive together count once.
    quick: u32,
    follows_other_key: bool,
    has_locked_a_piece: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RepeatGuard(Option<KeyBurst>);

impl RepeatGuard {
    pub fn classify(&mut self, input: Input, now: Micros) -> KeyGuess {
        let is_held = |burst: &KeyBurst| input == Input::HardDrop && burst.quick >= SURELY_HELD;
        let goes_on = |burst: &KeyBurst| {
            burst.input == input
                && now - burst.last_at
                    < if is_held(burst) { LONGEST_NETWORK_GAP } else { REPEAT_GAP }
        };
        let burst = match self.0.filter(goes_on) {
            Some(burst) => {
                let gap = Some(now - burst.last_at).filter(|&gap| gap > Micros::ZERO);
                KeyBurst {
                    last_at: now,
                    gap: gap.or(burst.gap),
                    quick: burst.quick + u32::from(gap.is_some()),
                    ..burst
                }
            }
            None => {
                let follows_other_key = self.0.is_some_and(|last| last.input != input);
                KeyBurst {
                    input,
                    last_at: now,
                    gap: None,
                    quick: 0,
                    follows_other_key,
                    has_locked_a_piece: false,
                }
            }
        };
        self.0 = Some(burst);
        match (input, burst.quick) {
            (Input::SoftDrop, _) if burst.has_locked_a_piece => KeyGuess::Repeat,
            (Input::HardDrop, 1..=MOST_QUICK_PRESSES) if burst.follows_other_key => KeyGuess::Press,
            (Input::HardDrop, 1) => KeyGuess::Unsure,
            (Input::HardDrop, quick) if quick > 0 => KeyGuess::Repeat,
            _ => KeyGuess::Press,
        }
    }

    /// The time between the repeats of this key, if the terminal seems to be repeating it.
    pub fn repeat_gap(&self, input: Input) -> Option<Micros> {
        self.0.filter(|burst| burst.input == input && burst.quick >= MOST_QUICK_PRESSES)?.gap
    }

    /// If Down seems to be held, the rest of its repeats will not count. Returns whether it does.
    pub fn stop_soft_drop(&mut self) -> bool {
        let held = self
            .0
            .as_mut()
            .filter(|burst| burst.input == Input::SoftDrop && burst.quick >= MOST_QUICK_PRESSES);
        held.map(|burst| burst.has_locked_a_piece = true).is_some()
    }
}
