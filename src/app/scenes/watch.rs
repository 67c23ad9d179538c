//! Another player's game, shown live. The boards are kept by the network client's `Spectator`.

use crate::app::context::Context;
use crate::app::route::Next;
use crate::app::scene::{Board, Scene, Status};
use crate::engine::Outcome;
use crate::net::protocol::PeerId;
use crate::net::spectator::{Spectator, WatchState};
use crate::play::clock::PauseReason;
use crate::ui::input::{Keystroke, Navigation};
use crate::ui::view::match_screen::{self, MatchSide, MatchView};
use crate::ui::view::panels::help::HelpLine;
use crate::ui::view::screens::result::headline;
use crate::ui::view::{Canvas, GameView, Page, PageLine, Skin, WellOverlay, board_screen};

pub(crate) struct WatchScene;

impl WatchScene {
    pub(crate) fn new(player: PeerId, cx: &mut Context) -> Self {
        cx.network.client.watch(player);
        Self
    }
}

impl Scene for WatchScene {
    fn key(&mut self, stroke: Keystroke, _: &mut Context) -> Next {
        if Navigation::of(stroke) == Some(Navigation::Back) { Next::Back } else { Next::Stay }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let Some(spectator) = &cx.network.client.spectator else { return };
        let (user, skin) = (&spectator.user, cx.skin());
        let news = match spectator.state {
            WatchState::Connecting | WatchState::Live => format!("Joining the game of {user}."),
            WatchState::Asking => format!("{user} is being asked whether you may watch."),
            WatchState::Refused => format!("{user} has not let you watch."),
            WatchState::Ended => format!("{user} has stopped playing."),
            WatchState::Dropped => "The connection did not keep up with the game.".into(),
            WatchState::Malformed => format!("{user} sent something that is not a game."),
        };
        let has_boards = draw_boards(canvas, spectator, skin).is_some();
        let lines = vec![PageLine::Blank, PageLine::Text(news), PageLine::Blank];
        let page = Page { title: "WATCH".into(), lines, keys: "Esc: back".into(), width: 36 };
        if !has_boards {
            page.draw_full_screen(canvas, skin);
        } else if spectator.is_over() {
            page.draw(canvas, skin);
        }
    }

    fn board<'a>(&'a self, cx: &'a Context) -> Option<Board<'a>> {
        let replay = cx.network.client.spectator.as_ref()?.boards()[0]?;
        Some(Board::new(&replay.header().setup, replay.engine()))
    }

    fn status(&self) -> Status {
        Status::default()
    }

    fn interrupt(&mut self, _: PauseReason, _: &Context) {}

    fn save(&mut self, _: &mut Context) {}

    fn close(&mut self, cx: &mut Context) {
        cx.network.client.stop_watching();
    }
}

/// Returns None, and draws nothing, if no board has arrived yet.
fn draw_boards(canvas: &mut Canvas, spectator: &Spectator, skin: &Skin) -> Option<()> {
    let ([player, opponent], Spectator { user, info, .. }) = (spectator.boards(), spectator);
    let (player, result) = player.map(|replay| (replay, replay.result()))?;
    // A paused board is hidden from watchers too, or its player could study it from a second login.
    let cover = if info.is_paused { WellOverlay::Hidden } else { WellOverlay::None };
    let (paused, [our_rounds, their_rounds]) =
        (info.is_paused.then_some("PAUSED"), info.rounds_won);
    if let Some(opponent) = opponent {
        let name = player.header().opponent.as_deref().unwrap_or_default();
        let ending =
            player.engine().outcome().map(|it| if it == Outcome::Won { "WINNER" } else { "OUT" });
        let view = MatchView {
            ours: MatchSide { engine: player.engine(), name: user, rounds_won: Some(our_rounds) },
            theirs: MatchSide { engine: opponent.engine(), name, rounds_won: Some(their_rounds) },
            message: paused.or(ending),
            cover,
            is_theirs_colorless: false,
            hint: "Esc leaves",
        };
        match_screen::draw(canvas, view, skin);
    } else {
        let help = &[HelpLine::new("Esc", "leave", "leave"), HelpLine::new("q", "quit", "quit")];
        let message = paused.or(result.outcome.map(|_| headline(&result)));
        let statistics = Some(player.statistics());
        let view = GameView { cover, message, help, statistics, ..GameView::of(player.engine()) };
        let title = format!("watching {user}: {}", result.table);
        board_screen::draw_solo(canvas, view, title, skin);
    }
    Some(())
}
