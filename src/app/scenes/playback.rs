//! Watching a replay.

use crate::app::moment::Moment;
use crate::app::notices::Notices;
use crate::app::route::{Next, Route};
use crate::engine::{Events, Micros, WordSize};
use crate::play::clock::{GameClock, Pause};
use crate::play::replay::Replay;
use crate::ui::input::{Key, Stroke};
use crate::ui::view::screens::replay::{self, ProgressBar};
use crate::ui::view::{Canvas, GameView, Skin, board_screen};

const SHORTEST_SEEK: Micros = Micros::seconds(5);

pub struct Playback {
    pub replay: Replay,
    pub clock: GameClock,
}

impl Playback {
    pub fn new(replay: Replay, now: Micros) -> Self {
        Self { replay, clock: GameClock::running(Micros::ZERO, now) }
    }

    fn seek(&mut self, to: Micros) -> Events {
        self.clock.reading = to.min(self.replay.length());
        self.replay.seek(self.clock.reading)
    }

    fn step(&mut self, pieces: i32) {
        self.replay
            .seek_piece(self.replay.engine().scoreboard().pieces().saturating_add_signed(pieces));
        self.clock.reading = self.replay.engine().now();
        self.clock.pause(Pause::Asked);
    }

    pub fn key(
        &mut self,
        stroke: Stroke,
        word_size: WordSize,
        notices: &mut Notices,
        moment: Moment,
    ) -> Next {
        let (position, length) = (self.clock.reading, self.replay.length());
        let stride = SHORTEST_SEEK.max(length / 50);
        match stroke.key {
            Key::Char(' ' | 'p' | 'P') | Key::Enter if self.clock.is_running() => {
                self.clock.pause(Pause::Asked)
            }
            Key::Char(' ' | 'p' | 'P') | Key::Enter => {
                if self.replay.is_at_end() {
                    self.seek(Micros::ZERO);
                }
                self.clock.resume(moment.now);
            }
            Key::Left => _ = self.seek(position - stride),
            Key::Right => _ = self.seek(position + stride),
            Key::Home => _ = self.seek(Micros::ZERO),
            Key::End => _ = self.seek(length),
            Key::Char(digit @ '0'..='9') => {
                _ = self.seek(length * (digit as u64 - '0' as u64) / 10)
            }
            Key::Up | Key::Char('+' | '=') => self.clock.speed = self.clock.speed.faster(),
            Key::Down | Key::Char('-') => self.clock.speed = self.clock.speed.slower(),
            Key::Char('.' | '>') => self.step(1),
            Key::Char(',' | '<') => self.step(-1),
            Key::Char('t' | 'T') if self.replay.engine().outcome().is_some() => {
                notices.notify("The game is over here. Go back a little, and then take over.");
            }
            Key::Char('t' | 'T') => {
                let header = moment.new_header(self.replay.header().setup.clone());
                return Next::Go(Route::TakeOver(Box::new(
                    self.replay.take_over(header, word_size),
                )));
            }
            Key::Escape | Key::Backspace => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    pub fn advance(&mut self, now: Micros) -> Events {
        if !self.clock.is_running() {
            return Events::NONE;
        }
        let position = self.clock.advance(now);
        let events = self.seek(position);
        if self.replay.is_at_end() {
            self.clock.pause(Pause::Asked);
        }
        events
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        let next_second = self.clock.reading.next_multiple(Micros::seconds(1));
        let picture = board_screen::next_change(self.replay.engine());
        self.clock.wake_at([self.replay.next_change(), picture, Some(next_second)])
    }

    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        let view =
            GameView { help: &replay::help(skin.is_utf8()), ..GameView::of(self.replay.engine()) };
        let layout = board_screen::draw_solo(canvas, view, "", skin);
        let progress = ProgressBar {
            position: self.clock.reading,
            length: self.replay.length(),
            speed: self.clock.speed,
            is_playing: self.clock.is_running(),
        };
        progress.draw(canvas, &layout);
    }
}
