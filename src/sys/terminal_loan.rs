//! Lending the terminal to a process group, as a shell does to a job, so that ssh can prompt there.
//! Once the loan is over, nothing in that group can read a key.

use nix::sys::signal::{SigSet, Signal, killpg};
use nix::sys::termios::{FlushArg, LocalFlags, SetArg, Termios, tcflush, tcgetattr, tcsetattr};
use nix::unistd::{Pid, getpgrp, tcgetpgrp, tcsetpgrp};
use std::fs::File;

/// Dropping a loan takes the terminal back, and restores the modes that it had before it was lent.
pub struct TerminalLoan {
    terminal: File,
    /// None until the terminal has been lent.
    modes_before: Option<Termios>,
}

/// The system stops a background program with these signals when it uses the terminal. This program is in
/// the background during a loan, so it blocks them.
fn background_signals() -> SigSet {
    Signal::SIGTTOU | Signal::SIGTTIN
}

impl TerminalLoan {
    /// Opens the controlling terminal, without lending it yet. Returns None if this program has none.
    pub fn prepare() -> Option<Self> {
        Some(Self { terminal: File::open("/dev/tty").ok()?, modes_before: None })
    }

    /// Lends the terminal, if this program is in its foreground.
    pub fn lend_to(&mut self, group: Pid) {
        if tcgetpgrp(&self.terminal) == Ok(getpgrp()) {
            self.modes_before = self.modes_before.take().or_else(|| tcgetattr(&self.terminal).ok());
            _ = background_signals().thread_block();
            _ = tcsetpgrp(&self.terminal, group);
        }
    }

    /// Lets a group go on that has been stopped, by Ctrl-Z or for touching a terminal that it did not
    /// have. If this program is in the background it stops instead, so that the shell offers `fg`.
    pub fn continue_group(&mut self, group: Pid) {
        self.lend_to(group);
        if tcgetpgrp(&self.terminal) == Ok(group) {
            _ = killpg(group, Signal::SIGCONT);
        } else {
            _ = killpg(getpgrp(), Signal::SIGTTIN);
        }
    }

    /// Whether the borrower has turned the echo off, as for a password.
    pub fn is_echo_turned_off(&self) -> bool {
        let echoes = |modes: &Termios| modes.local_flags.contains(LocalFlags::ECHO);
        self.modes_before.as_ref().is_some_and(echoes)
            && tcgetattr(&self.terminal).is_ok_and(|now| !echoes(&now))
    }

    /// Drops what has been typed for the borrower and not read, which may be part of a password.
    pub fn discard_input(&self) {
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
        // If a pager in our pipeline touched the terminal meanwhile, our whole job was told to stop. This
        // lets the pager go on, and cancels the signal that is still waiting for this program.
        _ = killpg(getpgrp(), Signal::SIGCONT);
        _ = background_signals().thread_unblock();
    }
}
