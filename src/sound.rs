//! Tunes and effects, from text to samples. Nothing here reads a clock or knows of a speaker.
//!
//! ```text
//!   notation      repertoire      performance      mixer
//!   text ------> Composition ---> its voices ----> a tune and some effects, a block at a time
//! ```

mod built_in;
mod composition;
mod cues;
mod mixer;
mod notation;
mod player;
mod samples;
mod voice;

pub use built_in::{SoundEffect, Tune};
pub use composition::{Composition, Note, Pitch, Track, Wave};
pub use cues::{effects_of, tempo_for};
pub use mixer::{Mixer, Music};
pub use notation::{NotationError, parse};
pub use player::{CompositionPlayer, Tempo};
pub use samples::{BLOCK_TIME, SAMPLE_RATE, SampleBlock};
