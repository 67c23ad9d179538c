//! When and how to dial a host again. Hosts ban an address after a few failed logins, so an attempt is
//! repeated freely only if it is known not to have been one.

use crate::engine::Micros;

const FIRST_WAIT: Micros = Micros::millis(500);
const LONGEST_WAIT: Micros = Micros::seconds(30);
/// The one further attempt that follows an unexplained failure comes after this long.
const WAIT_AFTER_UNEXPLAINED: Micros = Micros::seconds(10);

/// What to do about a master connection that the player's ssh may be set up to share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approach {
    AsConfigured,
    /// A master whose link has died takes new sessions and never answers them.
    WithoutMaster,
    /// For a player whose own login needs a password. This cannot make a failed login.
    OnlyThroughMaster,
}

/// How an attempt or a link ended, as far as it matters for the next attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    /// No login was tried, or the login worked.
    Harmless,
    /// Nothing came back in time.
    Silence,
    /// It may have been a failed login.
    Unexplained,
    LoginRefused,
    /// Only the player can put it right.
    Final,
}

pub struct Redial {
    pub approach: Approach,
    wait: Micros,
    has_failed_unexplained: bool,
    /// Whether the ssh command takes the options that choose an approach.
    can_choose_approach: bool,
}

impl Redial {
    pub fn new(can_choose_approach: bool) -> Self {
        Self {
            approach: Approach::AsConfigured,
            wait: FIRST_WAIT,
            has_failed_unexplained: false,
            can_choose_approach,
        }
    }

    /// The link had been up for this long. One that fails at once must not be redialled at full speed.
    pub fn link_lasted(&mut self, time: Micros) {
        self.has_failed_unexplained = false;
        if time > self.wait {
            self.wait = FIRST_WAIT / 2;
        }
    }

    /// How long to wait before the next attempt, or None if there must not be one.
    pub fn wait_after(&mut self, setback: Setback) -> Option<Micros> {
        self.wait = LONGEST_WAIT.min(self.wait * 2);
        match (setback, self.approach) {
            (Setback::Silence, Approach::AsConfigured) if self.can_choose_approach => {
                self.approach = Approach::WithoutMaster
            }
            (Setback::Harmless | Setback::Silence, _) => {}
            (Setback::LoginRefused, Approach::WithoutMaster) => {
                self.approach = Approach::OnlyThroughMaster
            }
            (Setback::Unexplained, Approach::AsConfigured | Approach::WithoutMaster)
                if !self.has_failed_unexplained =>
            {
                self.has_failed_unexplained = true;
                return Some(WAIT_AFTER_UNEXPLAINED);
            }
            (Setback::Unexplained | Setback::LoginRefused | Setback::Final, _) => return None,
        }
        Some(self.wait)
    }
}
