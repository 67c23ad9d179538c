//! Watching a replay.

use crate::app::moment::Moment;
use crate::app::notices::Notices;
use crate::app::route::{Next, Route};
use crate::engine::{Events, Micros};
use crate::play::clock::{GameClock, Pause};
use crate::play::replay::{Footage, Replay};
use crate::ui::input::{Key, Stroke};
use crate::ui::view::match_screen::{self, Contender, MatchView};
use crate::ui::view::screens::key_list;
use crate::ui::view::screens::replay::{self, ProgressBar};
use crate::ui::view::{Canvas, Cover, GameView, Skin, board_screen};

const SHORTEST_SEEK: Micros = Micros::seconds(5);

pub struct Playback {
    pub footage: Footage,
    pub clock: GameClock,
    shows_keys: bool,
}

impl Playback {
    pub fn new(footage: Footage, now: Micros) -> Self {
        Self { footage, clock: GameClock::running(Micros::ZERO, now), shows_keys: false }
    }

    fn seek(&mut self, to: Micros) -> Events {
        self.clock.reading = to.min(self.footage.ours.length());
        self.bring_theirs_along();
        self.footage.ours.seek(self.clock.reading)
    }

    fn step(&mut self, pieces: i32) {
        self.footage.ours.seek_piece(
            self.footage.ours.engine().scoreboard().pieces().saturating_add_signed(pieces),
        );
        self.clock.reading = self.footage.ours.engine().now();
        self.clock.pause(Pause::Asked);
        self.bring_theirs_along();
    }

    fn bring_theirs_along(&mut self) {
        if let Some(theirs) = &mut self.footage.theirs {
            theirs.seek(self.clock.reading);
        }
    }

    pub fn key(&mut self, stroke: Stroke, notices: &mut Notices, moment: Moment) -> Next {
        let (position, length) = (self.clock.reading, self.footage.ours.length());
        let stride = SHORTEST_SEEK.max(length / 50);
        if std::mem::take(&mut self.shows_keys) {
            return Next::Stay;
        }
        match stroke.key {
            Key::Char('?') => {
                self.shows_keys = true;
                self.clock.pause(Pause::Asked);
            }
            Key::Char(' ' | 'p' | 'P') | Key::Enter if self.clock.is_running() => {
                self.clock.pause(Pause::Asked)
            }
            Key::Char(' ' | 'p' | 'P') | Key::Enter => {
                if self.footage.ours.is_at_end() {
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
            Key::Char('t' | 'T') if self.footage.ours.engine().outcome().is_some() => {
                notices.notify("The game is over here. Go back a little, and then take over.");
            }
            Key::Char('t' | 'T') => {
                let header = moment.new_header(self.footage.ours.header().setup.clone());
                return Next::Go(Route::TakeOver(Box::new(self.footage.ours.take_over(header))));
            }
            Key::Escape | Key::Backspace => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    pub fn advance(&mut self, now: Micros) -> Events {
        if !self.clock.is_running() {
            return Events::empty();
        }
        let position = self.clock.advance(now);
        let events = self.seek(position);
        if self.footage.ours.is_at_end() {
            self.clock.pause(Pause::Asked);
        }
        events
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        let next_second = self.clock.reading.next_multiple(Micros::seconds(1));
        let picture = board_screen::next_change(self.footage.ours.engine());
        let theirs = self.footage.theirs.as_ref().and_then(Replay::next_change);
        self.clock.wake_at([self.footage.ours.next_change(), theirs, picture, Some(next_second)])
    }

    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        if self.shows_keys {
            return key_list::page(
                &replay::help(skin.is_utf8()),
                canvas.size().height - 2,
                canvas.size(),
            )
            .draw_alone(canvas, skin);
        }
        let Footage { ours, theirs } = &self.footage;
        let layout = if let Some(theirs) = theirs {
            let side = |engine, name| Contender { engine, name, rounds_won: None };
            let view = MatchView {
                ours: side(ours.engine(), "you"),
                theirs: side(
                    theirs.engine(),
                    ours.header().opponent.as_deref().unwrap_or_default(),
                ),
                plate: None,
                cover: Cover::None,
                is_theirs_colourless: false,
                hint: "",
            };
            match_screen::draw(canvas, view, skin)
        } else {
            let view = GameView {
                help: &replay::help(skin.is_utf8()),
                statistics: Some(ours.statistics()),
                ..GameView::of(ours.engine())
            };
            board_screen::draw_solo(canvas, view, "", skin)
        };
        let progress = ProgressBar {
            position: self.clock.reading,
            length: self.footage.ours.length(),
            speed: self.clock.speed,
            is_playing: self.clock.is_running(),
        };
        progress.draw(canvas, &layout);
    }
}
