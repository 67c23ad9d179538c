//! Another player's game, live. The client's spectator has all of its state.

use crate::app::route::Next;
use crate::engine::Outcome;
use crate::net::client::Client;
use crate::net::spectator::{Spectator, Viewing};
use crate::ui::input::{Navigation, Stroke};
use crate::ui::view::match_screen::{self, Contender, MatchView};
use crate::ui::view::panels::help::HelpLine;
use crate::ui::view::screens::result::headline;
use crate::ui::view::{Canvas, Cover, GameView, Line, Page, Skin, board_screen};

pub struct Watching;

impl Watching {
    pub fn key(&self, stroke: Stroke) -> Next {
        if Navigation::of(stroke) == Some(Navigation::Back) { Next::Back } else { Next::Stay }
    }

    pub fn draw(&self, canvas: &mut Canvas, client: &Client, skin: &Skin) {
        let Some(spectator) = &client.spectator else { return };
        let user = &spectator.user;
        let news = match spectator.state {
            Viewing::Calling | Viewing::Live => format!("Joining the game of {user}."),
            Viewing::Asking => format!("{user} is being asked whether you may watch."),
            Viewing::Refused => format!("{user} has not let you watch."),
            Viewing::Ended => format!("{user} has stopped playing."),
            Viewing::Dropped => "The connection did not keep up with the game.".into(),
            Viewing::Garbled => format!("{user} sent something that is not a game."),
        };
        let has_boards = draw_boards(canvas, spectator, skin).is_some();
        let lines = vec![Line::Blank, Line::Text(news), Line::Blank];
        let page = Page { title: "WATCH".into(), lines, keys: "Esc: back".into(), width: 36 };
        if !has_boards {
            page.draw_alone(canvas, skin);
        } else if spectator.is_over() {
            page.draw(canvas, skin);
        }
    }
}

fn draw_boards(canvas: &mut Canvas, spectator: &Spectator, skin: &Skin) -> Option<()> {
    let ([player, opponent], Spectator { user, caption, .. }) = (spectator.boards(), spectator);
    let (player, result) = player.map(|replay| (replay, replay.result()))?;
    // A pause hides the board from its player, who could otherwise study it from a second login.
    let cover = if caption.is_paused { Cover::Hidden } else { Cover::None };
    let paused = caption.is_paused.then_some("PAUSED");
    if let Some(opponent) = opponent {
        let side = |engine, name, index: usize| Contender {
            engine,
            name,
            rounds_won: Some(caption.rounds_won[index]),
        };
        let view = MatchView {
            ours: side(player.engine(), user, 0),
            theirs: side(
                opponent.engine(),
                player.header().opponent.as_deref().unwrap_or_default(),
                1,
            ),
            plate: paused.or(player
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
        let plate = paused.or((result.outcome.is_some()).then(|| headline(&result)));
        let view = GameView {
            cover,
            plate,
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
