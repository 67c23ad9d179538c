//! How many key presses lie behind the steps of a shift or a soft drop.
//!
//! Where the terminal reports releases, the log marks each repeat. Elsewhere, and in older logs, a
//! keyboard's repeat has to be recognised by its rhythm:
//!
//! ```text
//! a held key     |--------- pause ---------|---|---|---|---|     even gaps, after the pause
//! a hand         |------|----|--------|-----|                    uneven gaps
//! ```
//!
//! The log leaves out steps into the wall, so a key that is held to the wall may show only the pause
//! and one gap.

use crate::engine::{Input, Micros};
use crate::play::log::{LogEntry, Record};
use std::ops::RangeInclusive;

/// No hand taps one key as fast as this.
const CERTAIN_REPEAT_GAP: Micros = Micros::millis(45);
/// A hand can tap this fast, but it cannot do so evenly.
const EVEN_REPEAT_GAP: Micros = Micros::millis(95);
/// A single gap after a pause is taken for a repeat if it is no longer than this.
const MAX_USUAL_REPEAT_GAP: Micros = Micros::millis(110);
/// Two even gaps after a pause are taken for repeats if they are no longer than this.
const MAX_REPEAT_GAP: Micros = Micros::millis(200);
/// How long keyboards wait before the first repeat.
const REPEAT_DELAY: RangeInclusive<Micros> = Micros::millis(150)..=Micros::millis(1100);
/// Gaps that differ by no more than this are even.
const EVEN_TOLERANCE: Micros = Micros::millis(8);
/// A network can change a gap by this much, so it is allowed once a repeat is suspected.
const JITTER: Micros = Micros::millis(25);

/// What the steps so far seem to be. Each span is the gap between two of the keyboard's repeats.
#[derive(Clone, Copy, Debug, Default)]
enum KeyRhythm {
    #[default]
    Tapped,
    /// A pause and one short gap have come. The next step confirms or refutes the repeat.
    Suspected(Micros),
    Held(Micros),
    /// A held key's steps stopped for a while, as they do at a wall or on the floor.
    Interrupted(Micros),
}

/// Counts the presses behind a series of moves. It tracks only the key that moved the piece last.
#[derive(Clone, Copy, Debug, Default)]
pub struct PressCounter {
    key: Option<Input>,
    last_step_at: Micros,
    /// The gaps before the last step and before the one before it, if no other key came in them.
    gaps: [Option<Micros>; 2],
    saw_other_key: bool,
    rhythm: KeyRhythm,
    /// The gap between this keyboard's repeats, once it is known. It is zero where the log marks them.
    keyboard_gap: Option<Micros>,
}

impl PressCounter {
    /// Takes a step of `key`, and returns by how much the count of presses changes. The change is
    /// negative when earlier steps turn out to have been repeats.
    pub fn step(&mut self, key: Input, Record { at, entry }: Record) -> i32 {
        let is_same_key = self.key.replace(key) == Some(key);
        let gap = at - std::mem::replace(&mut self.last_step_at, at);
        let is_marked = matches!(entry, LogEntry::Repeat(_));
        if is_marked || !is_same_key {
            self.keyboard_gap = is_marked.then_some(Micros::ZERO).or(self.keyboard_gap);
            (self.rhythm, self.gaps, self.saw_other_key) = Default::default();
            return i32::from(!is_marked);
        }
        let (rhythm, change) = self.classify(gap);
        if let KeyRhythm::Held(interval) = rhythm {
            self.keyboard_gap = Some(interval);
        }
        let is_unbroken = !std::mem::take(&mut self.saw_other_key);
        self.gaps = [is_unbroken.then_some(gap), self.gaps[0]];
        self.rhythm = rhythm;
        change
    }

    /// A keyboard stops repeating a key when another is pressed.
    pub fn other_key(&mut self) {
        (self.rhythm, self.gaps, self.saw_other_key) = (KeyRhythm::Tapped, [None; 2], true);
    }

    /// Only a key that is known to be held is followed on to the next piece.
    pub fn piece_locked(&mut self) {
        if !matches!(self.rhythm, KeyRhythm::Held(_)) {
            self.key = None;
        }
    }

    /// The rhythm after one more gap, and the change in the count of presses.
    fn classify(&self, gap: Micros) -> (KeyRhythm, i32) {
        let is_on_time = |interval| gap <= interval + JITTER;
        match self.rhythm {
            KeyRhythm::Suspected(it) | KeyRhythm::Held(it) if is_on_time(it) => {
                (KeyRhythm::Held(it), 0)
            }
            KeyRhythm::Interrupted(it) if is_on_time(it) => (KeyRhythm::Held(it), -1),
            KeyRhythm::Held(interval) => (KeyRhythm::Interrupted(interval), 1),
            // This step and the two that were suspected are all taps.
            KeyRhythm::Suspected(_) if gap <= MAX_REPEAT_GAP + JITTER => (KeyRhythm::Tapped, 3),
            // Keys that arrive in one packet have no gap at all, and are no sign of a repeat.
            _ if gap == Micros::ZERO => (KeyRhythm::Tapped, 1),
            _ => self.classify_after_taps(gap),
        }
    }

    fn classify_after_taps(&self, gap: Micros) -> (KeyRhythm, i32) {
        let is_near = |other: Micros, margin| gap.max(other) - gap.min(other) <= margin;
        let is_pause = |it: Option<Micros>, least| {
            it.is_some_and(|it| REPEAT_DELAY.contains(&it) && it >= least)
        };
        let [last, earlier] = self.gaps;
        let is_even = last.is_some_and(|last| is_near(last, EVEN_TOLERANCE));
        let fits_keyboard =
            self.keyboard_gap.map_or(gap <= MAX_USUAL_REPEAT_GAP, |it| is_near(it, JITTER));
        if is_even && is_pause(earlier, gap * 3 / 2) && gap <= MAX_REPEAT_GAP {
            (KeyRhythm::Held(gap), -2)
        } else if gap <= CERTAIN_REPEAT_GAP || (is_even && gap <= EVEN_REPEAT_GAP) {
            (KeyRhythm::Held(gap), -i32::from(last.is_some()))
        } else if is_pause(last, gap * 2) && fits_keyboard {
            (KeyRhythm::Suspected(gap), -1)
        } else {
            (KeyRhythm::Tapped, 1)
        }
    }
}
