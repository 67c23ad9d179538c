//! Both boards of a match: one that is being played, watched or replayed.

use super::board_screen::{self, GameView, draw_status};
use super::canvas::Canvas;
use super::layout::{Layout, Needs};
use super::panels::well::Cover;
use super::skin::Skin;
use crate::engine::{GameEngine, Micros};
use crate::play::result::Stopwatch;
use crate::play::versus::{Match, MatchState, ROUNDS_TO_WIN, Verdict};

#[derive(Clone, Copy)]
pub struct Contender<'a> {
    pub engine: &'a GameEngine,
    pub name: &'a str,
    /// None in the replay of one round.
    pub rounds_won: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    pub ours: Contender<'a>,
    pub theirs: Contender<'a>,
    pub plate: Option<&'a str>,
    pub cover: Cover,
    /// It saves bytes on a slow link.
    pub is_theirs_colourless: bool,
    /// For the end of the status line.
    pub hint: &'a str,
}

pub fn plate(game: &Match, now: Micros) -> Option<&'static str> {
    match game.state() {
        MatchState::RoundOver { verdict: Verdict::Won, .. } => Some("ROUND WON"),
        MatchState::RoundOver { verdict: Verdict::Lost, .. } => Some("ROUND LOST"),
        MatchState::RoundOver { verdict: Verdict::Drawn, .. } => Some("A DRAW"),
        _ => game.countdown().map(|countdown| countdown.digit(now)),
    }
}

/// When the round's clock next shows something else.
pub fn next_second(engine: &GameEngine) -> Option<Micros> {
    engine.outcome().is_none().then(|| engine.now().next_multiple(Micros::seconds(1)))
}

/// Returns where the parts of our side went.
pub fn draw(canvas: &mut Canvas, view: MatchView, skin: &Skin) -> Layout {
    let MatchView { ours, theirs, plate, cover, is_theirs_colourless, hint } = view;
    let (our_layout, their_layout) = Layout::versus(canvas.size(), Needs::of_game(ours.engine));
    let (level, time) = (ours.engine.scoreboard().level, Stopwatch(ours.engine.now()));
    let tally = |longest_name: usize| match ours.rounds_won.zip(theirs.rounds_won) {
        Some((won, lost)) => {
            format!("{:.longest_name$} {won} - {lost} {:.longest_name$}", ours.name, theirs.name)
        }
        None => format!("against {:.longest_name$}", theirs.name),
    };
    let about_match = their_layout
        .as_ref()
        .map(|_| format!("{}, first to {ROUNDS_TO_WIN}; ", tally(14)))
        .unwrap_or_default();
    let gap = if hint.is_empty() { "" } else { "; " };
    draw_status(
        canvas,
        &our_layout,
        format_args!("{about_match}level {level}, {time:#}{gap}{hint}"),
    );

    let mut draw = |layout, side: Contender, plate, caption: String, skin| {
        let view = GameView { cover, plate, caption: Some(&caption), ..GameView::of(side.engine) };
        board_screen::draw(canvas, layout, view, skin);
    };
    let caption = |side: Contender| {
        format!(
            "{:.14}{}",
            side.name,
            side.rounds_won.map(|won| format!(": {won}")).unwrap_or_default()
        )
    };
    match &their_layout {
        None => draw(&our_layout, ours, plate, tally(8), skin),
        Some(their_layout) => {
            let clock = if our_layout.status.is_none() {
                format!(", L{level} {time:#}")
            } else {
                String::new()
            };
            draw(&our_layout, ours, plate, caption(ours) + &clock, skin);
            let colourless = is_theirs_colourless.then(|| skin.colourless());
            draw(their_layout, theirs, None, caption(theirs), colourless.as_ref().unwrap_or(skin));
        }
    }
    our_layout
}
