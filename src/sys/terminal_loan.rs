//! Lending the terminal to a process group, as a shell does to a job, so that ssh can prompt there.
//! Once the loan is over, nothing in that group can read a key.

use nix::sys::signal::{SigSet, Signal, killpg};
use nix::sys::termios::{
    _POSIX_VDISABLE, FlushArg, LocalFlags, SetArg, SpecialCharacterIndices, Termios, tcflush,
    tcgetattr, tcsetattr,
};
use nix::unistd::{Pid, getpgrp, tcgetpgrp, tcsetpgrp};
use std::fs::File;

/// Dropping it takes the terminal back, with the modes that it had before.
pub struct TerminalLoan {
    terminal: File,
    modes: Termios,
}

/// These would stop this program for touching a terminal that it has lent out.
fn background_signals() -> SigSet {
    Signal::SIGTTOU | Signal::SIGTTIN
}

impl TerminalLoan {
    /// None if there is no terminal, or this program is not in its foreground. Make it before the group
    /// is started, so that the modes which come back are the shell's.
    pub fn prepare() -> Option<Self> {
        let terminal = File::open("/dev/tty").ok().filter(|it| tcgetpgrp(it) == Ok(getpgrp()))?;
        let modes = tcgetattr(&terminal).ok()?;
        // Ctrl-Z would stop only the borrower, and leave the shell waiting for this program.
        let mut while_lent = modes.clone();
        while_lent.control_chars[SpecialCharacterIndices::VSUSP as usize] = _POSIX_VDISABLE;
        _ = tcsetattr(&terminal, SetArg::TCSANOW, &while_lent);
        Some(Self { terminal, modes })
    }

    /// Call it again now and then, because a shell that is still starting a pipeline can undo it.
    pub fn lend_to(&self, group: Pid) {
        _ = background_signals().thread_block();
        if tcgetpgrp(&self.terminal) == Ok(getpgrp()) && tcsetpgrp(&self.terminal, group).is_ok() {
            // It has been stopped if it touched the terminal before this.
            _ = killpg(group, Signal::SIGCONT);
        }
    }

    /// Whether the borrower has turned the echo off, as for a password.
    pub fn is_echo_taken_away(&self) -> bool {
        let echoes = |modes: &Termios| modes.local_flags.contains(LocalFlags::ECHO);
        echoes(&self.modes) && tcgetattr(&self.terminal).is_ok_and(|now| !echoes(&now))
    }

    /// Drops what has been typed and not read, which may be part of a password.
    pub fn discard_input(&self) {
        _ = tcflush(&self.terminal, FlushArg::TCIFLUSH);
    }
}

impl Drop for TerminalLoan {
    fn drop(&mut self) {
        _ = tcsetpgrp(&self.terminal, getpgrp());
        _ = tcsetattr(&self.terminal, SetArg::TCSANOW, &self.modes);
        _ = background_signals().thread_unblock();
        // A pager further down our pipeline has been stopped if it touched the terminal meanwhile.
        _ = killpg(getpgrp(), Signal::SIGCONT);
    }
}
