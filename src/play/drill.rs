//! Drills: games with no gravity and no log, which judge each piece as it is placed.

use super::log::{Entry, Record};
use super::statistics::StatisticsCounter;
use crate::bot::{PUZZLE_PIECES, puzzle, solve};
use crate::engine::{
    Events, Game, GameEngine, Input, Micros, Mode, Origin, Preset, Setup, Sprite, Tick,
};
use std::collections::VecDeque;
use strum::{IntoStaticStr, VariantArray};

/// So many pieces can be taken back.
const MOST_KEPT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Lesson {
    #[strum(serialize = "finesse")]
    Finesse,
    #[strum(serialize = "pc")]
    PerfectClear,
}

/// What the player is being told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// With the presses that would have done, before the drop.
    Fault(Vec<Input>),
    PlaceHere,
    HoldFirst,
    NoClearLeft,
    Solved,
}

#[derive(Clone)]
struct Attempt {
    engine: GameEngine,
    counter: StatisticsCounter,
}

pub struct Drill {
    pub lesson: Lesson,
    pub setup: Setup,
    pub advice: Option<Advice>,
    /// Where the advice would have the piece go.
    pub outline: Option<Sprite>,
    /// Clean pieces, or puzzles solved without being shown how.
    pub successes: u32,
    pub faults: u32,
    attempt: Attempt,
    /// The attempt as each piece appeared, oldest first.
    spawns: VecDeque<Attempt>,
    is_showing_solution: bool,
}

impl Drill {
    /// It is under turbo for a player who has chosen that, and otherwise under modern.
    pub fn new(lesson: Lesson, chosen: Preset, seed: u64) -> Self {
        let preset = chosen.or_modern();
        let setup = match lesson {
            Lesson::Finesse => {
                Setup { origin: Origin::Arranged, ..Setup::new(preset, Mode::Zen, seed) }
            }
            Lesson::PerfectClear => puzzle(preset, seed),
        };
        let mut attempt =
            Attempt { engine: GameEngine::new(&setup), counter: StatisticsCounter::new(&setup) };
        attempt.engine.suspend_gravity();
        let spawns = [attempt.clone()].into();
        Self {
            lesson,
            setup,
            advice: None,
            outline: None,
            successes: 0,
            faults: 0,
            attempt,
            spawns,
            is_showing_solution: false,
        }
    }

    /// Another position. The clock and the counts go on.
    pub fn deal(&mut self, seed: u64) {
        let (now, fresh) = (self.engine().now(), Self::new(self.lesson, self.setup.preset, seed));
        *self = Self { successes: self.successes, faults: self.faults, ..fresh };
        self.go_back_to(0, now);
    }

    pub fn restart(&mut self) {
        self.go_back_to(0, self.engine().now());
    }

    pub fn undo(&mut self) {
        let pieces = self.engine().scoreboard().pieces();
        let index = self.spawns.iter().rposition(|it| it.engine.scoreboard().pieces() < pieces);
        self.go_back_to(index.unwrap_or(0), self.engine().now());
    }

    fn go_back_to(&mut self, index: usize, now: Micros) {
        self.spawns.truncate(index + 1);
        self.attempt = self.spawns[index].clone();
        self.attempt.engine.tick(now, None);
        self.attempt.engine.suspend_gravity();
        (self.advice, self.outline) = (None, None);
        self.follow_solution();
    }

    /// Shows the next move of a perfect clear, now and after each later one.
    pub fn show_solution(&mut self) {
        self.is_showing_solution = self.lesson == Lesson::PerfectClear;
        self.follow_solution();
    }

    fn pieces_left(&self) -> usize {
        PUZZLE_PIECES.saturating_sub(self.engine().scoreboard().pieces() as usize)
    }

    fn follow_solution(&mut self) {
        if self.is_showing_solution && !self.is_over() && self.engine().sprite().is_some() {
            let first =
                solve(self.engine(), self.pieces_left()).and_then(|it| it.into_iter().next());
            self.advice = Some(first.as_ref().map_or(Advice::NoClearLeft, |it| {
                if it.uses_hold { Advice::HoldFirst } else { Advice::PlaceHere }
            }));
            self.outline = first.filter(|it| !it.uses_hold).map(|it| it.target);
        }
    }

    /// Whether a puzzle has been solved, or has used all its pieces.
    pub fn is_over(&self) -> bool {
        self.lesson == Lesson::PerfectClear
            && (self.pieces_left() == 0 || self.engine().scoreboard().perfect_clears > 0)
    }

    fn judge_lock(&mut self, faults_before: u32) {
        let Attempt { engine, counter } = &self.attempt;
        let shortest =
            counter.shortest_for_last(engine).filter(|_| counter.statistics.faults > faults_before);
        let (shortest, lock, now) =
            (shortest.map(Vec::from), engine.scoreboard().last_lock, engine.now());
        (self.advice, self.outline) = (None, None);
        match (self.lesson, shortest) {
            (Lesson::Finesse, Some(presses)) => {
                self.go_back_to(self.spawns.len() - 1, now);
                (self.advice, self.outline) =
                    (Some(Advice::Fault(presses)), lock.map(|lock| lock.sprite));
                self.faults += 1;
            }
            (Lesson::Finesse, None) => self.successes += 1,
            (Lesson::PerfectClear, _) if self.engine().scoreboard().perfect_clears > 0 => {
                self.advice = Some(Advice::Solved);
                self.successes += u32::from(!self.is_showing_solution);
            }
            (Lesson::PerfectClear, _) => {
                self.advice = self.is_over().then_some(Advice::NoClearLeft)
            }
        }
    }

    fn play(&mut self, to: Micros, entry: Entry) -> Events {
        let (at, input) = (to.floor_to_milli(), entry.input().filter(|_| !self.is_over()));
        let Attempt { engine, counter } = &mut self.attempt;
        let (Tick { events, is_accepted }, faults) =
            (engine.tick(at, input), counter.statistics.faults);
        engine.suspend_gravity();
        counter
            .observe(Record { at, entry: if is_accepted { entry } else { Entry::Mark } }, engine);
        if events.intersects(Events::LOCKED) {
            self.judge_lock(faults);
        }
        let pieces = |attempt: &Attempt| attempt.engine.scoreboard().pieces();
        if self.engine().sprite().is_some()
            && self.spawns.back().map(pieces) < Some(pieces(&self.attempt))
        {
            self.spawns.drain(..self.spawns.len().saturating_sub(MOST_KEPT));
            self.spawns.push_back(self.attempt.clone());
        }
        if events.intersects(Events::SPAWNED) {
            self.follow_solution();
        }
        events
    }
}

impl Game for Drill {
    fn engine(&self) -> &GameEngine {
        &self.attempt.engine
    }

    fn tick(&mut self, to: Micros, input: Option<Input>) -> Events {
        self.play(to, input.map_or(Entry::Mark, Entry::Input))
    }

    fn repeat(&mut self, to: Micros, input: Input) -> Events {
        self.play(to, Entry::Repeat(input))
    }
}
