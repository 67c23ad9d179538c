//! Finds a way to play sound that works on this machine, and notices when it stops working. These
//! calls can block, so only the sound thread makes them.

use crate::sound::{BLOCK_TIME, SampleBlock};
use crate::sys::speaker::Speaker;
use crate::sys::{SPEAKERS, tmux};
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

/// Each wait for the speaker is short, because the sound thread reads its commands only between
/// waits.
const ONE_WAIT: Duration = Duration::from_millis(20);
/// A speaker is given up after this many waits, which is three seconds, because wireless headphones
/// are slow to wake. Waits are counted and not timed, so that time spent suspended does not count.
const MAX_WAITS: u32 = 150;
/// A speaker that has accepted this many blocks must be playing them, since its buffer holds fewer.
const BLOCKS_UNTIL_TRUSTED: u32 = 10;
/// A device that discards samples accepts them without limit, which would keep a core busy. So
/// after this much sound, blocks are sent only slightly faster than a real device plays them.
const LONGEST_BURST: Duration = Duration::from_millis(300);
const MIN_BLOCK_GAP: Duration = Duration::from_micros(BLOCK_TIME.0 * 9 / 10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SoundError {
    /// The player is attached to tmux through ssh, so sound would play on the wrong machine.
    Remote,
    NoSpeaker,
    /// A speaker that had worked has died or stalled.
    Stopped,
}

#[derive(Default)]
pub(crate) struct SpeakerOutput {
    /// The index in `SPEAKERS` of the speaker that is being used or tried.
    choice: usize,
    speaker: Option<Box<dyn Speaker>>,
    blocks_taken: u32,
    failed_waits: u32,
    /// The time at which the blocks sent so far would finish, if each lasted for `MIN_BLOCK_GAP`.
    busy_until: Option<Instant>,
}

impl SpeakerOutput {
    pub(crate) fn is_working(&self) -> bool {
        self.blocks_taken >= BLOCKS_UNTIL_TRUSTED
    }

    /// Opens the speaker if it is closed, and waits briefly. Returns whether it has room for a
    /// block.
    pub(crate) fn await_room(&mut self) -> Result<bool, SoundError> {
        if self.speaker.is_none() && tmux::is_attached_through_ssh() {
            return Err(SoundError::Remote);
        }
        self.try_await_room().or_else(|_| self.try_next_speaker().map(|()| false))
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
        self.failed_waits = if has_room { 0 } else { self.failed_waits + 1 };
        if self.failed_waits < MAX_WAITS { Ok(has_room) } else { Err(ErrorKind::TimedOut.into()) }
    }

    /// Call this only after [`await_room`](Self::await_room) has returned true.
    pub(super) fn play(&mut self, block: &SampleBlock) -> Result<(), SoundError> {
        if self.speaker.as_mut().is_none_or(|speaker| speaker.play(block).is_err()) {
            return self.try_next_speaker();
        }
        self.blocks_taken = self.blocks_taken.saturating_add(1);
        self.busy_until = self.busy_until.max(Some(Instant::now())).map(|at| at + MIN_BLOCK_GAP);
        Ok(())
    }

    pub(crate) fn close(&mut self) {
        (self.speaker, self.failed_waits) = (None, 0);
    }

    /// Gives up on this speaker. The next is tried only if this one never worked.
    fn try_next_speaker(&mut self) -> Result<(), SoundError> {
        if self.is_working() {
            return Err(SoundError::Stopped);
        }
        *self = Self { choice: self.choice + 1, ..Self::default() };
        if self.choice < SPEAKERS.len() { Ok(()) } else { Err(SoundError::NoSpeaker) }
    }
}
