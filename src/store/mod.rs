//! What outlives a run: scores, games and settings.

pub mod files;
pub mod games;
pub mod high_scores;
pub mod history;
mod sealed_line;
pub mod settings;
