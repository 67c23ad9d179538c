//! Finding a speaker that works, and noticing when it no longer does. Everything here may wait, so
//! it belongs to the sound thread.

use crate::sound::{BLOCK_TIME, SampleBlock};
use crate::sys::speaker::Speaker;
use crate::sys::{SPEAKERS, tmux};
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

/// The thread looks at its orders between waits, so each is short.
const ONE_WAIT: Duration = Duration::from_millis(20);
/// Three seconds' worth, as wireless headphones are slow to wake. Waits are counted rather than
/// timed, so that a game that was stopped does not blame its speaker.
const MOST_WAITS: u32 = 150;
/// A speaker that has taken more blocks than it can hold must be playing them.
const BLOCKS_OF_PROOF: u32 = 10;
/// A device that discards samples takes them as fast as they come, and would use up a core. So
/// beyond a first burst, blocks go only a little faster than any real device plays them.
const LONGEST_BURST: Duration = Duration::from_millis(300);
const LEAST_BLOCK_GAP: Duration = Duration::from_micros(BLOCK_TIME.0 * 9 / 10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundFault {
    /// The player is at another machine.
    Remote,
    NoSpeaker,
    /// A speaker that had worked has died or stalled.
    Stopped,
}

#[derive(Default)]
pub struct Outlet {
    /// Which of the system's speakers is in use, or on trial.
    choice: usize,
    speaker: Option<Box<dyn Speaker>>,
    blocks_taken: u32,
    waits_in_vain: u32,
    /// When the blocks so far would end, if each lasted for the least gap.
    busy_until: Option<Instant>,
}

impl Outlet {
    pub fn is_proven(&self) -> bool {
        self.blocks_taken >= BLOCKS_OF_PROOF
    }

    /// Opens the speaker if need be, and waits a moment. Returns whether it can take a block.
    pub fn await_room(&mut self) -> Result<bool, SoundFault> {
        if self.speaker.is_none() && tmux::is_attached_through_ssh() {
            return Err(SoundFault::Remote);
        }
        self.try_await_room().or_else(|_| self.move_on().map(|()| false))
    }

    fn try_await_room(&mut self) -> io::Result<bool> {
        let speaker = match &mut self.speaker {
            Some(speaker) => speaker,
            closed => closed.insert(SPEAKERS[self.choice]()?),
        };
        if let Some(busy_until) = self.busy_until {
            std::thread::sleep(busy_until.duration_since(Instant::now() + LONGEST_BURST));
        }
        let has_room = speaker.await_room(ONE_WAIT)?;
        self.waits_in_vain = if has_room { 0 } else { self.waits_in_vain + 1 };
        if self.waits_in_vain < MOST_WAITS { Ok(has_room) } else { Err(ErrorKind::TimedOut.into()) }
    }

    /// There must be room.
    pub fn play(&mut self, block: &SampleBlock) -> Result<(), SoundFault> {
        if self.speaker.as_mut().is_none_or(|speaker| speaker.play(block).is_err()) {
            return self.move_on();
        }
        self.blocks_taken = self.blocks_taken.saturating_add(1);
        self.busy_until = self.busy_until.max(Some(Instant::now())).map(|at| at + LEAST_BLOCK_GAP);
        Ok(())
    }

    pub fn close(&mut self) {
        (self.speaker, self.waits_in_vain) = (None, 0);
    }

    /// Gives up on this speaker, and puts the next on trial if none has worked yet.
    fn move_on(&mut self) -> Result<(), SoundFault> {
        if self.is_proven() {
            return Err(SoundFault::Stopped);
        }
        *self = Self { choice: self.choice + 1, ..Self::default() };
        if self.choice < SPEAKERS.len() { Ok(()) } else { Err(SoundFault::NoSpeaker) }
    }
}
