//! A composition is a tune or a sound effect, stored as notes on a grid of equally long steps.

use crate::engine::Micros;

#[derive(Clone, Debug, PartialEq)]
pub struct Composition {
    pub(crate) step_time: Micros,
    /// The tracks all play at once. A track that is shorter than the longest one repeats.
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

/// The notes of one voice, and how that voice sounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub wave: Wave,
    /// This track's share of the composition's volume, from 0 to 1.
    pub volume: f32,
    /// How long a note takes to fade to half its volume.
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
    /// The pitch at the end of the note. It differs from `pitch` only if the note slides.
    pub last_pitch: Pitch,
    pub first_step: usize,
    pub step_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pitch {
    pub hertz: f32,
}
