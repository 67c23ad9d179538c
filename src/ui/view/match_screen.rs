//! Draws both boards of a match that is being played, watched or replayed.

use super::board_screen::{self, GameView, draw_status};
use super::canvas::Canvas;
use super::celebration::Celebration;
use super::layout::{Layout, LayoutInputs, ResultLayout};
use super::page::Page;
use super::panels::well::WellOverlay;
use super::skin::Skin;
use crate::engine::{GameEngine, Micros};
use crate::play::result::FormattedTime;
use crate::play::versus::{Match, MatchState, ROUNDS_TO_WIN, Verdict};

/// On a narrower screen, the status line omits the rounds won. The wells' captions still show them.
const WIDTH_FOR_THE_TALLY: i32 = 60;

#[derive(Clone, Copy)]
pub struct MatchSide<'a> {
    pub engine: &'a GameEngine,
    pub name: &'a str,
    /// The number of rounds that this player has won, or `None` in the replay of a single round.
    pub rounds_won: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    pub ours: MatchSide<'a>,
    pub theirs: MatchSide<'a>,
    pub message: Option<&'a str>,
    pub cover: WellOverlay,
    /// True to draw the opponent's board without colour, which saves bytes on a slow connection.
    pub is_theirs_colorless: bool,
    /// Text to append to the status line.
    pub hint: &'a str,
}

impl MatchSide<'_> {
    /// Returns the name and the rounds won, for the well's floor. The name is shortened to fit.
    fn caption(&self, layout: &Layout) -> String {
        let won = self.rounds_won.map(|won| format!(": {won}")).unwrap_or_default();
        let room = (layout.well.width as usize).saturating_sub(won.len()).min(14);
        let name =
            self.name.rsplit(':').next().filter(|_| self.name.len() > room).unwrap_or(self.name);
        format!("{name:.room$}{won}")
    }
}

/// Draws both wells at the end of a match, with the result between them. `page` builds the result
/// for a given width, and `celebration` is drawn on our well.
pub fn draw_result(
    canvas: &mut Canvas,
    view: MatchView,
    page: impl Fn(i32) -> Page,
    celebration: Option<Celebration>,
    skin: &Skin,
) {
    let Some(ResultLayout { sides, middle }) =
        Layout::match_result(canvas.size(), LayoutInputs::of_game(view.ours.engine))
    else {
        return page(Page::width_on(canvas.size(), i32::MAX)).draw_full_screen(canvas, skin);
    };
    let players = [(view.ours, celebration), (view.theirs, None)];
    for (layout, (side, celebration)) in sides.iter().zip(players) {
        let caption = side.caption(layout);
        let view = GameView { caption: Some(&caption), celebration, ..GameView::of(side.engine) };
        board_screen::draw(canvas, layout, view, skin);
    }
    let area = middle.inset(i32::from(middle.width > 20), 0);
    page(area.width).draw_bare(canvas, area, skin);
}

pub(crate) fn message(game: &Match, now: Micros) -> Option<&'static str> {
    match game.state() {
        MatchState::RoundOver { verdict: Verdict::Won, .. } => Some("ROUND WON"),
        MatchState::RoundOver { verdict: Verdict::Lost, .. } => Some("ROUND LOST"),
        MatchState::RoundOver { verdict: Verdict::Drawn, .. } => Some("A DRAW"),
        _ => game.countdown().map(|countdown| countdown.digit(now)),
    }
}

/// Returns the game time at which the round's clock next changes, if the round is still running.
pub(crate) fn next_second(engine: &GameEngine) -> Option<Micros> {
    engine.outcome().is_none().then(|| engine.now().next_multiple(Micros::seconds(1)))
}

/// Draws a match in progress, and returns the layout of our side.
pub fn draw(canvas: &mut Canvas, view: MatchView, skin: &Skin) -> Layout {
    let MatchView { ours, theirs, message, cover, is_theirs_colorless, hint } = view;
    let (our_layout, their_layout) =
        Layout::versus(canvas.size(), LayoutInputs::of_game(ours.engine).with_skin(skin));
    let (level, time) = (ours.engine.scoreboard().level, FormattedTime(ours.engine.now()));
    let tally = |longest_name: usize| match ours.rounds_won.zip(theirs.rounds_won) {
        Some((won, lost)) => {
            format!("{:.longest_name$} {won} - {lost} {:.longest_name$}", ours.name, theirs.name)
        }
        None => format!("against {:.longest_name$}", theirs.name),
    };
    let mut score = String::new();
    if their_layout.is_some() && canvas.size().width >= WIDTH_FOR_THE_TALLY {
        score = format!("{}, first to {ROUNDS_TO_WIN}; ", tally(14));
    }
    let gap = if hint.is_empty() { "" } else { "; " };
    draw_status(canvas, &our_layout, format_args!("{score}level {level}, {time:#}{gap}{hint}"));

    let mut draw = |layout, side: MatchSide, message, caption: &str, skin| {
        let view = GameView { cover, message, caption: Some(caption), ..GameView::of(side.engine) };
        board_screen::draw(canvas, layout, view, skin);
    };
    let Some(their_layout) = &their_layout else {
        draw(&our_layout, ours, message, &tally(8), skin);
        return our_layout;
    };
    let mut caption = ours.caption(&our_layout);
    if our_layout.status.is_none() {
        caption += &format!(", L{level} {time:#}");
    }
    draw(&our_layout, ours, message, &caption, skin);
    let colourless = is_theirs_colorless.then(|| skin.colorless());
    let their_skin = colourless.as_ref().unwrap_or(skin);
    draw(their_layout, theirs, None, &theirs.caption(their_layout), their_skin);
    our_layout
}
