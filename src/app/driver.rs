//! What lies between a player and a game, solo or in a match: its clock, the keys that are held,
//! and the pause menu.

use crate::engine::{Events, Game, Handling, Input, Micros};
use crate::play::clock::{GameClock, PauseReason};
use crate::ui::input::{ChoiceList, Command, Controls, Key, Keystroke};
use crate::ui::view::Page;
use crate::ui::view::screens::pause::{self, PauseChoice};

/// Keys from the last moments of a game must not work the dialog that follows it.
pub const SURPLUS_KEYS_FOR: Micros = Micros::millis(500);

pub struct Driver {
    pub clock: GameClock,
    pub controls: Controls,
    pause_menu: ChoiceList<PauseChoice>,
}

impl Driver {
    pub fn new(
        clock: GameClock,
        handling: Handling,
        pause_choices: &'static [PauseChoice],
    ) -> Self {
        Self { clock, controls: Controls::new(handling), pause_menu: ChoiceList::of(pause_choices) }
    }

    pub fn is_paused(&self) -> bool {
        self.clock.paused_by().is_some()
    }

    pub fn pause(&mut self, why: PauseReason) {
        if !self.is_paused() {
            self.pause_menu = ChoiceList::of(self.pause_menu.choices);
        }
        self.clock.pause(why);
        self.controls.release_all();
    }

    /// A key during a pause, with its command if it is a fresh press.
    pub fn choose(&mut self, stroke: Keystroke, command: Option<Command>) -> Option<PauseChoice> {
        // Enter is a pause key too, but here it picks what the cursor is on.
        if command == Some(Command::Pause) && stroke.key != Key::Enter {
            return Some(PauseChoice::Resume);
        }
        self.pause_menu.key(stroke, PauseChoice::Menu)
    }

    pub fn pause_page(&self) -> Option<Page> {
        Some(pause::page(self.clock.paused_by()?, self.pause_menu))
    }

    /// `starts_in` is given until the game has started.
    pub fn steer(
        &mut self,
        game: &mut impl Game,
        starts_in: Option<Micros>,
        stroke: Keystroke,
        input: Input,
        now: Micros,
    ) -> Events {
        let Some(starts_in) = starts_in else {
            return self.controls.stroke(game, stroke, input, now);
        };
        self.controls.early_stroke(game, stroke, input, now, starts_in);
        Events::empty()
    }

    /// When to pause because the player seems to have gone.
    pub fn absent_at(&self, game: &impl Game) -> Option<Micros> {
        self.controls.last_input?.pause_at(game.engine())
    }

    /// Runs a game up to the clock's reading, or until its player seems to have gone.
    pub fn run_until_absent(&mut self, game: &mut impl Game) -> Events {
        let mut events = Events::empty();
        loop {
            let (absent_at, until) = (self.absent_at(game), self.clock.reading);
            let to = Micros::earliest([absent_at, self.controls.next_change(game)])
                .map_or(until, |at| at.min(until));
            events |= self.controls.advance(game, to);
            if self.absent_at(game).is_some_and(|at| at <= to) {
                self.pause(PauseReason::Absent);
                return events;
            } else if to == until {
                return events;
            }
        }
    }
}
