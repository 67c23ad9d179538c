//! The files that the program keeps between runs: high scores, game logs and settings.

pub mod checksummed_line;
pub mod files;
pub mod games;
pub mod held_seats;
pub mod high_scores;
pub mod history;
pub mod lease;
mod lock;
pub mod log_file;
pub mod match_tallies;
pub(crate) mod news_seen;
pub(crate) mod score_queue;
pub mod settings_file;
pub(crate) mod text_file;
pub(crate) mod unfinished;
