//! Tunes and effects, from text to samples. Nothing here reads a clock or knows of a speaker.
//!
//! ```text
//!   notation      repertoire      performance      mixer
//!   text ------> Composition ---> its voices ----> a tune and some effects, a block at a time
//! ```

mod composition;
mod cues;
mod mixer;
mod notation;
mod performance;
mod repertoire;
mod samples;
mod voice;

pub use composition::{Composition, Note, Pitch, Track, Wave};
pub use cues::{effects_of, tempo_for};
pub use mixer::{Mixer, Music};
pub use notation::{NotationError, parse};
pub use performance::{Performance, Tempo};
pub use repertoire::{SoundEffect, Tune};
pub use samples::{BLOCK_TIME, SAMPLE_RATE, SampleBlock};
