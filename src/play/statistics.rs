//! Computes a game's statistics, such as speed and key presses, from the records of its log.

mod presses;

use super::log::{LogEntry, Record};
use crate::engine::{FinesseTable, GameEngine, Input, Micros, RuleFamily, Setup};
use presses::PressCounter;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Finesse (placing a piece with the fewest key presses) is not judged on boards wider than this.
const MAX_FINESSE_WIDTH: i32 = 20;

/// A game's totals up to its last locked piece. All screens and reports compute rates from these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Statistics {
    pub(crate) pieces: u32,
    pub presses: u32,
    /// The garbage rows that the player earned, including any that cancelled incoming rows.
    pub(crate) attack: u32,
    /// The number of finesse faults, which are pieces placed with more key presses than needed.
    pub faults: u32,
    pub(crate) time: Micros,
}

impl Statistics {
    pub fn pieces_per_second(self) -> f64 {
        self.rate(self.pieces, Micros::seconds(1))
    }

    pub fn attack_per_minute(self) -> f64 {
        self.rate(self.attack, Micros::seconds(60))
    }

    pub(crate) fn keys_per_piece(self) -> f64 {
        f64::from(self.presses) / f64::from(self.pieces.max(1))
    }

    fn rate(self, count: u32, per: Micros) -> f64 {
        f64::from(count) * per.0 as f64 / self.time.max(Micros::seconds(1)).0 as f64
    }
}

impl std::ops::Add for Statistics {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            pieces: self.pieces + other.pieces,
            presses: self.presses + other.presses,
            attack: self.attack + other.attack,
            faults: self.faults + other.faults,
            time: self.time + other.time,
        }
    }
}

/// Works out a game's [`Statistics`] from its records, one record at a time.
#[derive(Clone, Debug, Default)]
pub(crate) struct StatisticsCounter {
    pub(crate) statistics: Statistics,
    finesse: Option<Arc<FinesseTable>>,
    /// The number of key presses in the whole game so far.
    presses: u32,
    /// The number of rotations of the piece in play. Finesse counts these and both kinds of shift.
    turns: u32,
    /// The sideways presses for the piece in play, before it last changed direction.
    earlier_shifts: u32,
    /// The sideways presses in the current direction. A key that was already down counts as one.
    shifts: u32,
    direction: Option<Input>,
    shift_counter: PressCounter,
    drop_counter: PressCounter,
}

impl StatisticsCounter {
    pub(crate) fn new(setup: &Setup) -> Self {
        let rules = setup.rules();
        let is_judged = rules.family == RuleFamily::Modern && setup.size.width <= MAX_FINESSE_WIDTH;
        Self {
            finesse: is_judged.then(|| Arc::new(FinesseTable::new(&rules, setup.size))),
            ..Self::default()
        }
    }

    /// Counts one record. `engine` must already have played that record.
    pub(crate) fn observe(&mut self, record: Record, engine: &GameEngine) {
        match record.entry.input() {
            Some(Input::Left | Input::LeftWall) => self.shift(Input::Left, record),
            Some(Input::Right | Input::RightWall) => self.shift(Input::Right, record),
            Some(Input::SoftDrop | Input::SonicDrop) => {
                self.shift_counter.other_key();
                let change = self.drop_counter.step(Input::SoftDrop, record);
                self.presses = self.presses.saturating_add_signed(change);
            }
            Some(Input::RotateClockwise | Input::RotateAnticlockwise | Input::Rotate180) => {
                self.press(record.entry);
                self.turns += 1;
            }
            Some(Input::Hold) => {
                self.press(record.entry);
                self.begin_piece();
            }
            Some(Input::HardDrop) => self.press(record.entry),
            _ => {}
        }
        if engine.scoreboard().pieces() > self.statistics.pieces {
            self.count_piece(engine, record.at);
        }
    }

    /// Counts a press of a key that does not auto-repeat: a rotation, the hold or a hard drop.
    fn press(&mut self, entry: LogEntry) {
        self.presses += u32::from(!matches!(entry, LogEntry::Repeat(_)));
        self.shift_counter.other_key();
        self.drop_counter.other_key();
    }

    fn shift(&mut self, direction: Input, record: Record) {
        if self.direction.replace(direction) != Some(direction) {
            self.earlier_shifts += std::mem::take(&mut self.shifts);
        }
        self.drop_counter.other_key();
        let change = self.shift_counter.step(direction, record);
        self.presses = self.presses.saturating_add_signed(change);
        self.shifts = self.shifts.saturating_add_signed(change).max(1);
    }

    fn count_piece(&mut self, engine: &GameEngine, at: Micros) {
        let used = (self.turns + self.earlier_shifts + self.shifts) as usize;
        let is_fault = self.fewest_presses_for_last_piece(engine).is_some_and(|it| it.len() < used);
        self.statistics = Statistics {
            pieces: engine.scoreboard().pieces(),
            presses: self.presses,
            attack: engine.total_attack(),
            faults: self.statistics.faults + u32::from(is_fault),
            time: at,
        };
        self.shift_counter.piece_locked();
        self.drop_counter.piece_locked();
        self.begin_piece();
    }

    fn begin_piece(&mut self) {
        (self.turns, self.earlier_shifts, self.shifts, self.direction) = (0, 0, 0, None);
    }

    /// Returns the shortest key sequence for the last locked piece, if its finesse is judged.
    pub(crate) fn fewest_presses_for_last_piece(&self, engine: &GameEngine) -> Option<&[Input]> {
        let lock = engine.scoreboard().last_lock.filter(|lock| !lock.is_tucked)?;
        self.finesse.as_ref()?.shortest(lock.sprite)
    }
}
