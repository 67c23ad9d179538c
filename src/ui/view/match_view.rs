//! What the screen shows of a match that is being played, watched or replayed.

use super::panels::well::WellOverlay;
use crate::engine::{Game, GameEngine};
use crate::person;
use crate::play::session::Session;
use crate::play::statistics::Statistics;
use crate::play::versus::{AttackState, MatchSettings, MatchState, SeatIndex};
use smallvec::SmallVec;

#[derive(Clone, Copy, Default)]
pub struct SeatView<'a> {
    pub name: &'a str,
    /// It is None until the seat's board has arrived.
    pub engine: Option<&'a GameEngine>,
    pub statistics: Statistics,
    /// It is None in the replay of a single round.
    pub rounds_won: Option<u32>,
    pub has_forfeited: bool,
    /// Whom the seat attacks and is attacked by. Only a seat's own player knows that.
    pub attacks: AttackState,
    /// A short message to draw over the board, if that is one of the large ones.
    pub message: Option<&'a str>,
}

#[derive(Clone, Default)]
pub struct MatchView<'a> {
    pub seats: Vec<SeatView<'a>>,
    /// The seats that get a board of full size: the player's own, or those of two at one keyboard.
    pub featured: SmallVec<[SeatIndex; 2]>,
    pub settings: Option<MatchSettings>,
    pub cover: WellOverlay,
    /// On a slow link, the other boards have no colour and no falling piece.
    pub is_link_slow: bool,
    /// Text for the end of the status line.
    pub hint: &'a str,
}

impl<'a> MatchView<'a> {
    pub fn of(state: &'a MatchState, board_of: impl Fn(SeatIndex) -> Option<&'a Session>) -> Self {
        let seats = SeatIndex::each(&state.players).map(|(seat, player)| SeatView {
            name: &player.name,
            engine: board_of(seat).map(Session::engine),
            statistics: board_of(seat).map(Session::statistics).unwrap_or_default(),
            rounds_won: Some(state.rounds_won(seat)),
            has_forfeited: player.forfeit.is_some(),
            ..SeatView::default()
        });
        Self { seats: seats.collect(), settings: Some(state.settings), ..Self::default() }
    }

    pub(crate) fn seat(&self, seat: SeatIndex) -> &SeatView<'a> {
        &self.seats[seat.index()]
    }

    /// Returns the name of a seat, with a number if an earlier seat has the same name.
    pub(crate) fn label(&self, seat: SeatIndex) -> String {
        numbered(self.seats.iter().map(|it| it.name), seat.index())
    }

    /// Returns the seats that are not featured, in the order in which they get boards. If only
    /// `boards` of them do, the player's target and their last attacker come first.
    pub(crate) fn others(&self, boards: usize) -> Vec<SeatIndex> {
        let seats = SeatIndex::each(&self.seats).map(|(seat, _)| seat);
        let mut others: Vec<SeatIndex> =
            seats.filter(|seat| !self.featured.contains(seat)).collect();
        let attacks =
            self.featured.first().map(|&seat| self.seat(seat).attacks).unwrap_or_default();
        if boards < others.len() {
            others.sort_by_key(|&seat| {
                let is_out = self.seat(seat).engine.is_none_or(|it| it.outcome().is_some());
                (is_out, attacks.target != Some(seat), attacks.last_attacker != Some(seat))
            });
        }
        others
    }

    /// Returns by how many points a seat is ahead of the best of the others.
    pub(crate) fn lead(&self, seat: SeatIndex) -> i64 {
        let score = |it: &SeatView| it.engine.map_or(0, |it| it.scoreboard().score as i64);
        let others = SeatIndex::each(&self.seats).filter(|&(other, _)| other != seat);
        score(self.seat(seat)) - others.map(|(_, it)| score(it)).max().unwrap_or(0)
    }
}

/// Returns the name at `index`, followed by a number if it has occurred before.
pub(crate) fn numbered<'a>(names: impl Iterator<Item = &'a str> + Clone, index: usize) -> String {
    let name = names.clone().nth(index).unwrap_or_default();
    match names.take(index).filter(|&it| it == name).count() {
        0 => name.into(),
        earlier => format!("{name} {}", earlier + 1),
    }
}

/// Shortens a name to a width. A bot loses its prefix first, and a number at the end is kept.
pub(crate) fn shortened_name(name: &str, width: i32) -> String {
    let width = width.max(0) as usize;
    let name = name.strip_prefix("bot:").filter(|_| name.chars().count() > width).unwrap_or(name);
    match name.rsplit_once(' ').filter(|_| name.chars().count() > width) {
        Some((stem, number)) => {
            person::shortened(stem, width.saturating_sub(number.len())) + number
        }
        None => person::shortened(name, width),
    }
}
