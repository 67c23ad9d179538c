//! Draws all the boards of a match.

use super::board_screen::{self, GameView, draw_status};
use super::canvas::{Canvas, Rect};
use super::celebration::Celebration;
use super::layout::{Layout, LayoutInputs, Panel, ResultLayout, seats::MatchLayout};
use super::match_view::{MatchView, SeatView};
use super::page::Page;
use super::panels::well::clear_step;
use super::panels::{match_figures, opponents};
use super::skin::Skin;
use super::tui_window::Window;
use crate::engine::{GameEngine, Micros, Named};
use crate::play::versus::SeatIndex;
use std::hash::{Hash, Hasher};

/// Two players at one keyboard need this many columns to tell whose board is whose.
const MIN_CAPTION_WIDTH: i32 = 6;

/// Returns the game time at which the round's clock next changes, if the round is still running.
pub(crate) fn next_second(engine: &GameEngine) -> Option<Micros> {
    engine.outcome().is_none().then(|| engine.now().next_multiple(Micros::seconds(1)))
}

/// Draws a match, if a featured board has arrived. Where only the player's own piece has moved, the
/// rest of the last frame is kept.
pub fn draw(canvas: &mut Canvas, view: &MatchView, skin: &Skin) {
    match (&view.featured[..], view.featured.first().and_then(|&seat| game_view(view, seat))) {
        ([_], Some(game)) => {
            let draw_all = |canvas: &mut Canvas| draw_all(canvas, view, game.engine, skin);
            board_screen::draw_or_reuse(canvas, game, AllButOwnPiece(view), skin, draw_all)
        }
        (_, Some(game)) => _ = draw_all(canvas, view, game.engine, skin),
        (_, None) => {}
    }
}

fn game_view<'a>(view: &MatchView<'a>, seat: SeatIndex) -> Option<GameView<'a>> {
    let SeatView { engine, message, .. } = *view.seat(seat);
    Some(GameView { cover: view.cover, message, ..GameView::of(engine?) })
}

/// Draws the whole screen, and returns the layout of the first featured board.
pub(crate) fn draw_all(
    canvas: &mut Canvas,
    view: &MatchView,
    engine: &GameEngine,
    skin: &Skin,
) -> Layout {
    let (screen, needs) = (canvas.size(), LayoutInputs::of_game(engine).with_skin(skin));
    let (strips, opponents) = (view.featured.len(), view.seats.len() - view.featured.len());
    let layout_of = |index: usize| {
        let width = screen.width / strips as i32;
        let strip = Rect { x: width * index as i32, width, ..Rect::of(screen) };
        MatchLayout::new(screen, strip, needs, opponents.div_ceil(strips))
    };
    let layouts: Vec<MatchLayout> = (0..strips).map(layout_of).collect();
    let others = view.others(layouts.iter().map(|it| it.others.boards.len()).sum());
    let mut shares = others.chunks(opponents.div_ceil(strips).max(1));
    for (layout, &seat) in layouts.iter().zip(&view.featured) {
        draw_featured(canvas, &layout.own, view, seat, skin);
        opponents::draw(canvas, &layout.others, view, shares.next().unwrap_or_default(), skin);
    }
    let first = &layouts[0];
    let shows_others =
        opponents == 0 || !first.others.boards.is_empty() || first.others.lines.is_some();
    draw_status(canvas, &first.own, status(view, shows_others));
    first.own.clone()
}

fn status(view: &MatchView, shows_others: bool) -> String {
    let rounds = |seat: &SeatView| Some(seat.rounds_won?.to_string());
    let tally = view.seats.iter().map(rounds).collect::<Option<Vec<_>>>().filter(|_| !shows_others);
    let parts = [
        view.settings.map(|it| it.to_string()),
        tally.map(|it| it.join("-")),
        Some(view.hint.into()),
    ];
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
}

fn draw_featured(
    canvas: &mut Canvas,
    layout: &Layout,
    view: &MatchView,
    seat: SeatIndex,
    skin: &Skin,
) {
    let Some(game) = game_view(view, seat) else { return };
    // The rules are always on the screen, so without a status line they go on the floor.
    let rules = view.settings.filter(|_| layout.status.is_none());
    let leaves_room = |rules: &String| {
        layout.well.width - rules.len() as i32 >= MIN_CAPTION_WIDTH || view.featured.len() == 1
    };
    let rules =
        rules.map(|it| format!(", {}", it.preset.name())).filter(leaves_room).unwrap_or_default();
    let caption = opponents::caption(view, seat, layout.well.width - rules.len() as i32) + &rules;
    board_screen::draw(canvas, layout, GameView { caption: Some(&caption), ..game }, skin);
    if let Some(area) = layout.panel(Panel::Rates) {
        match_figures::draw(Window::new(canvas, area), view, seat, game.engine, skin);
    }
}

/// Hashes what a match's screen shows besides a solo game's. Anything new must be added here.
struct AllButOwnPiece<'a>(&'a MatchView<'a>);

impl Hash for AllButOwnPiece<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let MatchView { seats, featured, settings, cover, is_link_slow, hint } = self.0;
        (featured, settings, cover, is_link_slow, hint).hash(hasher);
        for (seat, it) in SeatIndex::each(seats) {
            (it.name, it.rounds_won, it.has_forfeited, it.engine.is_some()).hash(hasher);
            let Some(engine) = it.engine else { continue };
            if featured.contains(&seat) {
                (it.statistics, it.attacks, engine.now().as_seconds()).hash(hasher);
            } else {
                (&engine.well().grid, engine.sprite().filter(|_| !is_link_slow)).hash(hasher);
                (
                    engine.scoreboard().score,
                    engine.outcome(),
                    engine.incoming_rows(),
                    clear_step(engine),
                )
                    .hash(hasher);
            }
        }
    }
}

/// Draws the result of a match. A duel has it between its two last boards, if there is room. `page`
/// builds the result for a given width, and `celebration` is drawn on the first featured board.
pub fn draw_result(
    canvas: &mut Canvas,
    view: &MatchView,
    page: impl Fn(i32) -> Page,
    celebration: Option<Celebration>,
    skin: &Skin,
) {
    let seats: Vec<SeatIndex> =
        view.featured.iter().copied().chain(view.others(usize::MAX)).collect();
    let engines: Option<Vec<&GameEngine>> =
        seats.iter().map(|&seat| view.seat(seat).engine).collect();
    let engines = engines.filter(|engines| engines.len() == 2);
    let layout = engines
        .as_ref()
        .and_then(|it| Layout::duel_result(canvas.size(), LayoutInputs::of_game(it[0])));
    let Some((ResultLayout { sides, middle }, engines)) = layout.zip(engines) else {
        return page(Page::width_on(canvas.size(), i32::MAX)).draw_full_screen(canvas, skin);
    };
    for (index, layout) in sides.iter().enumerate() {
        let caption = opponents::caption(view, seats[index], layout.well.width);
        let celebration = celebration.filter(|_| index == 0);
        let game =
            GameView { caption: Some(&caption), celebration, ..GameView::of(engines[index]) };
        board_screen::draw(canvas, layout, game, skin);
    }
    draw_status(canvas, &sides[0], status(view, true));
    let area = middle.inset(i32::from(middle.width > 20), 0);
    page(area.width).draw_bare(canvas, area, skin);
}
