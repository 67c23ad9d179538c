//! The bot at play, game after game, until a key is pressed. Nothing is logged.

use super::menu::Menu;
use super::stage::Stage;
use crate::app::{Context, Next, Scene};
use crate::engine::{GameEngine, Micros, Setup, Size};
use crate::play::bot::{Pace, Pilot, Style};
use crate::play::log::Header;
use crate::play::result::GameResult;
use crate::ui::board_screen::{BoardScreen, GameView};
use crate::ui::canvas::Canvas;
use crate::ui::key::Stroke;
use crate::ui::screens::result::headline;

const BETWEEN_GAMES: Micros = Micros::seconds(2);
/// After a suspension the bot goes on from where it was, rather than catch up.
const LONGEST_STEP: Micros = Micros::seconds(2);

pub struct Demo {
    header: Header,
    engine: GameEngine,
    pilot: Pilot,
    stage: Stage,
    clock: Micros,
    advanced_at: Micros,
}

impl Demo {
    pub fn new(context: &mut Context) -> Self {
        let setup = context.new_setup();
        Self {
            engine: GameEngine::new(&setup, context.word_size()),
            pilot: Pilot::new(&Style::SURVIVOR, Pace::WATCHABLE),
            stage: Stage::new(context, &setup),
            header: context.new_header(setup),
            clock: Micros::ZERO,
            advanced_at: context.now,
        }
    }

    fn next_game(&mut self, context: &mut Context) {
        self.header.setup = Setup { size: self.header.setup.size, ..context.new_setup() };
        self.engine = GameEngine::new(&self.header.setup, context.word_size());
        self.pilot.begin_game();
        self.clock = Micros::ZERO;
        context.redraw();
    }

    fn result(&self) -> GameResult {
        GameResult::of(&self.header, &self.engine, true)
    }
}

impl Scene for Demo {
    fn key(&mut self, context: &mut Context, _: Stroke) -> Next {
        Next::go(Menu::new(context))
    }

    fn advance(&mut self, context: &mut Context) -> Next {
        self.clock += (context.now - self.advanced_at).min(LONGEST_STEP);
        self.advanced_at = context.now;
        let events = self.pilot.play_until(&mut self.engine, self.clock);
        self.stage.note(events);
        context.sound(events);
        if self.engine.outcome().is_some() && self.clock >= self.engine.now() + BETWEEN_GAMES {
            self.next_game(context);
        }
        Next::Stay
    }

    fn next_deadline(&self, _: &Context) -> Option<Micros> {
        let change = Micros::earliest([
            self.pilot.next_change(&self.engine),
            BoardScreen::next_change(&self.engine),
        ]);
        Some(self.advanced_at + (change.unwrap_or(self.engine.now() + BETWEEN_GAMES) - self.clock))
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let plate = self.engine.outcome().map(|_| headline(&self.result()));
        let view = GameView { plate, ..GameView::of(&self.engine) };
        self.stage
            .draw(context, canvas, view, || "Demo: the bot is playing. Press any key.".into());
    }

    fn leave(&mut self, context: &mut Context) {
        context.last_result = Some(self.result());
    }

    fn least_screen(&self, _: &Context) -> Size {
        self.stage.least_screen()
    }
}
