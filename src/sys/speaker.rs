//! The interface that each platform's sound output implements.

use crate::sound::SampleBlock;
use std::io;
use std::time::Duration;

/// A sound output. It buffers only a few blocks and accepts more as it plays them, so the sound
/// card sets the pace and no delay builds up. Dropping a speaker stops its sound.
pub(crate) trait Speaker {
    /// Waits up to `timeout` for room for another block, and returns whether there is room.
    fn await_room(&mut self, timeout: Duration) -> io::Result<bool>;

    /// Queues a block. Call this only after `await_room` has returned true.
    fn play(&mut self, block: &SampleBlock) -> io::Result<()>;
}

/// A function that tries to open one kind of speaker, and fails if this machine lacks that kind.
pub(crate) type OpenSpeaker = fn() -> io::Result<Box<dyn Speaker>>;
