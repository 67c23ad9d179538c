//! Decides when and how to reconnect to a host. Hosts ban an address after a few failed logins, so
//! an attempt is repeated freely only if its failure is known not to have been a failed login.

use crate::engine::Micros;

const TIME_TO_DIAL: Micros = Micros::seconds(15);
/// An attempt without a shared ssh connection gets longer, because it may include a slow name
/// lookup or wait for the player to confirm the use of a key.
const TIME_TO_DIAL_WITHOUT_MASTER: Micros = Micros::seconds(45);
const FIRST_WAIT: Micros = Micros::millis(500);
const LONGEST_WAIT: Micros = Micros::seconds(30);
/// After a failure with no known cause there is only one more attempt, which comes after this long.
const WAIT_AFTER_UNEXPLAINED: Micros = Micros::seconds(10);

/// Whether ssh may use a master connection, which is one that several ssh commands share
/// (ControlMaster).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SshMasterUse {
    AsConfigured,
    /// The master is avoided, because one whose link has died accepts new sessions and never
    /// answers them.
    WithoutMaster,
    /// The master connection to a jump host is avoided too. That needs a configuration file of
    /// ours, which a script around ssh may override, so this choice is dropped as soon as it fails.
    WithoutJumpMaster,
    /// Only the master is used, because a new login needs a password. Such an attempt cannot be a
    /// failed login.
    OnlyThroughMaster,
}

/// How a connection attempt or a working link ended, as far as that affects the next attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialFailure {
    /// The host cannot count this as a failed login, because no login was tried or the login
    /// worked.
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
    /// Whether a new query may end the current wait early. It may not after an unexplained failure.
    pub(crate) may_dial_early: bool,
    wait: Micros,
    has_failed_unexplained: bool,
    /// Whether the player's ssh command accepts OpenSSH's options for master connections.
    can_choose_master_use: bool,
    /// Whether avoiding the jump host's master may have caused a failed login, so that it must not
    /// be tried again.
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

    /// Records how long a link was up before it failed. The waits start again from the shortest
    /// only if it outlasted the current wait, so that a link which keeps failing at once is not
    /// redialled at full speed.
    pub fn link_lasted(&mut self, time: Micros) {
        self.has_failed_unexplained = false;
        if time > self.wait {
            // `wait_after` doubles this before it is used.
            self.wait = FIRST_WAIT / 2;
        }
    }

    pub(crate) fn time_to_dial(&self) -> Micros {
        if self.is_without_master() { TIME_TO_DIAL_WITHOUT_MASTER } else { TIME_TO_DIAL }
    }

    fn is_without_master(&self) -> bool {
        matches!(self.master_use, SshMasterUse::WithoutMaster | SshMasterUse::WithoutJumpMaster)
    }

    /// Returns how long to wait before the next attempt, or None if there must be no further
    /// attempt.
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
            // No master connection was used that could have been dead, so ssh may have stalled in
            // the middle of a login.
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
        let is_first = !std::mem::replace(&mut self.has_failed_unexplained, true);
        (is_first && self.master_use != SshMasterUse::OnlyThroughMaster)
            .then_some(WAIT_AFTER_UNEXPLAINED)
    }
}
