//! The levels of the bot that can take a seat.

use crate::bot::{BotPlayer, Pace, Strategy};
use crate::engine::Named;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, Serialize, Deserialize,
)]
pub enum Strength {
    #[strum(serialize = "bot:easy")]
    Easy,
    #[strum(serialize = "bot:normal")]
    Normal,
    #[strum(serialize = "bot:hard")]
    Hard,
}

impl Strength {
    /// A bot's name has a colon in it, so no person can have the same name.
    pub(crate) fn is_name_of_bot(name: &str) -> bool {
        Self::from_name(name).is_some()
    }

    pub fn bot_player(self) -> BotPlayer {
        self.numbered_bot_player(0)
    }

    /// Bots with the same pieces and the same pace would draw every round, so each further bot in a
    /// match thinks slightly longer.
    pub(super) fn numbered_bot_player(self, number: usize) -> BotPlayer {
        let extra = 13 * number as u64;
        let pace = match self {
            Self::Easy => Pace::millis(1300 + extra, 200),
            Self::Normal => Pace::millis(550 + extra, 100),
            Self::Hard => Pace::millis(220 + extra, 45),
        };
        BotPlayer::new(&Strategy::ATTACKER, pace)
    }
}
