//! What one side has done over the rounds of a match.

use crate::engine::{GameEngine, Micros};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pieces: u32,
    /// Rows, with those that only cancelled incoming ones.
    attack: u32,
    pub rows_sent: u32,
    time: Micros,
}

impl Effort {
    pub fn with(self, round: &GameEngine) -> Self {
        Self {
            pieces: self.pieces + round.scoreboard().pieces(),
            attack: self.attack + round.rows_of_attack(),
            rows_sent: self.rows_sent + round.rows_sent(),
            time: self.time + round.now(),
        }
    }

    pub fn has_begun(self) -> bool {
        self.pieces > 0
    }

    pub fn pieces_a_second(self) -> f64 {
        self.rate(self.pieces, Micros::seconds(1))
    }

    pub fn attack_a_minute(self) -> f64 {
        self.rate(self.attack, Micros::seconds(60))
    }

    fn rate(self, count: u32, per: Micros) -> f64 {
        f64::from(count) * per.0 as f64 / self.time.max(Micros::seconds(1)).0 as f64
    }
}
