//! Turns tunes and sound effects from text into samples. Nothing here uses a clock or a device.
//!
//! ```text
//!        parse                CompositionPlayer           Mixer
//!   text -----> Composition -------------------> samples -----> a tune and effects, in blocks
//! ```

mod built_in;
mod composition;
mod cues;
mod mixer;
mod notation;
mod player;

pub use built_in::{SoundEffect, Tune};
pub use composition::{Composition, Note, Pitch, Track, Wave};
pub use cues::{effects_of, tempo_for};
pub use mixer::{Mixer, Music};
pub use notation::parse;
pub use player::{BLOCK_TIME, CompositionPlayer, SAMPLE_RATE, SampleBlock, Tempo};
