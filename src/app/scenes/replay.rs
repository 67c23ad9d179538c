//! The replay of a logged game, which the player can pause, speed up, seek in or take over.

use crate::app::context::Context;
use crate::app::route::{Next, Route};
use crate::app::scene::{Activity, Board, Scene, Status};
use crate::engine::{Events, Micros};
use crate::play::clock::{GameClock, PauseReason};
use crate::play::replay::{Replay, ReplayWithOpponents};
use crate::play::result::GameResult;
use crate::play::versus::SeatIndex;
use crate::sys::clock::new_header;
use crate::ui::input::{Key, Keystroke};
use crate::ui::view::match_view::{MatchView, SeatView};
use crate::ui::view::screens::key_list;
use crate::ui::view::screens::replay::{self, ProgressBar};
use crate::ui::view::{Canvas, GameView, board_screen, match_screen};

const SHORTEST_SEEK: Micros = Micros::seconds(5);

pub(crate) struct ReplayScene {
    boards: ReplayWithOpponents,
    clock: GameClock,
    shows_keys: bool,
    /// In a round of a match, the index of the board that is drawn large. The player's own is 0.
    featured: usize,
}

impl ReplayScene {
    pub(crate) fn new(boards: ReplayWithOpponents, cx: &mut Context) -> Self {
        if let Some(damage) = &boards.ours.log().damage {
            cx.notices.notify(format!("This log is {damage}.\nIt plays as far as that."));
        }
        Self {
            boards,
            clock: GameClock::running(Micros::ZERO, cx.now),
            shows_keys: false,
            featured: 0,
        }
    }

    fn seek(&mut self, to: Micros) -> Events {
        self.clock.game_time = to.min(self.boards.length());
        self.seek_opponents();
        self.boards.ours.seek(self.clock.game_time)
    }

    fn step(&mut self, pieces: i32) {
        let ours = &mut self.boards.ours;
        ours.seek_piece(ours.engine().scoreboard().pieces().saturating_add_signed(pieces));
        self.clock.game_time = ours.engine().now();
        self.clock.pause(PauseReason::Requested);
        self.seek_opponents();
    }

    fn seek_opponents(&mut self) {
        self.boards.others.iter_mut().for_each(|it| _ = it.replay.seek(self.clock.game_time));
    }
}

impl Scene for ReplayScene {
    fn key(&mut self, stroke: Keystroke, cx: &mut Context) -> Next {
        let (position, length) = (self.clock.game_time, self.boards.length());
        let stride = SHORTEST_SEEK.max(length / 50);
        if std::mem::take(&mut self.shows_keys) {
            return Next::Stay;
        }
        match stroke.key {
            Key::Char('?') => {
                self.shows_keys = true;
                self.clock.pause(PauseReason::Requested);
            }
            Key::Char(' ' | 'p' | 'P') | Key::Enter if self.clock.is_running() => {
                self.clock.pause(PauseReason::Requested)
            }
            Key::Char(' ' | 'p' | 'P') | Key::Enter => {
                if self.boards.is_at_end() {
                    self.seek(Micros::ZERO);
                }
                self.clock.resume(cx.now);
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
            Key::Char('s' | 'S') => {
                self.featured = (self.featured + 1) % (self.boards.others.len() + 1)
            }
            Key::Char('.' | '>') => self.step(1),
            Key::Char(',' | '<') => self.step(-1),
            Key::Char('t' | 'T') if self.boards.ours.engine().outcome().is_some() => {
                cx.notices.notify("The game is over here. Go back a little, and then take over.");
            }
            Key::Char('t' | 'T') => {
                let header = new_header(self.boards.ours.header().setup.clone());
                return Next::Go(Route::TakeOver(Box::new(self.boards.ours.take_over(header))));
            }
            Key::Escape | Key::Backspace => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (ReplayWithOpponents { ours, others }, skin) = (&self.boards, cx.skin());
        let help = &replay::help(skin.is_utf8(), others.len());
        if self.shows_keys {
            return key_list::page(help, cx.screen.height - 2, cx.screen)
                .draw_full_screen(canvas, skin);
        }
        let layout = if !others.is_empty() {
            let seat = |name, replay| SeatView {
                name,
                engine: Some(Replay::engine(replay)),
                statistics: Replay::statistics(replay),
                ..SeatView::default()
            };
            let seats = [seat("you", ours)]
                .into_iter()
                .chain(others.iter().map(|it| seat(&it.name, &it.replay)));
            let mut view = MatchView { seats: seats.collect(), ..MatchView::default() };

            view.featured.push(SeatIndex(self.featured as u8));
            match_screen::draw_all(canvas, &view, ours.engine(), skin)
        } else {
            let statistics = Some(ours.statistics());
            let view = GameView { help, statistics, ..GameView::of(ours.engine()) };
            board_screen::draw_solo(canvas, view, "", skin);
            board_screen::solo_layout(cx.screen, ours.engine(), skin)
        };
        let progress = ProgressBar {
            position: self.clock.game_time,
            length: self.boards.length(),
            speed: self.clock.speed,
            is_playing: self.clock.is_running(),
        };
        progress.draw(canvas, &layout);
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        Some(Board::new(&self.boards.ours.header().setup, self.boards.ours.engine()))
    }

    fn status(&self) -> Status {
        let stopped = if self.boards.is_at_end() { Activity::Idle } else { Activity::Paused };
        let activity = if self.clock.is_running() { Activity::Showing } else { stopped };
        Status { activity, ..Status::default() }
    }

    /// A replay keeps running when its window loses the focus, since the player can still watch it.
    fn interrupt(&mut self, why: PauseReason, _: &Context) {
        if why != PauseReason::FocusLost {
            self.clock.pause(why);
        }
    }

    fn save(&mut self, _: &mut Context) {}

    fn advance(&mut self, cx: &mut Context) -> Next {
        if self.clock.is_running() {
            let position = self.clock.advance(cx.now);
            cx.notices.to_sound |= self.seek(position);
            if self.boards.is_at_end() {
                self.clock.pause(PauseReason::Requested);
            }
        }
        Next::Stay
    }

    fn next_deadline(&self, _: Micros) -> Option<Micros> {
        let next_second = self.clock.game_time.next_multiple(Micros::seconds(1));
        let picture = board_screen::next_change(self.boards.ours.engine());
        let theirs = Micros::earliest(self.boards.others.iter().map(|it| it.replay.next_change()));
        self.clock.wake_at([self.boards.ours.next_change(), theirs, picture, Some(next_second)])
    }

    fn result(&self) -> Option<GameResult> {
        Some(self.boards.ours.result())
    }
}
