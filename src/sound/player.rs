//! The synthesizer, which plays a composition as one channel of signed 16-bit samples.

use super::composition::{Composition, Track, Wave};
use crate::engine::Micros;

/// The samples per second. Most sound cards run at this rate, so nothing has to resample.
pub const SAMPLE_RATE: u32 = 48_000;
/// The duration of one block. Shorter blocks would start effects sooner, but cost more wake-ups.
pub const BLOCK_TIME: Micros = Micros::millis(10);
const BLOCK_LENGTH: usize = samples_in(BLOCK_TIME) as usize;
/// A note fades in and out over these times, so that it does not click and repeats are distinct.
const ATTACK: Micros = Micros::millis(2);
const RELEASE: Micros = Micros::millis(8);
/// Positions are counted in ticks, so that a sample is a whole number of ticks at every tempo.
const TICKS_PER_SAMPLE: u64 = 4;
/// Noise takes this many random values per cycle, so a low note rumbles and a high note hisses.
const NOISE_VALUES_PER_CYCLE: f32 = 8.0;

pub type SampleBlock = [i16; BLOCK_LENGTH];

const fn samples_in(time: Micros) -> u64 {
    time.0 * SAMPLE_RATE as u64 / Micros::seconds(1).0
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tempo {
    #[default]
    AsWritten,
    /// The music plays 25% faster, at the same pitch.
    Hurried,
}

pub struct CompositionPlayer<'a> {
    composition: &'a Composition,
    /// One oscillator for each track of the composition.
    voices: Vec<Voice>,
    /// How far the composition has played. This and `end` count ticks (`TICKS_PER_SAMPLE`).
    position: u64,
    end: u64,
}

fn ticks_in(time: Micros) -> u64 {
    samples_in(time) * TICKS_PER_SAMPLE
}

impl<'a> CompositionPlayer<'a> {
    pub fn new(composition: &'a Composition) -> Self {
        let voices = vec![Voice::NEW; composition.tracks.len()];
        Self { composition, voices, position: 0, end: ticks_in(composition.duration()) }
    }

    pub fn is_over(&self) -> bool {
        self.position >= self.end
    }

    /// Returns the next sample, from -1 to 1. After the end of the composition, it returns zero.
    pub fn next_sample(&mut self, tempo: Tempo) -> f32 {
        if self.is_over() {
            return 0.0;
        }
        let (position, step) = (self.position, ticks_in(self.composition.step_time));
        self.position += TICKS_PER_SAMPLE + u64::from(tempo == Tempo::Hurried);
        let players = self.composition.tracks.iter().zip(&mut self.voices);
        players.map(|(track, voice)| sample_at(position, step, track, voice)).sum()
    }
}

/// Returns one track's sample at `position`. The position and the length `step` are in ticks.
fn sample_at(position: u64, step: u64, track: &Track, voice: &mut Voice) -> f32 {
    let position = position % (step * track.steps.len() as u64);
    let Some(note) = &track.steps[(position / step) as usize] else { return 0.0 };
    let age = (position - step * note.first_step as u64) as f32;
    let length = (step * note.step_count as u64) as f32;
    let edge = (age / ticks_in(ATTACK) as f32).min((length - age) / ticks_in(RELEASE) as f32);
    let fade = ticks_in(track.fade) as f32;
    let hertz = note.pitch.hertz + (note.last_pitch.hertz - note.pitch.hertz) * age / length;
    voice.next_sample(track.wave, hertz) * track.volume * edge.min(1.0) * fade / (fade + age)
}

/// One oscillator. Its samples lie between -1 and 1, and average zero.
#[derive(Clone, Copy)]
struct Voice {
    /// How far the oscillator is through its cycle, from 0 to 1.
    phase: f32,
    /// A 15-bit linear-feedback shift register. Its lowest bit is the noise signal.
    register: u16,
}

impl Voice {
    const NEW: Self = Self { phase: 0.0, register: 0x2b67 };

    fn next_sample(&mut self, wave: Wave, hertz: f32) -> f32 {
        let cycles = if wave == Wave::Noise { hertz * NOISE_VALUES_PER_CYCLE } else { hertz };
        let stride = (cycles / SAMPLE_RATE as f32).min(1.0);
        self.phase += stride;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            let feedback = (self.register ^ self.register >> 1) & 1;
            self.register = self.register >> 1 | feedback << 14;
        }
        match wave {
            Wave::Square => pulse_wave(self.phase, stride, 0.5),
            Wave::Pulse => pulse_wave(self.phase, stride, 0.25),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Noise => f32::from(self.register & 1) * 2.0 - 1.0,
        }
    }
}

/// Returns a sample of a wave that is high for the first `duty` (at most 0.5) of each cycle.
fn pulse_wave(phase: f32, stride: f32, duty: f32) -> f32 {
    let (sharp, since_fall) =
        if phase < duty { (1.0, phase + 1.0 - duty) } else { (-1.0, phase - duty) };
    let rounded = sharp + edge_correction(phase, stride) - edge_correction(since_fall, stride);
    let average = 2.0 * duty - 1.0;
    (rounded - average) / (1.0 - average)
}

/// Returns the correction that smooths a rising edge within one sample of it (PolyBLEP). A sharp
/// edge has overtones too high for the sample rate, which would alias into out-of-tune whistles.
fn edge_correction(since_edge: f32, stride: f32) -> f32 {
    if since_edge < stride {
        -(1.0 - since_edge / stride).powi(2)
    } else if since_edge > 1.0 - stride {
        (1.0 - (1.0 - since_edge) / stride).powi(2)
    } else {
        0.0
    }
}
