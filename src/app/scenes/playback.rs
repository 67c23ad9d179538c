//! Watching a replay.

use crate::app::moment::Moment;
use crate::app::notices::Notices;
use crate::app::route::{Next, Route};
use crate::engine::{Events, Micros};
use crate::play::clock::{GameClock, PauseReason};
use crate::play::replay::{Replay, ReplayBoards};
use crate::ui::input::{Key, Keystroke};
use crate::ui::view::match_screen::{self, MatchSide, MatchView};
use crate::ui::view::screens::key_list;
use crate::ui::view::screens::replay::{self, ProgressBar};
use crate::ui::view::{Canvas, GameView, Skin, WellCover, board_screen};

const SHORTEST_SEEK: Micros = Micros::seconds(5);

pub struct Playback {
    pub boards: ReplayBoards,
    pub clock: GameClock,
    shows_keys: bool,
}

impl Playback {
    pub fn new(boards: ReplayBoards, now: Micros) -> Self {
        Self { boards, clock: GameClock::running(Micros::ZERO, now), shows_keys: false }
    }

    fn seek(&mut self, to: Micros) -> Events {
        self.clock.reading = to.min(self.boards.ours.length());
        self.bring_theirs_along();
        self.boards.ours.seek(self.clock.reading)
    }

    fn step(&mut self, pieces: i32) {
        self.boards.ours.seek_piece(
            self.boards.ours.engine().scoreboard().pieces().saturating_add_signed(pieces),
        );
        self.clock.reading = self.boards.ours.engine().now();
        self.clock.pause(PauseReason::Asked);
        self.bring_theirs_along();
    }

    fn bring_theirs_along(&mut self) {
        if let Some(theirs) = &mut self.boards.theirs {
            theirs.seek(self.clock.reading);
        }
    }

    pub fn key(&mut self, stroke: Keystroke, notices: &mut Notices, moment: Moment) -> Next {
        let (position, length) = (self.clock.reading, self.boards.ours.length());
        let stride = SHORTEST_SEEK.max(length / 50);
        if std::mem::take(&mut self.shows_keys) {
            return Next::Stay;
        }
        match stroke.key {
            Key::Char('?') => {
                self.shows_keys = true;
                self.clock.pause(PauseReason::Asked);
            }
            Key::Char(' ' | 'p' | 'P') | Key::Enter if self.clock.is_running() => {
                self.clock.pause(PauseReason::Asked)
            }
            Key::Char(' ' | 'p' | 'P') | Key::Enter => {
                if self.boards.ours.is_at_end() {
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
            Key::Char('t' | 'T') if self.boards.ours.engine().outcome().is_some() => {
                notices.notify("The game is over here. Go back a little, and then take over.");
            }
            Key::Char('t' | 'T') => {
                let header = moment.new_header(self.boards.ours.header().setup.clone());
                return Next::Go(Route::TakeOver(Box::new(self.boards.ours.take_over(header))));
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
        if self.boards.ours.is_at_end() {
            self.clock.pause(PauseReason::Asked);
        }
        events
    }

    pub fn next_deadline(&self) -> Option<Micros> {
        let next_second = self.clock.reading.next_multiple(Micros::seconds(1));
        let picture = board_screen::next_change(self.boards.ours.engine());
        let theirs = self.boards.theirs.as_ref().and_then(Replay::next_change);
        self.clock.wake_at([self.boards.ours.next_change(), theirs, picture, Some(next_second)])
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
        let ReplayBoards { ours, theirs } = &self.boards;
        let layout = if let Some(theirs) = theirs {
            let side = |engine, name| MatchSide { engine, name, rounds_won: None };
            let view = MatchView {
                ours: side(ours.engine(), "you"),
                theirs: side(
                    theirs.engine(),
                    ours.header().opponent.as_deref().unwrap_or_default(),
                ),
                message: None,
                cover: WellCover::None,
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
            length: self.boards.ours.length(),
            speed: self.clock.speed,
            is_playing: self.clock.is_running(),
        };
        progress.draw(canvas, &layout);
    }
}
