//! When and how to dial a host again. Hosts ban an address after a few failed logins, so an attempt is
//! repeated freely only if it is known not to have been one.

use crate::engine::Micros;

const TIME_TO_DIAL: Micros = Micros::seconds(15);
/// This is long enough for a name lookup to fail by itself, or for the player to confirm the use of a key.
const TIME_TO_DIAL_WITHOUT_MASTER: Micros = Micros::seconds(45);
const FIRST_WAIT: Micros = Micros::millis(500);
const LONGEST_WAIT: Micros = Micros::seconds(30);
/// The one further attempt that follows an unexplained failure comes after this long.
const WAIT_AFTER_UNEXPLAINED: Micros = Micros::seconds(10);

/// What to do about a master connection that the player's ssh may be set up to share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SshMasterUse {
    AsConfigured,
    /// A master whose link has died takes new sessions and never answers them.
    WithoutMaster,
    /// A master connection to a jump host can be dead too. Avoiding it takes a configuration file of
    /// ours, which a script around ssh may override, so this approach is dropped as soon as it fails.
    WithoutJumpMaster,
    /// For a player whose own login needs a password. This cannot make a failed login.
    OnlyThroughMaster,
}

/// How an attempt or a link ended, as far as it matters for the next attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialFailure {
    /// No login was tried, or the login worked.
    Harmless,
    /// The host stopped answering during play, and ssh reported no error.
    Silence,
    /// An attempt got no answer in time, and ssh did not say why.
    Timeout,
    /// A jump host or a proxy did not get through in time, so no login was tried.
    ProxyTimeout,
    /// ssh failed without a known message, so the attempt may have been a failed login.
    Unexplained,
    LoginRefused,
    /// Trying again cannot help until the player has put something right.
    Final,
}

pub struct RedialPolicy {
    pub master_use: SshMasterUse,
    /// Whether a new request may cut the current wait short. It may not after a possible failed login.
    pub may_dial_early: bool,
    wait: Micros,
    has_failed_unexplained: bool,
    /// Whether the ssh command takes the options that choose an approach.
    can_choose_master_use: bool,
    /// Whether an attempt without the master of a jump host may have been a failed login.
    needs_jump_master: bool,
}

impl RedialPolicy {
    pub fn new(can_choose_master_use: bool) -> Self {
        Self {
            master_use: SshMasterUse::AsConfigured,
            may_dial_early: true,
            wait: FIRST_WAIT,
            has_failed_unexplained: false,
            needs_jump_master: false,
            can_choose_master_use,
        }
    }

    /// Records how long a link was up before it failed. The waits start again from the shortest only if
    /// it outlasted the current wait, so that a link which keeps failing at once is not redialled at full
    /// speed.
    pub fn link_lasted(&mut self, time: Micros) {
        self.has_failed_unexplained = false;
        if time > self.wait {
            // `wait_after` doubles this before it is used.
            self.wait = FIRST_WAIT / 2;
        }
    }

    pub fn time_to_dial(&self) -> Micros {
        if self.is_without_master() { TIME_TO_DIAL_WITHOUT_MASTER } else { TIME_TO_DIAL }
    }

    fn is_without_master(&self) -> bool {
        matches!(self.master_use, SshMasterUse::WithoutMaster | SshMasterUse::WithoutJumpMaster)
    }

    /// How long to wait before the next attempt, or None if there must not be one.
    pub fn wait_after(&mut self, failure: DialFailure) -> Option<Micros> {
        self.wait = LONGEST_WAIT.min(self.wait * 2);
        self.may_dial_early = failure != DialFailure::Unexplained;
        let is_as_configured =
            self.can_choose_master_use && self.master_use == SshMasterUse::AsConfigured;
        match failure {
            DialFailure::ProxyTimeout | DialFailure::Silence
                if self.master_use == SshMasterUse::WithoutJumpMaster => {}
            _ if self.master_use == SshMasterUse::WithoutJumpMaster => {
                self.needs_jump_master = failure != DialFailure::Harmless;
                self.master_use = SshMasterUse::WithoutMaster;
            }
            DialFailure::ProxyTimeout if self.needs_jump_master => {}
            // With no master to blame, ssh has stalled in the middle of a login.
            DialFailure::Timeout if self.is_without_master() => {
                return self.wait_after_unexplained();
            }
            DialFailure::Silence | DialFailure::Timeout if is_as_configured => {
                self.master_use = SshMasterUse::WithoutMaster
            }
            DialFailure::ProxyTimeout if is_as_configured || self.is_without_master() => {
                self.master_use = SshMasterUse::WithoutJumpMaster
            }
            DialFailure::LoginRefused if self.master_use == SshMasterUse::WithoutMaster => {
                self.master_use = SshMasterUse::OnlyThroughMaster
            }
            DialFailure::Harmless
            | DialFailure::Silence
            | DialFailure::Timeout
            | DialFailure::ProxyTimeout => {}
            DialFailure::Unexplained => return self.wait_after_unexplained(),
            DialFailure::LoginRefused | DialFailure::Final => return None,
        }
        Some(self.wait)
    }

    fn wait_after_unexplained(&mut self) -> Option<Micros> {
        self.may_dial_early = false;
        let is_first = !std::mem::replace(&mut self.has_failed_unexplained, true);
        (is_first && self.master_use != SshMasterUse::OnlyThroughMaster)
            .then_some(WAIT_AFTER_UNEXPLAINED)
    }
}
