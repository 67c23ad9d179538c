//! Finds musical notes in recorded samples.

use std::f32::consts::TAU;
use tetrominotris::sound::SAMPLE_RATE;

pub fn samples_in(millis: usize) -> usize {
    millis * SAMPLE_RATE as usize / 1000
}

pub fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0)
}

/// Returns the amplitude of one frequency, found by a Fourier sum under a Hann window.
pub fn strength(samples: &[i16], hertz: f32) -> f32 {
    let (mut sines, mut cosines) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let weight = 1.0 - (TAU * index as f32 / samples.len() as f32).cos();
        let (sine, cosine) = (TAU * hertz * index as f32 / SAMPLE_RATE as f32).sin_cos();
        sines += weight * f32::from(sample) * sine;
        cosines += weight * f32::from(sample) * cosine;
    }
    2.0 * f32::hypot(sines, cosines) / samples.len() as f32
}

/// Returns whether this pitch is clearly audible, and louder than the semitone on each side of it.
pub fn has_pitch(samples: &[i16], hertz: f32) -> bool {
    const SEMITONE: f32 = 1.059_463;
    const PLAIN: f32 = 500.0;
    let beside = strength(samples, hertz * SEMITONE).max(strength(samples, hertz / SEMITONE));
    strength(samples, hertz) > PLAIN.max(1.2 * beside)
}
