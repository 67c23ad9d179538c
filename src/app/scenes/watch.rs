//! Another player's game, or the matches of a room, shown live.

use crate::app::context::Context;
use crate::app::room::snapshots::Snapshots;
use crate::app::room::venue::LONE_PLAYER;
use crate::app::route::{Next, WatchTarget};
use crate::app::scene::{Board, Scene, Status};
use crate::engine::{Game, Micros};
use crate::net::client::{CallEnd, LinkUse};
use crate::net::peer_message::{EndReason, FromCaller};
use crate::net::protocol::PeerId;
use crate::net::view::View;
use crate::play::clock::PauseReason;
use crate::play::session::Session;
use crate::play::versus::{MatchPhase, MatchState, SeatIndex};
use crate::ui::input::{Keystroke, Navigation};
use crate::ui::view::match_view::MatchView;
use crate::ui::view::panels::help::HelpLine;
use crate::ui::view::screens::match_pause;
use crate::ui::view::screens::match_result::MatchResultScreen;
use crate::ui::view::screens::result::headline;
use crate::ui::view::{
    Canvas, GameView, Page, PageLine, Skin, WellOverlay, board_screen, match_screen,
};

pub(crate) struct WatchScene {
    /// The user who is being watched. In a room, their board is the large one.
    user: String,
    call: PeerId,
    view: View,
    snapshots: Snapshots,
    /// How many seats the watcher has stepped to the right, from that of `user`.
    seat_steps: i32,
}

impl WatchScene {
    pub(crate) fn new(WatchTarget { address, user }: WatchTarget, cx: &mut Context) -> Self {
        let client = &mut cx.network.client;
        client.link_use = LinkUse::Browsing;
        let call = client.calls.call(address, FromCaller::Watch);
        Self { user, call, view: View::default(), snapshots: Snapshots::default(), seat_steps: 0 }
    }

    fn match_view<'a>(&'a self, state: &'a MatchState, now: Micros) -> MatchView<'a> {
        let mut view = MatchView::of(state, |seat| self.view.board(seat));
        if self.view.room.is_none() && view.seats[0].name == LONE_PLAYER {
            view.seats[0].name = &self.user;
        }
        let first = view.seats.iter().position(|seat| seat.name == self.user).unwrap_or(0) as i32;
        view.featured
            .push(SeatIndex((first + self.seat_steps).rem_euclid(view.seats.len() as i32) as u8));
        let countdown = self.view.countdown(now).map(|it| it.digit(now));
        match_pause::feature_for_watcher(
            &mut view,
            state,
            self.view.is_paused.then_some("PAUSED").or(countdown),
        );
        view.cover = self.cover();
        view.hint = "arrows: seat; Esc leaves";
        view
    }

    /// A paused board is hidden from watchers too, or its player could study it from a second login.
    fn cover(&self) -> WellOverlay {
        let is_paused = self.view.is_paused
            || self.view.state.as_ref().is_some_and(|it| it.phase == MatchPhase::Paused);
        if is_paused { WellOverlay::Hidden } else { WellOverlay::None }
    }

    fn draw_match(&self, canvas: &mut Canvas, state: &MatchState, cx: &Context) {
        let (mut view, skin) = (self.match_view(state, cx.now), cx.skin());
        if state.is_over() {
            let mut result = state.result().cloned();
            let placings = result.iter_mut().flat_map(|it| &mut it.placings);
            placings.zip(&view.seats).for_each(|(placing, seat)| placing.name = seat.name.into());
            let footer = vec![PageLine::Note("The next match will be shown. Esc leaves.".into())];
            let (settings, min_scale) = (Some(state.settings), skin.min_scale());
            let screen = MatchResultScreen {
                result: result.as_ref(),
                settings,
                own: None,
                min_scale,
                footer,
            };
            (view.featured[0], view.hint) = (SeatIndex(0), "");
            return match_screen::draw_result(
                canvas,
                &view,
                |width| screen.page(width),
                None,
                skin,
            );
        }
        self.snapshots.apply(&mut view);
        match_screen::draw(canvas, &view, skin);
        match_pause::waiting_page(state, &view).inspect(|page| page.draw(canvas, skin));
    }

    fn draw_solo(&self, canvas: &mut Canvas, game: &Session, skin: &Skin) {
        let help = &[HelpLine::new("Esc", "leave", "leave"), HelpLine::new("q", "quit", "quit")];
        let result = game.result();
        let message =
            self.view.is_paused.then_some("PAUSED").or(result.outcome.map(|_| headline(&result)));
        let (cover, statistics) = (self.cover(), Some(game.statistics()));
        let view = GameView { cover, message, help, statistics, ..GameView::of(game.engine()) };
        board_screen::draw_solo(
            canvas,
            view,
            format!("you are watching {}: {}", self.user, result.table),
            skin,
        );
    }

    fn news(&self) -> String {
        let user = &self.user;
        match self.view.end {
            None if self.view.is_asking => format!("{user} is being asked whether you may watch."),
            None => format!("Joining the game of {user}."),
            Some(EndReason::Full) => "This match has all the watchers that it can take.".into(),
            Some(EndReason::Refused | EndReason::Removed) => {
                format!("{user} has not let you watch.")
            }
            Some(EndReason::Closed | EndReason::Replaced) if self.view.room.is_some() => {
                "The room has closed.".into()
            }
            Some(EndReason::Closed | EndReason::Replaced) => format!("{user} has stopped playing."),
            Some(EndReason::TooSlow) => "The connection did not keep up with the game.".into(),
            Some(EndReason::Malformed) => format!("{user} sent something that is not a game."),
        }
    }
}

impl Scene for WatchScene {
    fn key(&mut self, stroke: Keystroke, _: &mut Context) -> Next {
        match Navigation::of(stroke) {
            Some(Navigation::Back) => return Next::Back,
            Some(Navigation::Sideways(by)) => self.seat_steps += by,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let lines = || vec![PageLine::Blank, PageLine::Text(self.news()), PageLine::Blank];
        let page =
            || Page { title: "WATCH".into(), lines: lines(), keys: "Esc: back".into(), width: 36 };
        match (&self.view.state, self.view.board(SeatIndex(0))) {
            (_, None) => return page().draw_full_screen(canvas, cx.skin()),
            (Some(state), _) => self.draw_match(canvas, state, cx),
            (None, Some(game)) => self.draw_solo(canvas, game, cx.skin()),
        }
        // The result of a room's last match stays readable after the room has closed.
        if self.view.end.is_some() && !self.view.state.as_ref().is_some_and(MatchState::is_over) {
            page().draw(canvas, cx.skin());
        }
    }

    fn board<'a>(&'a self, _: &'a Context) -> Option<Board<'a>> {
        self.view.board(SeatIndex(0)).map(Board::of)
    }

    fn status(&self) -> Status {
        Status::default()
    }

    fn interrupt(&mut self, _: PauseReason, _: &Context) {}

    fn save(&mut self, _: &mut Context) {}

    fn advance(&mut self, cx: &mut Context) -> Next {
        let calls = &mut cx.network.client.calls;
        for message in calls.collect(self.call) {
            self.view
                .receive(message, cx.now)
                .inspect(|&ping| calls.send(self.call, &[FromCaller::Pong(ping)]));
        }
        let lost = |end: &CallEnd| {
            if *end == CallEnd::LinkLost { EndReason::TooSlow } else { EndReason::Closed }
        };
        self.view.end = self.view.end.or(calls.end_of(self.call).map(lost));
        let snapshots = std::mem::take(&mut self.snapshots);
        let live_view = |state| self.match_view(state, cx.now);
        self.snapshots =
            snapshots.advanced(self.view.state.as_ref(), live_view, &cx.terminal, cx.now);
        Next::Stay
    }

    fn next_deadline(&self, now: Micros) -> Option<Micros> {
        Micros::earliest([
            self.view.countdown(now).map(|it| it.next_change(now)),
            self.snapshots.next_deadline(),
        ])
    }

    fn after_frame(&mut self, cx: &mut Context) {
        self.snapshots.after_frame(&cx.terminal, cx.now);
    }

    fn close(&mut self, cx: &mut Context) {
        cx.network.client.calls.hang_up(self.call);
        cx.network.client.link_use = LinkUse::None;
    }
}
