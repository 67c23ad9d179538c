//! What is drawn over the boards of a match that is not running: whom it waits for, and who has won
//! a round.

use crate::engine::Outcome;
use crate::play::versus::{AwaitedSeat, MatchState, SeatIndex, WAIT_ALLOWANCE};
use crate::ui::view::match_view::MatchView;
use crate::ui::view::page::{Page, PageLine};

fn paused_page(reasons: impl IntoIterator<Item = PageLine>) -> Page {
    let mut lines = vec![PageLine::Title("PAUSED".into()), PageLine::Blank];
    lines.extend(reasons);
    Page { lines, width: 26, ..Page::default() }
}

/// Returns the page that names the seats that the match is waiting for, if there are any.
pub(crate) fn waiting_page(state: &MatchState, view: &MatchView) -> Option<Page> {
    let line = |&AwaitedSeat { seat, seconds_left }: &AwaitedSeat| {
        PageLine::Text(format!("Waiting for {}: {seconds_left} s", view.label(seat)))
    };
    (!state.awaited.is_empty()).then(|| paused_page(state.awaited.iter().map(line)))
}

pub(crate) fn cut_off_page() -> Page {
    let note =
        format!("The others wait for you for up to {} seconds.", WAIT_ALLOWANCE.as_seconds());
    paused_page([
        PageLine::Text("The room does not answer.".into()),
        PageLine::Blank,
        PageLine::Note(note),
    ])
}

/// What the person at this screen has to do with a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Viewer {
    Player,
    Watcher,
}

/// Returns the words for a seat's board once its round is over for it.
pub(crate) fn round_message(
    state: &MatchState,
    view: &MatchView,
    seat: SeatIndex,
    viewer: Viewer,
) -> Option<&'static str> {
    // While the match waits for a seat, the "PAUSED" box would hide half of this message, so none
    // is shown.
    let outcome = view.seat(seat).engine?.outcome().filter(|_| state.awaited.is_empty())?;
    Some(match state.round_winner() {
        _ if view.seat(seat).has_forfeited => "FORFEITED",
        _ if outcome == Outcome::Won && viewer == Viewer::Player => "ROUND WON",
        _ if outcome == Outcome::Won => "WINNER",
        None if state.is_round_decided() => "A DRAW",
        Some(_) if viewer == Viewer::Player => "ROUND LOST",
        _ => "OUT",
    })
}

/// Gives a watcher one large board: the one that they chose, or else the first. `message` goes over
/// that board unless its round has ended.
pub(crate) fn feature_for_watcher(
    view: &mut MatchView,
    state: &MatchState,
    message: Option<&'static str>,
) {
    let seat = view.featured.pop().unwrap_or_default();
    view.featured.push(seat);
    view.seats[seat.index()].message =
        round_message(state, view, seat, Viewer::Watcher).or(message);
}
