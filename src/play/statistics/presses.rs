//! Estimates how many key presses caused a series of sideways or soft-drop steps.
//!
//! If the terminal reports key releases, the log marks each repeat. Otherwise, and in older logs, a
//! keyboard's auto-repeat has to be recognised by its rhythm:
//!
//! ```text
//! a held key     |--------- pause ---------|---|---|---|---|     even gaps, after the pause
//! a hand         |------|----|--------|-----|                    uneven gaps
//! ```
//!
//! The log leaves out steps that the wall blocks, so a key that is held until the piece reaches the
//! wall may show only the pause and one gap.

use crate::engine::{Input, Micros};
use crate::play::log::{LogEntry, Record};
use std::ops::RangeInclusive;

/// A gap this short is always a repeat, because nobody can tap one key so fast.
const CERTAIN_REPEAT_GAP: Micros = Micros::millis(45);
/// Even gaps this short are repeats, because a player can tap this fast but not evenly.
const EVEN_REPEAT_GAP: Micros = Micros::millis(95);
/// A single gap after a pause is taken for a repeat if it is no longer than this.
const MAX_USUAL_REPEAT_GAP: Micros = Micros::millis(110);
/// Two even gaps after a pause are taken for repeats if they are no longer than this.
const MAX_REPEAT_GAP: Micros = Micros::millis(200);
/// The range of pauses that keyboards make between a press and its first repeat.
const REPEAT_DELAY: RangeInclusive<Micros> = Micros::millis(150)..=Micros::millis(1100);
/// Two gaps count as even if they differ by no more than this.
const EVEN_TOLERANCE: Micros = Micros::millis(8);
/// The error that network delay can add to a gap. It is tolerated once a repeat is suspected.
const JITTER: Micros = Micros::millis(25);

/// The current guess at whether a key is tapped or held. Each `Micros` is the gap between repeats.
#[derive(Clone, Copy, Debug, Default)]
enum KeyRhythm {
    #[default]
    Tapped,
    /// There has been a pause and then one short gap. The next step shows whether the key is held.
    Suspected(Micros),
    Held(Micros),
    /// A held key's steps stopped for a while, as they do at a wall or on the floor.
    Interrupted(Micros),
}

/// Counts the key presses that caused a series of steps. It tracks only the most recent key.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PressCounter {
    key: Option<Input>,
    last_step_at: Micros,
    /// The last two gaps between steps, newest first. A gap is `None` if another key came in it.
    gaps: [Option<Micros>; 2],
    saw_other_key: bool,
    rhythm: KeyRhythm,
    /// The gap between this keyboard's repeats, once known. It is zero if the log marks repeats.
    keyboard_gap: Option<Micros>,
}

impl PressCounter {
    /// Counts a step of `key`, and returns the change in the number of presses. The change is
    /// negative when earlier steps turn out to have been repeats.
    pub(crate) fn step(&mut self, key: Input, Record { at, entry }: Record) -> i32 {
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

    /// Notes that another key was pressed, which makes a keyboard stop repeating the tracked key.
    pub(crate) fn other_key(&mut self) {
        (self.rhythm, self.gaps, self.saw_other_key) = (KeyRhythm::Tapped, [None; 2], true);
    }

    /// Forgets the tracked key when a piece locks, unless the key is known to be held.
    pub(crate) fn piece_locked(&mut self) {
        if !matches!(self.rhythm, KeyRhythm::Held(_)) {
            self.key = None;
        }
    }

    /// Returns the key's rhythm after one more gap, and the change in the number of presses.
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
