//! A replay.

use super::solo::Solo;
use super::stage::Stage;
use crate::app::live_game::LiveGame;
use crate::app::{Context, Next, Scene};
use crate::engine::{Events, Micros, Size};
use crate::play::replay::Replay;
use crate::ui::board_screen::{BoardScreen, GameView};
use crate::ui::canvas::Canvas;
use crate::ui::key::{Key, Stroke};
use crate::ui::screens::menu::Pause;
use crate::ui::screens::replay::{self, Progress, Speed};

const SHORTEST_SEEK: Micros = Micros::seconds(5);

pub struct Watch {
    replay: Replay,
    stage: Stage,
    speed: Speed,
    /// Finer than the engine's clock, so that slow speeds lose no time.
    position: Micros,
    /// When the position was last moved on, unless paused.
    playing_since: Option<Micros>,
}

impl Watch {
    pub fn new(context: &mut Context, replay: Replay) -> Self {
        let mut stage = Stage::new(context, &replay.header().setup);
        stage.help = replay::help(context.skin.is_utf8());
        context.last_result = Some(replay.result().clone());
        Self {
            replay,
            stage,
            speed: Speed::NORMAL,
            position: Micros::ZERO,
            playing_since: Some(context.now),
        }
    }

    fn seek(&mut self, to: Micros) -> Events {
        self.position = to.min(self.replay.length());
        let events = self.replay.seek(self.position);
        self.stage.note(events);
        events
    }

    fn step(&mut self, pieces: i32) {
        self.replay
            .seek_piece(self.replay.engine().scoreboard().pieces().saturating_add_signed(pieces));
        (self.position, self.playing_since) = (self.replay.engine().now(), None);
        self.stage.note(Events::SPAWNED);
    }

    fn take_over(&self, context: &mut Context) -> Next {
        if self.replay.engine().outcome().is_some() {
            context.notify("The game is over here. Go back a little, and then take over.".into());
            return Next::Stay;
        }
        let header = context.new_header(self.replay.header().setup.clone());
        let game = LiveGame::of(self.replay.take_over(header, context.word_size()));
        Next::go(Solo::after_countdown(context, game))
    }
}

impl Scene for Watch {
    fn key(&mut self, context: &mut Context, stroke: Stroke) -> Next {
        let length = self.replay.length();
        let stride = SHORTEST_SEEK.max(length / 50);
        match stroke.key {
            Key::Char(' ' | 'p' | 'P') | Key::Enter => {
                if self.replay.is_at_end() {
                    self.seek(Micros::ZERO);
                }
                self.playing_since = self.playing_since.xor(Some(context.now));
            }
            Key::Left => _ = self.seek(self.position - stride),
            Key::Right => _ = self.seek(self.position + stride),
            Key::Home => _ = self.seek(Micros::ZERO),
            Key::End => _ = self.seek(length),
            Key::Char(digit @ '0'..='9') => {
                _ = self.seek(length * (digit as u64 - '0' as u64) / 10)
            }
            Key::Up | Key::Char('+' | '=') => self.speed = self.speed.faster(),
            Key::Down | Key::Char('-') => self.speed = self.speed.slower(),
            Key::Char('.' | '>') => self.step(1),
            Key::Char(',' | '<') => self.step(-1),
            Key::Char('t' | 'T') => return self.take_over(context),
            Key::Escape | Key::Backspace => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Next {
        if let Some(since) = self.playing_since {
            let events = self.seek(self.position + self.speed.game_time(context.now - since));
            context.sound(events);
            self.playing_since = (!self.replay.is_at_end()).then_some(context.now);
        }
        Next::Stay
    }

    fn next_deadline(&self, _: &Context) -> Option<Micros> {
        let next_second = self.position.next_multiple(Micros::seconds(1));
        let picture = BoardScreen::next_change(self.replay.engine());
        let change = Micros::earliest([self.replay.next_change(), picture, Some(next_second)])?;
        Some(self.playing_since? + self.speed.real_time(change - self.position))
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.stage.draw(context, canvas, GameView::of(self.replay.engine()), String::new);
        let progress = Progress {
            position: self.position,
            length: self.replay.length(),
            speed: self.speed,
            is_playing: self.playing_since.is_some(),
        };
        progress.draw(canvas, &self.stage.layout);
    }

    fn interrupt(&mut self, _: &mut Context, why: Pause) {
        if why != Pause::FocusLost {
            self.playing_since = None;
        }
    }

    fn least_screen(&self, _: &Context) -> Size {
        self.stage.least_screen()
    }
}
