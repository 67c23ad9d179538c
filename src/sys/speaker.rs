//! What the game needs of any system's sound output.

use crate::sound::SampleBlock;
use std::io;
use std::time::Duration;

/// It holds only a few blocks and takes more as it plays them, so the sound card's own clock sets
/// the pace and no delay can build up. Dropping it silences it.
pub trait Speaker {
    /// Returns whether it can take a block, after waiting no longer than `timeout`.
    fn await_room(&mut self, timeout: Duration) -> io::Result<bool>;

    /// There must be room.
    fn play(&mut self, block: &SampleBlock) -> io::Result<()>;
}

/// One way to get a speaker, which this machine may or may not have.
pub type OpenSpeaker = fn() -> io::Result<Box<dyn Speaker>>;
