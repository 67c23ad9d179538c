//! What a log says of how well its keys were pressed. It is worked out record by record.

use super::record::{Entry, Record};
use crate::engine::{Finesse, GameEngine, Input, Micros, Preset, Setup};
use std::sync::Arc;

/// No hand taps as fast as this, so it marks a terminal's own key repeat, and old logs' held keys.
const REPEAT_GAP: Micros = Micros::millis(45);
/// Nobody practises finesse on a wider board.
const WIDEST_JUDGED: i32 = 20;

/// The figures that a rule set's players go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measures {
    Plain,
    Nes,
    Modern,
}

impl Measures {
    pub fn of(preset: Preset) -> Self {
        match preset {
            Preset::Classic | Preset::Handheld => Self::Plain,
            Preset::Nes => Self::Nes,
            Preset::Modern | Preset::Turbo => Self::Modern,
        }
    }
}

/// Totals as of the last lock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub pieces: u32,
    pub presses: u32,
    /// Rows, with those that only cancelled incoming ones.
    pub attack: u32,
    /// Pieces placed with more presses than they needed.
    pub faults: u32,
    pub time: Micros,
}

impl Figures {
    pub fn pieces_a_second(self) -> f64 {
        self.rate(self.pieces, Micros::seconds(1))
    }

    pub fn attack_a_minute(self) -> f64 {
        self.rate(self.attack, Micros::seconds(60))
    }

    pub fn keys_a_piece(self) -> f64 {
        f64::from(self.presses) / f64::from(self.pieces.max(1))
    }

    fn rate(self, count: u32, per: Micros) -> f64 {
        f64::from(count) * per.0 as f64 / self.time.max(Micros::seconds(1)).0 as f64
    }
}

/// Steps of one kind in a row, which may all have come from one press.
#[derive(Clone, Copy, Debug)]
struct Run {
    input: Input,
    last_at: Micros,
    /// Those of its steps that have been counted as presses.
    presses: u32,
    is_held: bool,
}

#[derive(Clone, Debug)]
pub struct Technique {
    pub measures: Measures,
    pub figures: Figures,
    finesse: Option<Arc<Finesse>>,
    /// Since the last lock. Those that steer are the ones that finesse counts.
    presses: u32,
    steering_presses: u32,
    shift: Option<Run>,
    drop: Option<Run>,
}

impl Technique {
    pub fn new(setup: &Setup) -> Self {
        let measures = Measures::of(setup.preset);
        let is_judged = measures == Measures::Modern && setup.size.width <= WIDEST_JUDGED;
        let finesse = is_judged.then(|| Arc::new(Finesse::new(&setup.rules(), setup.size)));
        Self {
            measures,
            figures: Figures::default(),
            finesse,
            presses: 0,
            steering_presses: 0,
            shift: None,
            drop: None,
        }
    }

    /// `engine` is the game after the record.
    pub fn observe(&mut self, record: Record, engine: &GameEngine) {
        match record.entry.input() {
            Some(Input::Left | Input::LeftWall) => self.shift(Input::Left, record),
            Some(Input::Right | Input::RightWall) => self.shift(Input::Right, record),
            Some(Input::SoftDrop | Input::SonicDrop) => {
                self.presses = self.presses.saturating_add_signed(Run::extend(
                    &mut self.drop,
                    Input::SoftDrop,
                    record,
                ));
            }
            Some(Input::RotateClockwise | Input::RotateAnticlockwise | Input::Rotate180) => {
                (self.presses, self.steering_presses) =
                    (self.presses + 1, self.steering_presses + 1);
            }
            Some(Input::Hold) => {
                (self.presses, self.steering_presses, self.shift) = (self.presses + 1, 0, None)
            }
            Some(Input::HardDrop) => self.presses += 1,
            _ => {}
        }
        if engine.scoreboard().pieces() > self.figures.pieces {
            let is_fault = self
                .shortest_for_last(engine)
                .is_some_and(|it| it.len() < self.steering_presses as usize);
            self.figures = Figures {
                pieces: engine.scoreboard().pieces(),
                presses: self.figures.presses + self.presses,
                attack: engine.rows_of_attack(),
                faults: self.figures.faults + u32::from(is_fault),
                time: record.at,
            };
            (self.presses, self.steering_presses, self.shift, self.drop) = (0, 0, None, None);
        }
    }

    fn shift(&mut self, direction: Input, record: Record) {
        let more = Run::extend(&mut self.shift, direction, record);
        self.presses = self.presses.saturating_add_signed(more);
        self.steering_presses = self.steering_presses.saturating_add_signed(more);
    }

    /// The fewest presses for the piece that locked last, unless it is not judged.
    pub fn shortest_for_last(&self, engine: &GameEngine) -> Option<&[Input]> {
        self.finesse
            .as_ref()?
            .shortest(engine.scoreboard().last_lock.filter(|lock| !lock.is_tucked)?.sprite)
    }
}

impl Run {
    /// Returns by how much the count of presses changes.
    fn extend(run: &mut Option<Self>, input: Input, Record { at, entry }: Record) -> i32 {
        let before = run.filter(|run| run.input == input);
        let Some(before) = before else {
            *run = Some(Self {
                input,
                last_at: at,
                presses: 1,
                is_held: matches!(entry, Entry::Repeat(_)),
            });
            return 1;
        };
        // Keys that arrive in one packet have no gap at all, and are no sign of a repeat.
        let is_too_quick = at > before.last_at && at <= before.last_at + REPEAT_GAP;
        let change = match entry {
            Entry::Repeat(_) => 0,
            // The step before was then the first repeat, which had looked like a second press.
            _ if is_too_quick => -i32::from(!before.is_held && before.presses > 1),
            _ => 1,
        };
        *run = Some(Self {
            last_at: at,
            presses: before.presses.saturating_add_signed(change),
            is_held: change < 1,
            input,
        });
        change
    }
}
