//! A tune or an effect, as notes on a grid of equal steps.

use crate::engine::Micros;

#[derive(Clone, Debug, PartialEq)]
pub struct Composition {
    pub step_time: Micros,
    /// They sound together. One that is shorter than the longest repeats.
    pub tracks: Vec<Track>,
}

impl Composition {
    pub fn step_count(&self) -> usize {
        self.tracks.iter().map(|track| track.steps.len()).max().unwrap_or(0)
    }

    pub fn duration(&self) -> Micros {
        self.step_time * self.step_count() as u64
    }
}

/// What one voice plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub wave: Wave,
    /// Its share of the composition's loudness, from 0 to 1.
    pub volume: f32,
    /// How long a note takes to fall to half its strength.
    pub fade: Micros,
    /// The note that sounds during each step.
    pub steps: Vec<Option<Note>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Wave {
    Square,
    /// A square wave that is high for a quarter of the time, which sounds thinner.
    Pulse,
    Triangle,
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub pitch: Pitch,
    /// The pitch at its end, which differs only in a slide.
    pub last_pitch: Pitch,
    pub first_step: usize,
    pub step_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pitch {
    pub hertz: f32,
}
