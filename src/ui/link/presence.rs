//! This state machine tracks whether the player can see the game, and so whether to obey keys.
//!
//! ```text
//!               answers overdue               the game pauses
//!   Present ----------------------> Silent -------------------> PausedUnseen
//!    ^   ^      answers arrive        |  a key                   |   |  the pause key, alone
//!    |   +----------------------------|--------------------------+   |
//!    |     a new probe is sent        v                              |
//!    +------------------------- AssumedPresent <---------------------+
//! ```

use super::flow_control::FlowControl;
use crate::engine::Micros;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Present,
    Silent,
    /// A silent link paused the game, and the terminal has not yet drawn the pause menu. Keys that
    /// arrive now were meant for the game, so they must not operate that menu.
    PausedUnseen,
    /// Keys arrived while answers were overdue, so the terminal is assumed just to ignore probes.
    AssumedPresent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkChange {
    Lost,
    Restored,
}

impl Presence {
    /// Updates the state, and reports a change in the link. Call this whenever time has passed.
    pub fn check(&mut self, flow: &FlowControl, now: Micros) -> Option<LinkChange> {
        let (next, change) = match *self {
            Self::Present if flow.is_silent(now) => (Self::Silent, LinkChange::Lost),
            Self::Silent if !flow.is_silent(now) => (Self::Present, LinkChange::Restored),
            Self::PausedUnseen if flow.is_all_answered() => (Self::Present, LinkChange::Restored),
            Self::AssumedPresent if !flow.is_all_answered() => {
                (Self::Present, LinkChange::Restored)
            }
            _ => return None,
        };
        *self = next;
        Some(change)
    }

    /// Records that the game was paused because the link was lost.
    pub fn game_paused(&mut self) {
        *self = Self::PausedUnseen;
    }

    /// Handles the answer to a probe. An answer to a probe that was given up on shows that the link
    /// had stalled after all, so the player resumed the game without seeing it.
    pub fn answered(&mut self, flow: &mut FlowControl, now: Micros) -> Option<LinkChange> {
        flow.answered(now);
        match *self {
            Self::AssumedPresent => {
                *self = Self::Silent;
                Some(LinkChange::Lost)
            }
            _ => self.check(flow, now),
        }
    }

    /// Returns whether to act on a key. `asks_to_resume` is true for a pause key that came alone.
    pub fn accepts_key(
        &mut self,
        asks_to_resume: bool,
        flow: &mut FlowControl,
        now: Micros,
    ) -> bool {
        match *self {
            Self::PausedUnseen if !asks_to_resume => return false,
            Self::PausedUnseen | Self::Silent => {
                flow.give_up(now);
                *self = Self::AssumedPresent;
            }
            Self::Present | Self::AssumedPresent => {}
        }
        true
    }
}
