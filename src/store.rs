//! The files that the program keeps between runs: high scores, game logs and settings.

pub mod checksummed_line;
pub mod files;
pub mod games;
pub mod high_scores;
pub mod history;
pub mod lease;
mod lock;
pub mod log_file;
pub mod match_tallies;
pub mod score_queue;
pub mod settings_file;
pub mod text_file;
pub mod unfinished;
