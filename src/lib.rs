pub mod engine;
pub mod play;
