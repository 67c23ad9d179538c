//! Lends the terminal to ssh's process group, as a shell does to a job, so that ssh can ask for a
//! password. Once the loan has ended, no process in that group can read a key.

use nix::sys::signal::{SigSet, Signal, killpg};
use nix::sys::termios::{FlushArg, LocalFlags, SetArg, Termios, tcflush, tcgetattr, tcsetattr};
use nix::unistd::{Pid, getpgrp, tcgetpgrp, tcsetpgrp};
use std::fs::File;

/// Dropping a loan takes the terminal back, and restores the modes that it had before it was lent.
pub(crate) struct TerminalLoan {
    terminal: File,
    /// The terminal's modes from before the loan. This is None until the terminal has been lent.
    modes_before: Option<Termios>,
}

/// The system stops a background program with these signals when it uses the terminal. This program
/// is in the background during a loan, so it blocks them.
fn background_signals() -> SigSet {
    Signal::SIGTTOU | Signal::SIGTTIN
}

impl TerminalLoan {
    /// Opens the controlling terminal, without lending it yet. Returns None if this program has
    /// none.
    pub(crate) fn prepare() -> Option<Self> {
        Some(Self { terminal: File::open("/dev/tty").ok()?, modes_before: None })
    }

    /// Lends the terminal, if this program is in its foreground.
    pub(crate) fn lend_to(&mut self, group: Pid) {
        if tcgetpgrp(&self.terminal) == Ok(getpgrp()) {
            self.modes_before = self.modes_before.take().or_else(|| tcgetattr(&self.terminal).ok());
            _ = background_signals().thread_block();
            _ = tcsetpgrp(&self.terminal, group);
        }
    }

    /// Continues a group that was stopped by Ctrl-Z or for using the terminal from the background.
    /// If this program is itself in the background, it stops instead, so that the shell offers
    /// `fg`.
    pub(crate) fn continue_group(&mut self, group: Pid) {
        self.lend_to(group);
        if tcgetpgrp(&self.terminal) == Ok(group) {
            _ = killpg(group, Signal::SIGCONT);
        } else {
            _ = killpg(getpgrp(), Signal::SIGTTIN);
        }
    }

    /// Whether the group has turned the terminal's echo off, as ssh does to read a password.
    pub(crate) fn is_echo_turned_off(&self) -> bool {
        let echoes = |modes: &Termios| modes.local_flags.contains(LocalFlags::ECHO);
        self.modes_before.as_ref().is_some_and(echoes)
            && tcgetattr(&self.terminal).is_ok_and(|now| !echoes(&now))
    }

    /// Discards what was typed for the group but not read, because it may be part of a password.
    pub(crate) fn discard_input(&self) {
        if self.modes_before.is_some() {
            _ = tcflush(&self.terminal, FlushArg::TCIFLUSH);
        }
    }
}

impl Drop for TerminalLoan {
    fn drop(&mut self) {
        let Some(modes) = &self.modes_before else { return };
        _ = tcsetpgrp(&self.terminal, getpgrp());
        _ = tcsetattr(&self.terminal, SetArg::TCSANOW, modes);
        // If a pager in this program's pipeline used the terminal during the loan, the whole job
        // was sent a stop signal. SIGCONT resumes the pager, and cancels the signal that is pending
        // for this program.
        _ = killpg(getpgrp(), Signal::SIGCONT);
        _ = background_signals().thread_unblock();
    }
}
