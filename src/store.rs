//! What outlives a run: scores, games and settings.

pub mod files;
pub mod games;
pub mod high_scores;
pub mod history;
pub mod lease;
mod lock;
pub mod log_file;
pub mod rivalries;
pub mod score_queue;
pub mod sealed_line;
pub mod settings;
pub mod text_file;
pub mod unfinished;
