//! What one side has done over the rounds of a match.

use crate::play::log::Figures;
use crate::play::session::{Game, Session};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub figures: Figures,
    pub rows_sent: u32,
}

impl Effort {
    pub fn with(self, round: &Session) -> Self {
        let (before, more) = (self.figures, round.technique().figures);
        let figures = Figures {
            pieces: before.pieces + more.pieces,
            presses: before.presses + more.presses,
            attack: before.attack + more.attack,
            faults: before.faults + more.faults,
            time: before.time + more.time,
        };
        Self { figures, rows_sent: self.rows_sent + round.engine().rows_sent() }
    }
}
