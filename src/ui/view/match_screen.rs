//! Both boards of a match.

use super::board_screen::{self, GameView, draw_status};
use super::canvas::Canvas;
use super::layout::{Layout, Needs};
use super::panels::well::Cover;
use super::skin::Skin;
use crate::engine::{GameEngine, Micros};
use crate::play::session::Game;
use crate::play::versus::{Match, MatchState, ROUNDS_TO_WIN, Tally, Verdict};

#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    pub game: &'a Match,
    pub opponent: &'a str,
    pub now: Micros,
    pub cover: Cover,
    /// On a slow link this stands in for the opponent's board, and is drawn without colour.
    pub their_snapshot: Option<&'a GameEngine>,
}

pub fn draw(canvas: &mut Canvas, view: MatchView, skin: &Skin) {
    let MatchView { game, opponent, now, cover, their_snapshot } = view;
    let (our_layout, their_layout) = Layout::versus(canvas.size(), Needs::of_game(game.engine()));
    let Tally { ours, theirs } = game.tally();
    let warning = if game.is_under_way() { "; q quits" } else { "" };
    draw_status(
        canvas,
        &our_layout,
        format_args!("you {ours} - {theirs} {opponent}, first to {ROUNDS_TO_WIN}{warning}"),
    );
    let plate = match game.state() {
        MatchState::RoundOver { verdict: Verdict::Won, .. } => Some("ROUND WON"),
        MatchState::RoundOver { verdict: Verdict::Lost, .. } => Some("ROUND LOST"),
        MatchState::RoundOver { verdict: Verdict::Drawn, .. } => Some("A DRAW"),
        _ => game.countdown().map(|countdown| countdown.digit(now)),
    };
    let mut draw = |layout, engine, plate, caption: String, skin| {
        let view = GameView { cover, plate, caption: Some(&caption), ..GameView::of(engine) };
        board_screen::draw(canvas, layout, view, skin);
    };
    let Some(their_layout) = &their_layout else {
        return draw(
            &our_layout,
            game.engine(),
            plate,
            format!("you {ours} - {theirs} {opponent:.8}"),
            skin,
        );
    };
    draw(&our_layout, game.engine(), plate, format!("you: {ours}"), skin);
    let colourless = their_snapshot.map(|_| skin.colourless());
    let (engine, skin) =
        (their_snapshot.unwrap_or(game.theirs()), colourless.as_ref().unwrap_or(skin));
    draw(their_layout, engine, None, format!("{opponent:.14}: {theirs}"), skin);
}
