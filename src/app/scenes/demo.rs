//! The bot at play, game after game, until a key is pressed. Nothing is logged.

use crate::app::moment::Moment;
use crate::app::preferences::Preferences;
use crate::bot::{BotPlayer, Pace, Strategy};
use crate::engine::{Events, GameEngine, Micros, Setup, Size};
use crate::play::clock::GameClock;
use crate::play::log::Header;
use crate::play::result::GameResult;
use crate::ui::view::panels::help::HelpLine;
use crate::ui::view::screens::result::headline;
use crate::ui::view::{Canvas, GameView, Skin, board_screen};

const BETWEEN_GAMES: Micros = Micros::seconds(2);

pub struct Demo {
    pub header: Header,
    pub engine: GameEngine,
    pub clock: GameClock,
    bot_player: BotPlayer,
}

impl Demo {
    pub fn new(preferences: &Preferences, screen: Size, moment: Moment) -> Self {
        let setup = preferences.new_setup(screen);
        Self {
            engine: GameEngine::new(&setup),
            bot_player: BotPlayer::new(&Strategy::SURVIVOR, Pace::WATCHABLE),
            header: moment.new_header(setup),
            clock: GameClock::running(Micros::ZERO, moment.now),
        }
    }

    pub fn result(&self) -> GameResult {
        GameResult::of(&self.header, &self.engine, true)
    }

    pub fn advance(&mut self, preferences: &Preferences, screen: Size, now: Micros) -> Events {
        let events = self.bot_player.play_until(&mut self.engine, self.clock.advance(now));
        if self.engine.outcome().is_some()
            && self.clock.reading >= self.engine.now() + BETWEEN_GAMES
        {
            self.header.setup =
                Setup { size: self.header.setup.size, ..preferences.new_setup(screen) };
            self.engine = GameEngine::new(&self.header.setup);
            self.bot_player.begin_game();
            self.clock.reading = Micros::ZERO;
        }
        events
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        let next_game = self.engine.outcome().map(|_| self.engine.now() + BETWEEN_GAMES);
        self.clock.wake_at([
            self.bot_player.next_change(&self.engine),
            board_screen::next_change(&self.engine),
            next_game,
        ])
    }

    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        let message = self.engine.outcome().map(|_| headline(&self.result()));
        let help = &[HelpLine::new("Enter", "menu", "menu"), HelpLine::new("q", "quit", "quit")];
        let view = GameView { message, help, ..GameView::of(&self.engine) };
        board_screen::draw_solo(canvas, view, "Demo: the bot is playing. Press any key.", skin);
    }
}
