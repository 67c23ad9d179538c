//! A composition being played once through.

use super::composition::{Composition, Track};
use super::samples::samples_in;
use super::voice::Voice;
use crate::engine::Micros;

/// A note swells and dies away over these times, so that it does not click and a repeat is heard.
const ATTACK: Micros = Micros::millis(2);
const RELEASE: Micros = Micros::millis(8);
/// Positions are counted in parts of a sample, so that every tempo is a whole number of them.
const TICKS_A_SAMPLE: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tempo {
    #[default]
    AsWritten,
    /// A quarter faster, at the same pitch.
    Hurried,
}

pub struct CompositionPlayer<'a> {
    composition: &'a Composition,
    /// One for each track.
    voices: Vec<Voice>,
    /// In ticks, as is `end`.
    position: u64,
    end: u64,
}

fn ticks_in(time: Micros) -> u64 {
    samples_in(time) * TICKS_A_SAMPLE
}

impl<'a> CompositionPlayer<'a> {
    pub fn new(composition: &'a Composition) -> Self {
        let voices = vec![Voice::NEW; composition.tracks.len()];
        Self { composition, voices, position: 0, end: ticks_in(composition.duration()) }
    }

    pub fn is_over(&self) -> bool {
        self.position >= self.end
    }

    /// From -1 to 1. It is zero once the performance is over.
    pub fn next_sample(&mut self, tempo: Tempo) -> f32 {
        if self.is_over() {
            return 0.0;
        }
        let (position, step) = (self.position, ticks_in(self.composition.step_time));
        self.position += TICKS_A_SAMPLE + u64::from(tempo == Tempo::Hurried);
        let players = self.composition.tracks.iter().zip(&mut self.voices);
        players.map(|(track, voice)| sample_at(position, step, track, voice)).sum()
    }
}

/// `position` and the length of a `step` are in ticks.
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
