//! Another player's game, live. The client's spectator has all of its state.

use crate::app::route::Next;
use crate::engine::Outcome;
use crate::net::client::Client;
use crate::net::spectator::{Spectator, WatchState};
use crate::ui::input::{Keystroke, Navigation};
use crate::ui::view::match_screen::{self, MatchSide, MatchView};
use crate::ui::view::panels::help::HelpLine;
use crate::ui::view::screens::result::headline;
use crate::ui::view::{Canvas, GameView, Page, PageLine, Skin, WellCover, board_screen};

pub struct Watching;

impl Watching {
    pub fn key(&self, stroke: Keystroke) -> Next {
        if Navigation::of(stroke) == Some(Navigation::Back) { Next::Back } else { Next::Stay }
    }

    pub fn draw(&self, canvas: &mut Canvas, client: &Client, skin: &Skin) {
        let Some(spectator) = &client.spectator else { return };
        let user = &spectator.user;
        let news = match spectator.state {
            WatchState::Connecting | WatchState::Live => format!("Joining the game of {user}."),
            WatchState::Asking => format!("{user} is being asked whether you may watch."),
            WatchState::Refused => format!("{user} has not let you watch."),
            WatchState::Ended => format!("{user} has stopped playing."),
            WatchState::Dropped => "The connection did not keep up with the game.".into(),
            WatchState::Garbled => format!("{user} sent something that is not a game."),
        };
        let has_boards = draw_boards(canvas, spectator, skin).is_some();
        let lines = vec![PageLine::Blank, PageLine::Text(news), PageLine::Blank];
        let page = Page { title: "WATCH".into(), lines, keys: "Esc: back".into(), width: 36 };
        if !has_boards {
            page.draw_alone(canvas, skin);
        } else if spectator.is_over() {
            page.draw(canvas, skin);
        }
    }
}

fn draw_boards(canvas: &mut Canvas, spectator: &Spectator, skin: &Skin) -> Option<()> {
    let ([player, opponent], Spectator { user, info, .. }) = (spectator.boards(), spectator);
    let (player, result) = player.map(|replay| (replay, replay.result()))?;
    // A pause hides the board from its player, who could otherwise study it from a second login.
    let cover = if info.is_paused { WellCover::Hidden } else { WellCover::None };
    let paused = info.is_paused.then_some("PAUSED");
    if let Some(opponent) = opponent {
        let side = |engine, name, index: usize| MatchSide {
            engine,
            name,
            rounds_won: Some(info.rounds_won[index]),
        };
        let view = MatchView {
            ours: side(player.engine(), user, 0),
            theirs: side(
                opponent.engine(),
                player.header().opponent.as_deref().unwrap_or_default(),
                1,
            ),
            message: paused.or(player
                .engine()
                .outcome()
                .map(|it| if it == Outcome::Won { "WINNER" } else { "OUT" })),
            cover,
            is_theirs_colourless: false,
            hint: "Esc leaves",
        };
        match_screen::draw(canvas, view, skin);
    } else {
        let help = &[HelpLine::new("Esc", "leave", "leave"), HelpLine::new("q", "quit", "quit")];
        let message = paused.or((result.outcome.is_some()).then(|| headline(&result)));
        let view = GameView {
            cover,
            message,
            help,
            statistics: Some(player.statistics()),
            ..GameView::of(player.engine())
        };
        board_screen::draw_solo(
            canvas,
            view,
            format_args!("watching {user}: {}", result.table),
            skin,
        );
    }
    Some(())
}
