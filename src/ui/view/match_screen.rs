//! Both boards of a match: one that is being played, watched or replayed.

use super::board_screen::{self, GameView, draw_status};
use super::canvas::Canvas;
use super::celebration::Celebration;
use super::layout::{Layout, LayoutNeeds, ResultLayout};
use super::page::Page;
use super::panels::well::WellCover;
use super::skin::Skin;
use crate::engine::{GameEngine, Micros};
use crate::play::result::FormattedTime;
use crate::play::versus::{Match, MatchState, ROUNDS_TO_WIN, Verdict};

/// Below this the floors alone give the rounds won.
const WIDTH_FOR_THE_TALLY: i32 = 60;

#[derive(Clone, Copy)]
pub struct MatchSide<'a> {
    pub engine: &'a GameEngine,
    pub name: &'a str,
    /// None in the replay of one round.
    pub rounds_won: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    pub ours: MatchSide<'a>,
    pub theirs: MatchSide<'a>,
    pub message: Option<&'a str>,
    pub cover: WellCover,
    /// It saves bytes on a slow link.
    pub is_theirs_colourless: bool,
    /// For the end of the status line.
    pub hint: &'a str,
}

impl MatchSide<'_> {
    /// The name gives way to the rounds won if the floor is short.
    fn caption(&self, layout: &Layout) -> String {
        let won = self.rounds_won.map(|won| format!(": {won}")).unwrap_or_default();
        let room = (layout.well.width as usize).saturating_sub(won.len()).min(14);
        let name =
            self.name.rsplit(':').next().filter(|_| self.name.len() > room).unwrap_or(self.name);
        format!("{name:.room$}{won}")
    }
}

/// Both wells as the match left them, with its result between. `celebration` plays on ours.
pub fn draw_result(
    canvas: &mut Canvas,
    view: MatchView,
    page: impl Fn(i32) -> Page,
    celebration: Option<Celebration>,
    skin: &Skin,
) {
    let Some(ResultLayout { sides, middle }) =
        Layout::match_result(canvas.size(), LayoutNeeds::of_game(view.ours.engine))
    else {
        return page(Page::width_on(canvas.size(), i32::MAX)).draw_alone(canvas, skin);
    };
    for ((layout, side), celebration) in
        sides.iter().zip([view.ours, view.theirs]).zip([celebration, None])
    {
        let caption = side.caption(layout);
        board_screen::draw(
            canvas,
            layout,
            GameView { caption: Some(&caption), celebration, ..GameView::of(side.engine) },
            skin,
        );
    }
    let area = middle.inset(i32::from(middle.width > 20), 0);
    page(area.width).draw_bare(canvas, area, skin);
}

pub fn message(game: &Match, now: Micros) -> Option<&'static str> {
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
    let MatchView { ours, theirs, message, cover, is_theirs_colourless, hint } = view;
    let (our_layout, their_layout) =
        Layout::versus(canvas.size(), LayoutNeeds::of_game(ours.engine).drawn_with(skin));
    let (level, time) = (ours.engine.scoreboard().level, FormattedTime(ours.engine.now()));
    let tally = |longest_name: usize| match ours.rounds_won.zip(theirs.rounds_won) {
        Some((won, lost)) => {
            format!("{:.longest_name$} {won} - {lost} {:.longest_name$}", ours.name, theirs.name)
        }
        None => format!("against {:.longest_name$}", theirs.name),
    };
    let about_match = their_layout
        .as_ref()
        .filter(|_| canvas.size().width >= WIDTH_FOR_THE_TALLY)
        .map(|_| format!("{}, first to {ROUNDS_TO_WIN}; ", tally(14)))
        .unwrap_or_default();
    let gap = if hint.is_empty() { "" } else { "; " };
    draw_status(
        canvas,
        &our_layout,
        format_args!("{about_match}level {level}, {time:#}{gap}{hint}"),
    );

    let mut draw = |layout, side: MatchSide, message, caption: String, skin| {
        let view =
            GameView { cover, message, caption: Some(&caption), ..GameView::of(side.engine) };
        board_screen::draw(canvas, layout, view, skin);
    };
    match &their_layout {
        None => draw(&our_layout, ours, message, tally(8), skin),
        Some(their_layout) => {
            let clock = if our_layout.status.is_none() {
                format!(", L{level} {time:#}")
            } else {
                String::new()
            };
            draw(&our_layout, ours, message, ours.caption(&our_layout) + &clock, skin);
            let colourless = is_theirs_colourless.then(|| skin.colourless());
            draw(
                their_layout,
                theirs,
                None,
                theirs.caption(their_layout),
                colourless.as_ref().unwrap_or(skin),
            );
        }
    }
    our_layout
}
