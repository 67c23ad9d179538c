//! Whether the player can see the game, and so whether their keys are meant for what it shows.
//!
//! ```text
//!               answers overdue               the game pauses
//!   Present ----------------------> Silent -------------------> PausedUnseen
//!    ^   ^        they come           |  a key                   |   |  the pause key, alone
//!    |   +----------------------------|--------------------------+   |
//!    |          a new probe           v                              |
//!    +---------------------------- Assumed <-------------------------+
//! ```

use super::flow_control::FlowControl;
use crate::engine::Micros;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Present,
    Silent {
        since: Micros,
    },
    /// The silence paused a game, and the terminal has yet to show that. Keys that come now were
    /// typed at the game, and must not work its pause menu.
    PausedUnseen,
    /// The player typed through the silence, so the terminal is taken to have stopped answering.
    AssumedPresent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkChange {
    Lost,
    Back,
}

impl Presence {
    /// Call it whenever time has passed.
    pub fn check(&mut self, flow: &FlowControl, now: Micros) -> Option<LinkChange> {
        let (next, change) = match *self {
            Self::Present if flow.is_silent(now) => (Self::Silent { since: now }, LinkChange::Lost),
            Self::Silent { .. } if !flow.is_silent(now) => (Self::Present, LinkChange::Back),
            Self::PausedUnseen if flow.is_all_answered() => (Self::Present, LinkChange::Back),
            Self::AssumedPresent if !flow.is_all_answered() => (Self::Present, LinkChange::Back),
            _ => return None,
        };
        *self = next;
        Some(change)
    }

    /// The loss of the link has paused a game.
    pub fn game_paused(&mut self) {
        *self = Self::PausedUnseen;
    }

    /// An answer to a probe came. If it is one that was given up on, the link had stalled after
    /// all, and the key that resumed the game was typed blind.
    pub fn answered(&mut self, flow: &mut FlowControl, now: Micros) -> Option<LinkChange> {
        flow.answered(now);
        match *self {
            Self::AssumedPresent => {
                *self = Self::Silent { since: now };
                Some(LinkChange::Lost)
            }
            _ => self.check(flow, now),
        }
    }

    /// Whether a key should be acted on. `asks_to_resume` is for a pause key that came alone.
    pub fn admits_key(
        &mut self,
        asks_to_resume: bool,
        flow: &mut FlowControl,
        now: Micros,
    ) -> bool {
        match *self {
            Self::PausedUnseen if !asks_to_resume => return false,
            Self::PausedUnseen | Self::Silent { .. } => {
                flow.give_up(now);
                *self = Self::AssumedPresent;
            }
            Self::Present | Self::AssumedPresent => {}
        }
        true
    }

    /// How long the terminal has been silent, counted from the probe that it did not answer.
    pub fn silence(self, now: Micros) -> Micros {
        match self {
            Self::Silent { since } => now - since + FlowControl::ANSWER_TIMEOUT,
            _ => Micros::ZERO,
        }
    }
}
