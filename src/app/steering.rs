//! The state through which a player steers a solo game: the game's clock, the keys
//! that are held down, and the pause menu.

use super::scene::Activity;
use crate::engine::{Events, Game, Handling, Input, Micros};
use crate::play::clock::{GameClock, PauseReason};
use crate::ui::input::{ChoiceList, Command, Controls, Key, Keystroke};
use crate::ui::view::screens::pause::{self, PauseChoice};
use crate::ui::view::{Page, WellOverlay};

pub(crate) struct PauseMenu(ChoiceList<PauseChoice>);

impl PauseMenu {
    pub(crate) fn of(choices: &'static [PauseChoice]) -> Self {
        Self(ChoiceList::of(choices))
    }

    /// Pauses a clock. The cursor goes to the first choice, unless the clock was paused already.
    pub(crate) fn pause(&mut self, clock: &mut GameClock, why: PauseReason) {
        if clock.paused_by().is_none() {
            *self = Self::of(self.0.choices);
        }
        clock.pause(why);
    }

    /// Handles a key. `command` is what the keymap makes of the key, if it was just pressed.
    pub(crate) fn choose(
        &mut self,
        stroke: Keystroke,
        command: Option<Command>,
    ) -> Option<PauseChoice> {
        // Enter can be a pause key too, but in this menu it selects the item under the cursor.
        if command == Some(Command::Pause) && stroke.key != Key::Enter {
            return Some(PauseChoice::Resume);
        }
        self.0.key(stroke, PauseChoice::Menu)
    }

    pub(crate) fn page(&self, why: PauseReason) -> Page {
        pause::page(why, self.0)
    }
}

pub(crate) struct Steering {
    pub(crate) clock: GameClock,
    pub(crate) controls: Controls,
    pub(crate) pause_menu: PauseMenu,
}

impl Steering {
    pub(crate) fn new(
        clock: GameClock,
        handling: Handling,
        pause_choices: &'static [PauseChoice],
    ) -> Self {
        Self { clock, controls: Controls::new(handling), pause_menu: PauseMenu::of(pause_choices) }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.clock.paused_by().is_some()
    }

    pub(crate) fn activity(&self) -> Activity {
        if self.is_paused() { Activity::Paused } else { Activity::Playing }
    }

    /// A paused game is hidden, so that the player cannot study the board with the clock stopped.
    pub(crate) fn cover(&self) -> WellOverlay {
        if self.is_paused() { WellOverlay::Hidden } else { WellOverlay::None }
    }

    pub(crate) fn pause(&mut self, why: PauseReason) {
        self.pause_menu.pause(&mut self.clock, why);
        self.controls.release_all();
    }

    pub(crate) fn pause_page(&self) -> Option<Page> {
        Some(self.pause_menu.page(self.clock.paused_by()?))
    }

    /// Applies a game key. While a countdown runs, `starts_in` is the time left until the game
    /// starts.
    pub(crate) fn steer(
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
        self.controls.stroke_during_countdown(game, stroke, input, now, starts_in);
        Events::empty()
    }

    /// Returns the game time at which to pause, if the player has pressed no key by then.
    pub(crate) fn absent_at(&self, game: &impl Game) -> Option<Micros> {
        self.controls.last_input?.pause_at(game.engine())
    }

    /// Runs a game up to the clock's time. It pauses sooner if the player seems to have left the
    /// keyboard.
    pub(crate) fn run_until_absent(&mut self, game: &mut impl Game) -> Events {
        let mut events = Events::empty();
        loop {
            let (absent_at, until) = (self.absent_at(game), self.clock.game_time);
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
