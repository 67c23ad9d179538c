//! A practice drill. Its pieces do not fall by themselves, so it has no pause, and it is never
//! saved.

use crate::app::context::Context;
use crate::app::route::Next;
use crate::app::scene::{Activity, Board, Scene, Status};
use crate::engine::{Game, Input, Micros};
use crate::play::clock::GameClock;
use crate::play::clock::PauseReason;
use crate::play::drill::{Advice, Drill, DrillKind};
use crate::sys::clock::random;
use crate::ui::input::{Command, Controls, Key, KeyAction, Keystroke, Navigation};
use crate::ui::view::panels::help::{self, HelpLine};
use crate::ui::view::screens::drill::DrillScreen;
use crate::ui::view::{Canvas, GameView, board_screen, page};

pub(crate) struct DrillScene {
    drill: Drill,
    controls: Controls,
    clock: GameClock,
    help: Vec<HelpLine>,
}

impl DrillScene {
    pub(crate) fn new(kind: DrillKind, cx: &Context) -> Self {
        let drill = Drill::new(kind, cx.preferences.settings.rules.unwrap_or_default(), random());
        let rules = drill.engine().rules();
        let mut help = help::lines(cx.keymap(), rules, cx.skin().is_utf8());
        // In a drill the help key shows the solution, which the status line explains.
        help.retain(|line| line.short_label != "help");
        let controls = Controls::new(cx.preferences.handling(rules));
        Self { controls, clock: GameClock::running(Micros::ZERO, cx.now), help, drill }
    }
}

impl Scene for DrillScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let (command, is_solved) =
            (cx.keymap().pressed(stroke), self.drill.advice == Some(Advice::Solved));
        let is_enter = stroke.key == Key::Enter
            && stroke.action == KeyAction::Press
            && !matches!(command, Some(Command::Play(_)));
        let wants_next = is_enter || (is_solved && command == Some(Command::Play(Input::HardDrop)));
        match (command, cx.keymap().command(stroke.key)) {
            (Some(Command::Mute), _) => return cx.toggle_mute(),
            _ if wants_next => self.drill.deal(random()),
            (Some(Command::Reset), _) => self.drill.restart(),
            (Some(Command::Undo), _) => self.drill.undo(),
            (Some(Command::Hint), _) => self.drill.show_solution(),
            (_, Some(Command::Play(input))) => {
                cx.notices.to_sound |= self.controls.stroke(&mut self.drill, stroke, input, cx.now)
            }
            _ if Navigation::of(stroke) == Some(Navigation::Back) => return Next::Home,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (drill, skin) = (&self.drill, cx.skin());
        let words = DrillScreen { drill, keymap: cx.keymap(), is_utf8: skin.is_utf8() };
        let view =
            GameView { help: &self.help, hint: drill.outline, ..GameView::of(drill.engine()) };
        board_screen::draw_solo(canvas, view, words.status(), skin);
        words.advice().inspect(|text| page::draw_notice(canvas, text));
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        Some(Board::new(&self.drill.setup, self.drill.engine()))
    }

    fn status(&self) -> Status {
        Status { activity: Activity::Playing, ..Status::default() }
    }

    fn interrupt(&mut self, _: PauseReason, _: &Context) {
        self.controls.release_all();
    }

    fn save(&mut self, _: &mut Context) {}

    fn advance(&mut self, cx: &mut Context) -> Next {
        cx.notices.to_sound |= self.controls.advance(&mut self.drill, self.clock.advance(cx.now));
        Next::Stay
    }

    fn next_deadline(&self, _: Micros) -> Option<Micros> {
        let next_picture = board_screen::next_change(self.drill.engine());
        self.clock.wake_at([self.controls.next_change(&self.drill), next_picture])
    }

    fn release(&mut self, stroke: Keystroke, _: &mut Context) {
        self.controls.release(&self.drill, stroke);
    }
}
