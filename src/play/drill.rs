//! Drills are practice games with no gravity and no log. A finesse drill checks that each piece is
//! placed with the fewest keys. A perfect-clear drill sets a puzzle: leave the board empty.

use super::log::{LogEntry, Record};
use super::statistics::StatisticsCounter;
use crate::bot::{PUZZLE_PIECES, puzzle, solve};
use crate::engine::{
    Events, Game, GameEngine, Input, Micros, Mode, Preset, SeedOrigin, Setup, Sprite, TickResult,
};
use std::collections::VecDeque;
use strum::{IntoStaticStr, VariantArray};

/// The number of pieces that the player can take back.
const MAX_UNDOS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum DrillKind {
    #[strum(serialize = "finesse")]
    Finesse,
    #[strum(serialize = "pc")]
    PerfectClear,
}

/// The feedback that a drill shows to the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The player used too many keys. This holds the shortest sequence, without the final drop.
    Fault(Vec<Input>),
    PlaceHere,
    HoldFirst,
    NoClearLeft,
    Solved,
}

#[derive(Clone)]
struct DrillState {
    engine: GameEngine,
    counter: StatisticsCounter,
}

impl DrillState {
    fn pieces(&self) -> u32 {
        self.engine.scoreboard().pieces()
    }
}

pub struct Drill {
    pub(crate) kind: DrillKind,
    pub(crate) setup: Setup,
    pub advice: Option<Advice>,
    /// The position in which to outline the piece, to illustrate the advice.
    pub outline: Option<Sprite>,
    /// The number of pieces placed without a fault, or of puzzles solved without the solution.
    pub successes: u32,
    pub faults: u32,
    state: DrillState,
    /// The state at the moment when each recent piece appeared, oldest first. Undo restores these.
    spawns: VecDeque<DrillState>,
    is_showing_solution: bool,
}

impl Drill {
    /// Starts a drill. It uses the turbo rules if `chosen` is turbo, and otherwise the modern ones.
    pub fn new(kind: DrillKind, chosen: Preset, seed: u64) -> Self {
        let preset = chosen.or_modern();
        let setup = match kind {
            DrillKind::Finesse => {
                Setup { origin: SeedOrigin::Arranged, ..Setup::new(preset, Mode::Zen, seed) }
            }
            DrillKind::PerfectClear => puzzle(preset, seed),
        };
        let mut state =
            DrillState { engine: GameEngine::new(&setup), counter: StatisticsCounter::new(&setup) };
        state.engine.suspend_gravity();
        Self {
            kind,
            setup,
            advice: None,
            outline: None,
            successes: 0,
            faults: 0,
            spawns: [state.clone()].into(),
            state,
            is_showing_solution: false,
        }
    }

    /// Starts a new position, but keeps the clock and the counts of successes and faults.
    pub(crate) fn deal(&mut self, seed: u64) {
        let (now, fresh) = (self.engine().now(), Self::new(self.kind, self.setup.preset, seed));
        *self = Self { successes: self.successes, faults: self.faults, ..fresh };
        self.go_back_to(0, now);
    }

    pub(crate) fn restart(&mut self) {
        self.go_back_to(0, self.engine().now());
    }

    pub fn undo(&mut self) {
        let index = self.spawns.iter().rposition(|spawn| spawn.pieces() < self.state.pieces());
        self.go_back_to(index.unwrap_or(0), self.engine().now());
    }

    fn go_back_to(&mut self, index: usize, now: Micros) {
        self.spawns.truncate(index + 1);
        self.state = self.spawns[index].clone();
        self.state.engine.tick(now, None);
        self.state.engine.suspend_gravity();
        (self.advice, self.outline) = (None, None);
        self.follow_solution();
    }

    /// Shows the next move of a perfect-clear puzzle's solution, now and for each later piece.
    pub fn show_solution(&mut self) {
        self.is_showing_solution = self.kind == DrillKind::PerfectClear;
        self.follow_solution();
    }

    fn pieces_left(&self) -> usize {
        PUZZLE_PIECES.saturating_sub(self.state.pieces() as usize)
    }

    fn follow_solution(&mut self) {
        if self.is_showing_solution && !self.is_over() && self.engine().sprite().is_some() {
            let solution = solve(self.engine(), self.pieces_left()).unwrap_or_default();
            (self.advice, self.outline) = match solution.first() {
                None => (Some(Advice::NoClearLeft), None),
                Some(first) if first.uses_hold => (Some(Advice::HoldFirst), None),
                Some(first) => (Some(Advice::PlaceHere), Some(first.target)),
            };
        }
    }

    /// Returns whether a perfect-clear puzzle has been solved or has run out of pieces.
    pub fn is_over(&self) -> bool {
        self.kind == DrillKind::PerfectClear
            && (self.pieces_left() == 0 || self.engine().scoreboard().perfect_clears > 0)
    }

    fn judge_lock(&mut self, faults_before: u32) {
        let DrillState { engine, counter } = &self.state;
        let is_fault = counter.statistics.faults > faults_before;
        let shortest = counter.fewest_presses_for_last_piece(engine).filter(|_| is_fault);
        let (lock, now) = (engine.scoreboard().last_lock, engine.now());
        (self.advice, self.outline) = (None, None);
        match (self.kind, shortest.map(Vec::from)) {
            (DrillKind::Finesse, Some(presses)) => {
                self.go_back_to(self.spawns.len() - 1, now);
                self.advice = Some(Advice::Fault(presses));
                self.outline = lock.map(|lock| lock.sprite);
                self.faults += 1;
            }
            (DrillKind::Finesse, None) => self.successes += 1,
            (DrillKind::PerfectClear, _) if self.engine().scoreboard().perfect_clears > 0 => {
                self.advice = Some(Advice::Solved);
                self.successes += u32::from(!self.is_showing_solution);
            }
            (DrillKind::PerfectClear, _) => {
                self.advice = self.is_over().then_some(Advice::NoClearLeft)
            }
        }
    }

    fn play(&mut self, to: Micros, entry: LogEntry) -> Events {
        let (at, input) = (to.floor_to_milli(), entry.input().filter(|_| !self.is_over()));
        let DrillState { engine, counter } = &mut self.state;
        let faults = counter.statistics.faults;
        let TickResult { events, is_accepted } = engine.tick(at, input);
        engine.suspend_gravity();
        let entry = if is_accepted { entry } else { LogEntry::TimePassed };
        counter.observe(Record { at, entry }, engine);
        if events.intersects(Events::LOCKED) {
            self.judge_lock(faults);
        }
        let is_new_piece = self.spawns.back().is_none_or(|it| it.pieces() < self.state.pieces());
        if is_new_piece && self.engine().sprite().is_some() {
            self.spawns.drain(..self.spawns.len().saturating_sub(MAX_UNDOS));
            self.spawns.push_back(self.state.clone());
        }
        if events.intersects(Events::SPAWNED) {
            self.follow_solution();
        }
        events
    }
}

impl Game for Drill {
    fn engine(&self) -> &GameEngine {
        &self.state.engine
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events {
        self.play(to, input.map_or(LogEntry::TimePassed, LogEntry::Input))
    }

    fn repeat(&mut self, to: Micros, input: Input) -> Events {
        self.play(to, LogEntry::Repeat(input))
    }
}
