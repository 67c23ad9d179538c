//! The garbage that is on its way from one seat to another.
//!
//! An attack takes a round trip to reach its target, who may attack meanwhile. Those rows cancel the
//! garbage that is on its way, as they would have done had it arrived at once. The referee and the
//! target both work that out from running totals, so a lost or repeated message changes nothing.

use super::player::SeatIndex;
use crate::engine::{GameEngine, Input};
use serde::{Deserialize, Serialize};

/// What the referee tells one seat about attacks in the current round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AttackState {
    /// All the rows that have been sent to this seat, less those that it cancelled on their way.
    pub rows_owed: u32,
    /// How many of the rows that this seat has sent are accounted for in `rows_owed`.
    pub rows_counted: u32,
    pub last_attacker: Option<SeatIndex>,
    /// The seat that this seat's next attack goes to.
    pub target: Option<SeatIndex>,
}

impl AttackState {
    /// Returns the input with which a seat takes the garbage that it is owed, if there is any.
    pub fn next_garbage(self, board: &GameEngine) -> Option<Input> {
        let uncounted = board.rows_sent().saturating_sub(self.rows_counted);
        let rows = self.rows_on_their_way(board).saturating_sub(uncounted);
        (rows > 0 && board.outcome().is_none())
            .then(|| Input::Garbage(rows.try_into().unwrap_or(u8::MAX)))
    }

    pub(super) fn rows_on_their_way(self, board: &GameEngine) -> u32 {
        self.rows_owed.saturating_sub(board.rows_received())
    }

    /// Counts the rows that the seat has newly sent. They first cancel garbage that is on its way
    /// to the seat. Returns the rows that are left for its target.
    pub(super) fn count_new_rows(&mut self, board: &GameEngine) -> u32 {
        let rows = board.rows_sent() - std::mem::replace(&mut self.rows_counted, board.rows_sent());
        let cancelled = rows.min(self.rows_on_their_way(board));
        self.rows_owed -= cancelled;
        rows - cancelled
    }
}
