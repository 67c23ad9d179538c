//! On a slow link to the terminal, the other boards are shown as snapshots. One is renewed at a time,
//! and only as often as leaves most of the link to the player's own board.

use crate::app::context::TerminalState;
use crate::engine::{GameEngine, Micros};
use crate::play::versus::{MatchState, SeatIndex};
use crate::ui::view::match_view::MatchView;

/// The bytes a second that a player's own board needs, and that each other board needs to be live.
const OWN_BYTES_A_SECOND: u64 = 2000;
const OTHER_BYTES_A_SECOND: u64 = 2000;
/// After a frame with a new snapshot, the next snapshot waits this many times as long as that frame
/// took to send. The other boards therefore take at most a quarter of the link.
const SHARE_OF_LINK: u64 = 4;

#[derive(Default)]
pub(crate) struct Snapshots {
    /// There is one for each seat. The list is empty while the link is fast enough.
    engines: Vec<Option<GameEngine>>,
    /// The seat whose snapshot was renewed last.
    turn: usize,
    next_at: Micros,
    /// Whether the frame that is about to be drawn has a new snapshot.
    has_renewed: bool,
    is_any_stale: bool,
}

fn looks_the_same(one: &GameEngine, other: &GameEngine) -> bool {
    one.well().grid == other.well().grid && one.outcome() == other.outcome()
}

impl Snapshots {
    /// Whether the link is too slow to show this many other boards live.
    fn are_needed(others: usize, terminal: &TerminalState) -> bool {
        terminal.time_per_byte * (OWN_BYTES_A_SECOND + OTHER_BYTES_A_SECOND * others as u64)
            > Micros::seconds(1)
    }

    /// Returns the snapshots for the next frame. There are none if no match is shown or the link is
    /// fast, and `live_view` is then not called.
    pub(crate) fn advanced<'a>(
        mut self,
        shown: Option<&'a MatchState>,
        live_view: impl FnOnce(&'a MatchState) -> MatchView<'a>,
        terminal: &TerminalState,
        now: Micros,
    ) -> Self {
        let Some(state) = shown.filter(|it| Self::are_needed(it.players.len() - 1, terminal))
        else {
            return Self::default();
        };
        self.renew_next(&live_view(state), now);
        self
    }

    /// Renews the next snapshot that is out of date, if the link has had time for the last one.
    fn renew_next(&mut self, live: &MatchView, now: Micros) {
        self.engines.resize(live.seats.len(), None);
        let is_stale = |&index: &usize| {
            let is_shown =
                |engine| self.engines[index].as_ref().is_some_and(|it| looks_the_same(it, engine));
            !live.featured.contains(&SeatIndex(index as u8))
                && live.seats[index].engine.is_some_and(|it| !is_shown(it))
        };
        let stale =
            (1..=live.seats.len()).map(|step| (self.turn + step) % live.seats.len()).find(is_stale);
        self.is_any_stale = stale.is_some();
        if let Some(index) = stale.filter(|_| now >= self.next_at && !self.has_renewed) {
            (self.engines[index], self.turn, self.has_renewed) =
                (live.seats[index].engine.cloned(), index, true);
        }
    }

    pub(crate) fn after_frame(&mut self, terminal: &TerminalState, now: Micros) {
        if let Some(bytes) = terminal.last_frame_bytes
            && std::mem::take(&mut self.has_renewed)
        {
            self.next_at = now + terminal.time_per_byte * bytes as u64 * SHARE_OF_LINK;
        }
    }

    pub(crate) fn next_deadline(&self) -> Option<Micros> {
        (self.is_any_stale && !self.has_renewed).then_some(self.next_at)
    }

    /// Puts the snapshots in place of the other seats' live boards.
    pub(crate) fn apply<'a>(&'a self, view: &mut MatchView<'a>) {
        view.is_link_slow = !self.engines.is_empty();
        for ((seat, snapshot), shown) in SeatIndex::each(&self.engines).zip(&mut view.seats) {
            if !view.featured.contains(&seat) {
                shown.engine = snapshot.as_ref().or(shown.engine);
            }
        }
    }
}
