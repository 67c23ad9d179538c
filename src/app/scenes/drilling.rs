//! A drill on the screen. Nothing falls by itself, so it needs no pause.

use crate::app::moment::random;
use crate::app::preferences::Preferences;
use crate::app::route::Next;
use crate::engine::{Events, Game, Input, Micros};
use crate::play::clock::GameClock;
use crate::play::drill::{Advice, Drill, DrillKind};
use crate::ui::input::{Command, Controls, Key, KeyAction, Keymap, Keystroke, Navigation};
use crate::ui::view::panels::help::{self, HelpLine};
use crate::ui::view::screens::drill::DrillScreen;
use crate::ui::view::{Canvas, GameView, Skin, board_screen, page};

pub struct Drilling {
    pub drill: Drill,
    pub controls: Controls,
    clock: GameClock,
    help: Vec<HelpLine>,
}

impl Drilling {
    pub fn new(kind: DrillKind, preferences: &Preferences, skin: &Skin, now: Micros) -> Self {
        let drill = Drill::new(kind, preferences.settings.rules.unwrap_or_default(), random());
        let rules = drill.engine().rules();
        let mut help = help::lines(&preferences.keymap, rules, skin.is_utf8());
        // The status line says what the help key does here.
        help.retain(|line| line.short_label != "help");
        Self {
            controls: Controls::new(preferences.handling(rules)),
            clock: GameClock::running(Micros::ZERO, now),
            help,
            drill,
        }
    }

    pub fn key(
        &mut self,
        stroke: Keystroke,
        keymap: &Keymap,
        sounds: &mut Events,
        now: Micros,
    ) -> Next {
        let (command, is_solved) =
            (keymap.pressed(stroke), self.drill.advice == Some(Advice::Solved));
        let is_enter = stroke.key == Key::Enter
            && stroke.action == KeyAction::Press
            && !matches!(command, Some(Command::Play(_)));
        match (command, keymap.command(stroke.key)) {
            _ if is_enter || (is_solved && command == Some(Command::Play(Input::HardDrop))) => {
                self.drill.deal(random())
            }
            (Some(Command::Reset), _) => self.drill.restart(),
            (Some(Command::Undo), _) => self.drill.undo(),
            (Some(Command::Hint), _) => self.drill.show_solution(),
            (_, Some(Command::Play(input))) => {
                *sounds |= self.controls.stroke(&mut self.drill, stroke, input, now)
            }
            _ if Navigation::of(stroke) == Some(Navigation::Back) => return Next::Home,
            _ => {}
        }
        Next::Stay
    }

    pub fn advance(&mut self, now: Micros) -> Events {
        self.controls.advance(&mut self.drill, self.clock.advance(now))
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        self.clock.wake_at([
            self.controls.next_change(&self.drill),
            board_screen::next_change(self.drill.engine()),
        ])
    }

    pub fn draw(&self, canvas: &mut Canvas, keymap: &Keymap, skin: &Skin) {
        let words = DrillScreen { drill: &self.drill, keymap, is_utf8: skin.is_utf8() };
        let view = GameView {
            help: &self.help,
            hint: self.drill.outline,
            ..GameView::of(self.drill.engine())
        };
        board_screen::draw_solo(canvas, view, words.status(), skin);
        words.advice().inspect(|text| page::draw_notice(canvas, text));
    }
}
