//! The form in which sound leaves the synthesizer: one channel of signed 16-bit samples.

use crate::engine::Micros;

/// Samples a second. Most sound cards run at this rate, so nothing has to convert it.
pub const SAMPLE_RATE: u32 = 48_000;
/// A shorter block would let an effect start sooner, and would cost more wake-ups.
pub const BLOCK_TIME: Micros = Micros::millis(10);
pub const BLOCK_LENGTH: usize = samples_in(BLOCK_TIME) as usize;

pub type SampleBlock = [i16; BLOCK_LENGTH];

pub const fn samples_in(time: Micros) -> u64 {
    time.0 * SAMPLE_RATE as u64 / Micros::seconds(1).0
}
