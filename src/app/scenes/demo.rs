//! The demo, in which the bot plays one game after another until a key is pressed. Nothing is
//! saved.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{Activity, Board, Scene, Status};
use crate::bot::{BotPlayer, Pace, Strategy};
use crate::engine::{GameEngine, Micros, Setup};
use crate::play::clock::GameClock;
use crate::play::clock::PauseReason;
use crate::play::log::Header;
use crate::play::result::GameResult;
use crate::sys::clock::new_header;
use crate::ui::input::Keystroke;
use crate::ui::view::panels::help::HelpLine;
use crate::ui::view::screens::result::headline;
use crate::ui::view::{Canvas, GameView, board_screen};

const BETWEEN_GAMES: Micros = Micros::seconds(2);

pub(crate) struct DemoScene {
    header: Header,
    engine: GameEngine,
    clock: GameClock,
    bot_player: BotPlayer,
}

impl DemoScene {
    pub(crate) fn new(cx: &Context) -> Self {
        let header = new_header(cx.new_setup());
        Self {
            engine: GameEngine::new(&header.setup),
            bot_player: BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE),
            header,
            clock: GameClock::running(Micros::ZERO, cx.now),
        }
    }

    fn next_game_at(&self) -> Option<Micros> {
        self.engine.outcome().map(|_| self.engine.now() + BETWEEN_GAMES)
    }
}

impl Scene for DemoScene {
    fn key(&mut self, _: Keystroke, _: &mut Context) -> Next {
        Next::Go(Route::Menu)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let message = self.engine.outcome().and_then(|_| self.result()).map(|it| headline(&it));
        let help = &[HelpLine::new("Enter", "menu", "menu"), HelpLine::new("q", "quit", "quit")];
        let view = GameView { message, help, ..GameView::of(&self.engine) };
        board_screen::draw_solo(
            canvas,
            view,
            "Demo: the bot is playing. Press any key.",
            cx.skin(),
        );
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        Some(Board::new(&self.header.setup, &self.engine))
    }

    fn status(&self) -> Status {
        Status { activity: Activity::Showing, ..Status::default() }
    }

    /// After a suspension the bot carries on from where it was, and does not catch up on the lost
    /// time.
    fn interrupt(&mut self, why: PauseReason, cx: &Context) {
        if why == PauseReason::Suspended {
            self.clock.resume(cx.now);
        }
    }

    fn save(&mut self, _: &mut Context) {}

    fn advance(&mut self, cx: &mut Context) -> Next {
        let until = self.clock.advance(cx.now);
        cx.notices.to_sound |= self.bot_player.play_until(&mut self.engine, until);
        if self.next_game_at().is_some_and(|at| until >= at) {
            self.header.setup = Setup { size: self.header.setup.size, ..cx.new_setup() };
            self.engine = GameEngine::new(&self.header.setup);
            self.bot_player.begin_game();
            self.clock.game_time = Micros::ZERO;
        }
        Next::Stay
    }

    fn next_deadline(&self, _: Micros) -> Option<Micros> {
        let next_move = self.bot_player.next_change(&self.engine);
        self.clock.wake_at([
            next_move,
            board_screen::next_change(&self.engine),
            self.next_game_at(),
        ])
    }

    fn result(&self) -> Option<GameResult> {
        Some(GameResult::of(&self.header, &self.engine, true))
    }
}
