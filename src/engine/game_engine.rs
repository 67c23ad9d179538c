//! One game, as a state machine: time and inputs go in, events come out.
//!
//! ```text
//!            lock                  delay over              delay over
//!   Falling ------> Clearing ------------------> Spawning ------------> Falling
//!      |     rows are full                                    spawn
//!      +--> Over     on topping out, or on reaching the goal
//! ```
//!
//! Each phase has one deadline. A timer starts at the deadline before it, not at the tick that
//! noticed that deadline, so it makes no difference how often or how late the engine is ticked.

mod falling;
mod locking;

use super::cell::Shade;
use super::events::{Events, Input, Outcome, TickResult};
use super::garbage::Garbage;
use super::micros::Micros;
use super::mode::Goal;
use super::randomizer::{Dealer, DealtPiece, RandomStream, Shading};
use super::rules::Rules;
use super::scoreboard::{Clear, Scoreboard};
use super::setup::Setup;
use super::sprite::{ActivePiece, Sprite};
use super::tetrominos::Piece;
use super::well::{FullRows, Well};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player is moving a piece.
    Falling,
    /// These full rows stay on the board until the clear delay ends.
    Clearing { rows: FullRows, since: Micros },
    /// The game is waiting for the next piece to spawn.
    Spawning,
    /// The game has ended.
    Over(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameEngine {
    rules: Rules,
    goal: Goal,
    start_level: u32,
    well: Well,
    dealer: Dealer,
    garbage: Garbage,
    scoreboard: Scoreboard,
    phase: Phase,
    now: Micros,
    deadline: Micros,
    /// When the clock next raises the level, under rules in which it does.
    level_rises_at: Option<Micros>,
    /// The falling piece. In the other phases, this is the piece that locked last.
    in_play: ActivePiece,
    held: Option<DealtPiece>,
    last_clear: Option<Clear>,
    last_clear_at: Micros,
    level_before_last_clear: u32,
    /// The events of the current tick so far.
    events: Events,
}

impl GameEngine {
    /// Creates a game at time zero, with its first piece in play.
    pub fn new(setup: &Setup) -> Self {
        let rules = setup.rules();
        let goal = setup.mode.goal(&rules);
        let mut random = RandomStream::new(setup.seed);
        let dealer = Dealer::new(rules.randomizer, rules.shading, &setup.queue, &mut random);
        let dig_rows = if let Goal::Dig(rows) = goal { rows } else { 0 };
        let mut well = Well::new(&rules, setup.size);
        well.set_stack(&setup.stack);
        let mut engine = Self {
            in_play: ActivePiece::new(well.spawn_point(Piece::T), Shade::First),
            rules,
            goal,
            start_level: setup.level,
            well,
            dealer,
            garbage: Garbage::new(random, dig_rows),
            scoreboard: Scoreboard::at_level(setup.level),
            phase: Phase::Spawning,
            now: Micros::ZERO,
            deadline: Micros::ZERO,
            level_rises_at: rules.levels.time_per_level,
            held: setup.hold.map(|piece| DealtPiece { piece, shade: Shading::of(piece) }),
            last_clear: None,
            last_clear_at: Micros::ZERO,
            level_before_last_clear: setup.level,
            events: Events::empty(),
        };
        engine.spawn_next();
        engine.deadline +=
            rules.first_fall_delay.map_or(Micros::ZERO, |wait| wait - engine.row_time());
        engine.events = Events::empty();
        engine
    }

    /// Runs the game up to time `to`, then applies the input. A time in the past counts as now.
    pub fn tick(&mut self, to: Micros, input: Option<Input>) -> TickResult {
        while let Some(deadline) = self.next_deadline().filter(|&deadline| deadline <= to) {
            self.now = deadline;
            self.handle_deadline();
        }
        let (timer_events, mut is_accepted) = (std::mem::take(&mut self.events), false);
        if self.outcome().is_none() {
            self.now = self.now.max(to);
            is_accepted = input.is_some_and(|input| self.apply(input));
        } else if input == Some(Input::Win) && self.outcome() == Some(Outcome::ToppedOut) {
            // A player who has topped out can still win a round, by lasting longer or scoring more.
            self.end(Outcome::Won);
            is_accepted = true;
        }
        TickResult { events: timer_events | std::mem::take(&mut self.events), is_accepted }
    }

    /// Returns when the game next changes without an input, or `None` if it is over.
    pub fn next_deadline(&self) -> Option<Micros> {
        match (self.phase, self.goal) {
            (Phase::Over(_), _) => None,
            (_, Goal::Time(limit)) => Some(self.deadline.min(limit)),
            _ => Some(self.level_rises_at.map_or(self.deadline, |at| at.min(self.deadline))),
        }
    }

    fn handle_deadline(&mut self) {
        if self.goal == Goal::Time(self.now) {
            return self.end(Outcome::Won);
        } else if self.level_rises_at == Some(self.now) {
            return self.raise_level_by_clock();
        }
        match self.phase {
            Phase::Falling => self.fall(),
            Phase::Clearing { rows, .. } => self.collapse(rows),
            Phase::Spawning => self.spawn_next(),
            Phase::Over(_) => {}
        }
    }

    fn raise_level_by_clock(&mut self) {
        self.level_rises_at = self.rules.levels.time_per_level.map(|time| self.now + time);
        self.scoreboard.level += 1;
        self.level_before_last_clear += 1;
        self.events |= Events::LEVEL_UP;
    }

    fn apply(&mut self, input: Input) -> bool {
        match input {
            Input::Garbage(rows) => {
                self.garbage.receive(rows.into());
                self.events |= Events::ATTACKED;
            }
            Input::Redeal(seed) => {
                self.dealer.redeal(self.rules.previews.into(), RandomStream::new(seed.into()))
            }
            Input::Win => self.end(Outcome::Won),
            Input::GiveUp => self.end(Outcome::GaveUp),
            _ => return self.phase == Phase::Falling && self.apply_to_piece(input),
        }
        true
    }

    fn end(&mut self, outcome: Outcome) {
        if let Phase::Clearing { rows, .. } = self.phase {
            self.well.remove(rows);
        }
        self.phase = Phase::Over(outcome);
        self.events |= Events::ENDED;
    }

    fn add_points(&mut self, points: u64) {
        let total = self.scoreboard.score.saturating_add(points);
        self.scoreboard.score = total.min(self.rules.scoring.limit);
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn goal(&self) -> Goal {
        self.goal
    }

    pub fn well(&self) -> &Well {
        &self.well
    }

    pub fn scoreboard(&self) -> &Scoreboard {
        &self.scoreboard
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Returns the time on the game's clock, which stops when the game ends.
    pub fn now(&self) -> Micros {
        self.now
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }

    pub(crate) fn row_time(&self) -> Micros {
        self.rules.row_time(self.scoreboard.level)
    }

    pub fn sprite(&self) -> Option<Sprite> {
        (self.phase == Phase::Falling).then_some(self.in_play.sprite)
    }

    pub fn current_piece(&self) -> DealtPiece {
        DealtPiece { piece: self.in_play.sprite.piece, shade: self.in_play.shade }
    }

    /// Returns the upcoming pieces that the rules let the player see.
    pub fn previews(&self) -> impl Iterator<Item = DealtPiece> + Clone {
        self.dealer.upcoming().take(self.rules.previews.into())
    }

    pub fn held(&self) -> Option<DealtPiece> {
        self.held
    }

    pub(crate) fn can_hold(&self) -> bool {
        self.rules.has_hold && !self.in_play.came_from_hold
    }

    /// Returns the result of the last lock that cleared lines or was a T-spin.
    pub fn last_clear(&self) -> Option<Clear> {
        self.last_clear
    }

    pub(crate) fn last_clear_at(&self) -> Micros {
        self.last_clear_at
    }

    pub(crate) fn last_clear_raised_level(&self) -> bool {
        self.scoreboard.level > self.level_before_last_clear
    }

    /// Returns the line count at which the level next rises, or `None` if it will not rise.
    pub fn next_level_at(&self) -> Option<u32> {
        let lines = self.rules.levels.lines_to_leave(self.start_level, self.scoreboard.level);
        lines.filter(|_| match self.goal {
            Goal::Sprint(_) | Goal::Dig(_) => self.rules.levels.rises_in_races,
            goal => goal != Goal::Endless,
        })
    }

    pub fn dig_rows_left(&self) -> u32 {
        self.garbage.dig_rows_left()
    }

    /// Returns how many rows of garbage have been received and have not risen yet.
    pub fn incoming_rows(&self) -> u32 {
        self.garbage.incoming()
    }

    pub(crate) fn total_attack(&self) -> u32 {
        self.garbage.total_attack
    }

    /// Returns the rows sent to the opponent: all attack, less what cancelled incoming garbage.
    pub fn rows_sent(&self) -> u32 {
        self.garbage.sent
    }

    pub fn rows_received(&self) -> u32 {
        self.garbage.received
    }
}
