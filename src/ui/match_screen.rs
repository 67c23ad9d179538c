//! Both boards of a match.

use super::board_screen::{BoardScreen, GameView, draw_status};
use super::canvas::Canvas;
use super::layout::{Layout, Needs};
use super::panels::well::Cover;
use super::screens::menu::Countdown;
use super::skin::Skin;
use crate::engine::{Events, GameEngine, Micros, Setup, Size};
use crate::play::session::Game;
use crate::play::versus::{COUNTDOWN, Match, ROUNDS_TO_WIN, Stage, Tally, Verdict};

/// On a slow link, the opponent's board is drawn only this often, and without colour.
const SLOW_LINK_FRAME: Micros = Micros::seconds(2);

#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    pub game: &'a Match,
    pub opponent: &'a str,
    pub now: Micros,
    pub is_hidden: bool,
    pub is_link_slow: bool,
}

struct Side {
    layout: Layout,
    board: BoardScreen,
    /// A name and its rounds won, for the floor of the well.
    caption: String,
}

pub struct MatchScreen {
    needs: Needs,
    ours: Side,
    theirs: Option<Side>,
    their_next_frame_at: Micros,
}

impl MatchScreen {
    pub fn new(setup: &Setup, screen: Size) -> Self {
        Self::laid_out(Needs::of(setup), screen)
    }

    fn laid_out(needs: Needs, screen: Size) -> Self {
        let side = |layout| Side { layout, board: BoardScreen::default(), caption: String::new() };
        let (ours, theirs) = Layout::versus(screen, needs);
        Self {
            needs,
            ours: side(ours),
            theirs: theirs.map(side),
            their_next_frame_at: Micros::ZERO,
        }
    }

    pub fn note(&mut self, ours: Events, theirs: Events) {
        self.ours.board.note(ours);
        self.theirs.iter_mut().for_each(|side| side.board.note(theirs));
    }

    /// When the countdown next shows another digit.
    pub fn next_change(&self, game: &Match, now: Micros) -> Option<Micros> {
        countdown(game, now).map(|countdown| countdown.next_change(now))
    }

    pub fn draw(&mut self, canvas: &mut Canvas, view: MatchView, skin: &Skin) {
        let MatchView { game, opponent, now, .. } = view;
        if canvas.is_cleared() {
            *self = Self::laid_out(self.needs, canvas.size());
            let Tally { ours, theirs } = game.tally();
            let warning = if game.is_under_way() { "; q forfeits" } else { "" };
            let status =
                format!("you {ours} - {theirs} {opponent}, first to {ROUNDS_TO_WIN}{warning}");
            self.ours.caption = match &mut self.theirs {
                Some(side) => {
                    side.caption = format!("{opponent:.14}: {theirs}");
                    format!("you: {ours}")
                }
                None => format!("you {ours} - {theirs} {opponent:.8}"),
            };
            draw_status(canvas, &self.ours.layout, &status);
        }
        let plate = match game.stage() {
            Stage::RoundOver { verdict: Verdict::Won, .. } => Some("ROUND WON"),
            Stage::RoundOver { verdict: Verdict::Lost, .. } => Some("ROUND LOST"),
            Stage::RoundOver { verdict: Verdict::Drawn, .. } => Some("A DRAW"),
            _ => countdown(game, now).map(|countdown| countdown.digit(now)),
        };
        let cover = if view.is_hidden { Cover::Hidden } else { Cover::None };
        let mut draw = |side: &mut Side, engine: &GameEngine, plate, skin: &Skin| {
            let caption = Some(side.caption.as_str());
            side.board.draw(
                canvas,
                &side.layout,
                GameView { cover, plate, caption, ..GameView::of(engine) },
                skin,
            );
        };
        draw(&mut self.ours, game.engine(), plate, skin);
        if let Some(theirs) = self.theirs.as_mut().filter(|_| now >= self.their_next_frame_at) {
            let frugal = view.is_link_slow.then(|| skin.colourless());
            draw(theirs, game.theirs(), None, frugal.as_ref().unwrap_or(skin));
            self.their_next_frame_at = if view.is_link_slow { now + SLOW_LINK_FRAME } else { now };
        }
    }
}

fn countdown(game: &Match, now: Micros) -> Option<Countdown> {
    match game.stage() {
        Stage::Round { starts_at } if now < starts_at => {
            Some(Countdown::new(starts_at - COUNTDOWN, starts_at))
        }
        _ => None,
    }
}
